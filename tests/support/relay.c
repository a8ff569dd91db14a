#include "tests/support/relay.h"

#include <glib-unix.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_SOCKETS = 128, TURN_MILLISECONDS = 10 };

struct Relay {
    int listener, port, server_port;
    GThread *thread;
    GMutex lock; /* over all below */
    bool stopping;
    RelayMode mode, then;
    RelayCondition *is_due;
    void *context;
    int sockets[MAX_SOCKETS]; /* a client's at each even place, and the server's after it; or -1 */
};

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static int new_socket(void)
{
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) != 0)
        g_error("cannot make a socket");
    return fd;
}

int relay_connect(int port)
{
    struct sockaddr_in address = loopback(port);
    int fd = new_socket();
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

int relay_reserve(int *port)
{
    int fd = new_socket();
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    if (bind(fd, (struct sockaddr *)&address, size) != 0 ||
        setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0)
        g_error("there is no free port");
    *port = ntohs(address.sin_port);
    return fd;
}

int relay_listen(int *port)
{
    int listener = relay_reserve(port);
    if (listen(listener, MAX_SOCKETS) != 0)
        g_error("cannot listen on port %d", *port);
    return listener;
}

static void close_pair(Relay *relay, int place)
{
    for (int i = place & ~1; i <= (place | 1); i++) {
        if (relay->sockets[i] >= 0)
            close(relay->sockets[i]);
        relay->sockets[i] = -1;
    }
}

static void change_mode(Relay *relay, RelayMode mode)
{
    relay->mode = mode;
    relay->is_due = NULL;
    for (int i = 0; i < MAX_SOCKETS && mode == RELAY_REFUSE; i += 2)
        close_pair(relay, i);
}

static void admit(Relay *relay)
{
    int client = accept4(relay->listener, NULL, NULL, SOCK_CLOEXEC), place = 0;
    if (client < 0)
        return;
    while (place < MAX_SOCKETS && relay->sockets[place] >= 0)
        place += 2;
    int server =
        relay->mode == RELAY_PASS && place < MAX_SOCKETS ? relay_connect(relay->server_port) : -1;
    if (server < 0) {
        close(client);
        return;
    }
    relay->sockets[place] = client;
    relay->sockets[place + 1] = server;
}

static void forward(Relay *relay, int from)
{
    char bytes[1 << 16];
    ssize_t size = recv(relay->sockets[from], bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0 && from % 2 && relay->is_due && relay->is_due(relay->context)) {
        /* With a gap in it the stream is of no more use, even after a hang. */
        shutdown(relay->sockets[from], SHUT_RDWR);
        change_mode(relay, relay->then);
    } else if (size <= 0 ||
               send(relay->sockets[from ^ 1], bytes, (size_t)size, MSG_NOSIGNAL) != size) {
        close_pair(relay, from);
    }
}

static void *work(void *context)
{
    Relay *relay = context;
    struct pollfd watched[MAX_SOCKETS + 1] = {0};
    for (bool stopping = false; !stopping;) {
        g_mutex_lock(&relay->lock);
        for (int i = 0; i < MAX_SOCKETS; i++)
            if (watched[i].revents && relay->mode == RELAY_PASS && relay->sockets[i] >= 0)
                forward(relay, i);
        if (relay->mode != RELAY_HANG)
            admit(relay);
        for (int i = 0; i < MAX_SOCKETS; i++)
            watched[i] = (struct pollfd){.fd = relay->sockets[i], .events = POLLIN};
        watched[MAX_SOCKETS] = (struct pollfd){.fd = relay->listener, .events = POLLIN};
        nfds_t count = relay->mode == RELAY_HANG ? 0 : G_N_ELEMENTS(watched);
        stopping = relay->stopping;
        g_mutex_unlock(&relay->lock);
        poll(watched, count, TURN_MILLISECONDS);
    }
    return NULL;
}

Relay *relay_new(int server_port)
{
    Relay *relay = g_new(Relay, 1);
    *relay = (Relay){.server_port = server_port};
    relay->listener = relay_listen(&relay->port);
    g_unix_set_fd_nonblocking(relay->listener, TRUE, NULL);
    for (int i = 0; i < MAX_SOCKETS; i++)
        relay->sockets[i] = -1;
    g_mutex_init(&relay->lock);
    relay->thread = g_thread_new("relay", work, relay);
    return relay;
}

void relay_free(Relay *relay)
{
    g_mutex_lock(&relay->lock);
    change_mode(relay, RELAY_REFUSE);
    relay->stopping = true;
    g_mutex_unlock(&relay->lock);
    g_thread_join(relay->thread);
    g_mutex_clear(&relay->lock);
    close(relay->listener);
    g_free(relay);
}

int relay_port(const Relay *relay)
{
    return relay->port;
}

void relay_set(Relay *relay, RelayMode mode)
{
    g_mutex_lock(&relay->lock);
    change_mode(relay, mode);
    g_mutex_unlock(&relay->lock);
}

void relay_swallow(Relay *relay, RelayCondition *is_due, void *context, RelayMode then)
{
    g_mutex_lock(&relay->lock);
    relay->is_due = is_due;
    relay->context = context;
    relay->then = then;
    g_mutex_unlock(&relay->lock);
}
