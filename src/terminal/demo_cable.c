#include "terminal/demo_cable.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Cable {
    int listener, port, server_port;
    int cut; /* an eventfd that is readable while it is cut */
    GThreadPool *threads;
    GThread *acceptor;
};

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static int new_socket(void)
{
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return fd;
}

static bool pass_on(const struct pollfd *from, int to)
{
    char bytes[1 << 14];
    if (!from->revents)
        return true;
    ssize_t size = read(from->fd, bytes, sizeof bytes);
    return size > 0 && send(to, bytes, (size_t)size, MSG_NOSIGNAL) == size;
}

static void carry(void *task, void *context)
{
    const Cable *cable = context;
    g_autofree int *till = task;
    int server = new_socket();
    struct sockaddr_in address = loopback(cable->server_port);
    struct pollfd ends[] = {{*till, POLLIN, 0}, {server, POLLIN, 0}, {cable->cut, POLLIN, 0}};
    bool open = connect(server, (struct sockaddr *)&address, sizeof address) == 0;
    while (open && TEMP_FAILURE_RETRY(poll(ends, G_N_ELEMENTS(ends), -1)) > 0)
        open = !ends[2].revents && pass_on(&ends[0], server) && pass_on(&ends[1], *till);
    close(server);
    close(*till);
}

static void *accept_all(void *context)
{
    Cable *cable = context;
    for (int till;
         (till = (int)TEMP_FAILURE_RETRY(accept4(cable->listener, NULL, NULL, SOCK_CLOEXEC))) >= 0;)
        g_thread_pool_push(cable->threads, g_memdup2(&till, sizeof till), NULL);
    return NULL;
}

Cable *cable_new(int server_port, GError **error)
{
    int listener = new_socket();
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    if (bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        error_set_errno(error, "cannot listen on loopback");
        close(listener);
        return NULL;
    }
    Cable *cable = g_new(Cable, 1);
    *cable = (Cable){.listener = listener,
                     .port = ntohs(address.sin_port),
                     .server_port = server_port,
                     .cut = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    cable->threads = g_thread_pool_new(carry, cable, -1, FALSE, NULL);
    cable->acceptor = g_thread_new("cable", accept_all, cable);
    return cable;
}

void cable_free(Cable *cable)
{
    cable_set_cut(cable, true);
    shutdown(cable->listener, SHUT_RDWR);
    g_thread_join(cable->acceptor);
    g_thread_pool_free(cable->threads, FALSE, TRUE);
    close(cable->listener);
    close(cable->cut);
    g_free(cable);
}

int cable_port(const Cable *cable)
{
    return cable->port;
}

void cable_set_cut(Cable *cable, bool cut)
{
    eventfd_t ignored;
    if (cut)
        eventfd_write(cable->cut, 1);
    else
        eventfd_read(cable->cut, &ignored);
}
