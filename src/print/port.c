#include "print/port.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* In milliseconds. A printer that is busy takes no bytes, so `stall` is the longest. */
enum { CONNECT_WAIT = 2000, STALL_WAIT = 5000, FIRST_STATUS_WAIT = 300, DRAIN_STEP = 5 };

/* DLE EOT 4 asks for the paper sensor. Four bits of the answer are fixed. */
static const char paper_question[] = "\x10\x04\x04";
enum { STATUS_MASK = 0x93, STATUS_FIXED = 0x12, STATUS_PAPER_OUT = 0x60 };

struct Port {
    int fd;
    bool is_socket, is_file;
    bool may_answer, has_answered;
};

static bool await(int fd, short events, int milliseconds)
{
    int ready;
    do
        ready = poll(&(struct pollfd){.fd = fd, .events = events}, 1, milliseconds);
    while (ready < 0 && errno == EINTR);
    errno = ready ? errno : ETIMEDOUT;
    return ready > 0;
}

/* Sets errno to what went wrong on a socket. */
static bool is_sound(int fd)
{
    int fault = 0;
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &fault, &(socklen_t){sizeof fault});
    errno = fault;
    return !fault;
}

static int dial(const struct addrinfo *address)
{
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0 || connect(fd, address->ai_addr, address->ai_addrlen) == 0 ||
        (errno == EINPROGRESS && await(fd, POLLOUT, CONNECT_WAIT) && is_sound(fd)))
        return fd;
    int fault = errno;
    close(fd);
    errno = fault;
    return -1;
}

static int open_socket(const char *host, const char *service)
{
    struct addrinfo *addresses;
    if (getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses)) {
        errno = EHOSTUNREACH;
        return -1;
    }
    int fd = -1;
    for (const struct addrinfo *at = addresses; at && fd < 0; at = at->ai_next)
        fd = dial(at);
    freeaddrinfo(addresses);
    return fd;
}

static void open_path(Port *port, const char *path)
{
    struct stat about;
    bool is_there = stat(path, &about) == 0;
    port->is_file = !is_there || S_ISREG(about.st_mode);
    port->may_answer &= is_there && S_ISCHR(about.st_mode);
    /* An unplugged device must not become a file that swallows the tickets. */
    bool is_device = g_str_has_prefix(path, "/dev/") && !g_str_has_prefix(path, "/dev/shm/");
    int flags = O_NONBLOCK | O_NOCTTY | O_CLOEXEC | O_APPEND |
                (port->may_answer ? O_RDWR : O_WRONLY) | (is_device ? 0 : O_CREAT);
    port->fd = open(path, flags, 0600);
    struct termios line;
    if (port->fd >= 0 && port->may_answer && tcgetattr(port->fd, &line) == 0) {
        tcflag_t flow = line.c_iflag & IXON;
        cfmakeraw(&line);
        line.c_iflag |= flow;
        tcsetattr(port->fd, TCSANOW, &line);
    }
}

Port *port_open(const Printer *printer, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    const char *to = printer->values[PRINTER_TO], *host, *service;
    Port port = {.is_socket = printer_address(to, pool, &host, &service),
                 .may_answer = printer_is(printer, PRINTER_FORMAT, "escpos")};
    if (port.is_socket)
        port.fd = open_socket(host, service);
    else
        open_path(&port, to);
    if (port.fd >= 0)
        return g_memdup2(&port, sizeof port);
    error_set_errno(error, "The printer %s cannot be reached", to);
    return NULL;
}

/* Closing a socket that has bytes unread would reset it, and the printer might drop the slip. */
static void discard_input(Port *port)
{
    char unread[256];
    for (int i = 0; i < 16 && read(port->fd, unread, sizeof unread) > 0; i++)
        continue;
}

void port_close(Port *port)
{
    if (port->is_socket)
        discard_input(port);
    close(port->fd);
    g_free(port);
}

static bool write_all(Port *port, const char *bytes, size_t size)
{
    while (size) {
        if (!await(port->fd, POLLOUT, STALL_WAIT))
            return false;
        ssize_t written = port->is_socket ? send(port->fd, bytes, size, MSG_NOSIGNAL)
                                          : write(port->fd, bytes, size);
        if (written < 0 && errno != EAGAIN && errno != EINTR)
            return false;
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return true;
}

/* Until the bytes have left this machine, and for TCP have been acknowledged. */
static bool drain(Port *port)
{
    if (port->is_file)
        return fsync(port->fd) == 0;
    Time moved_at = clock_steady();
    for (int left = 0, before = 0; ioctl(port->fd, TIOCOUTQ, &left) == 0 && left; before = left) {
        moved_at = left == before ? moved_at : clock_steady();
        if (port->is_socket && !is_sound(port->fd))
            return false;
        errno = ETIMEDOUT;
        if (clock_steady() - moved_at > STALL_WAIT)
            return false;
        poll(NULL, 0, DRAIN_STEP);
    }
    return await(port->fd, POLLOUT, STALL_WAIT) && (!port->is_socket || is_sound(port->fd));
}

bool port_is_ready(Port *port, GError **error)
{
    if (!port->may_answer)
        return true;
    discard_input(port);
    if (!write_all(port, paper_question, sizeof paper_question - 1))
        return error_set_errno(error, "The printer takes nothing");
    uint8_t status = 0;
    bool answered = await(port->fd, POLLIN, port->has_answered ? STALL_WAIT : FIRST_STATUS_WAIT) &&
                    read(port->fd, &status, 1) == 1 && (status & STATUS_MASK) == STATUS_FIXED;
    if (!answered && port->has_answered)
        return error_set(error, ERROR_SYSTEM, "The printer stopped answering");
    port->may_answer = port->has_answered = answered;
    return !answered || !(status & STATUS_PAPER_OUT) ||
           error_set(error, ERROR_SYSTEM, "The printer is out of paper");
}

bool port_send(Port *port, const GString *bytes, GError **error)
{
    if (!write_all(port, bytes->str, bytes->len) || !drain(port))
        return error_set_errno(error, "The printer broke off");
    return port_is_ready(port, error);
}
