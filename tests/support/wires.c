#include "tests/support/wires.h"

#include "tests/support/relay.h"

#include <math.h>
#include <openssl/ssl.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { EVENTS_AT_ONCE = 256, RECORD_BYTES = 16 << 10 };

typedef struct {
    SSL *tls;
    GString *reply;
    void *tag;
    double sent_at;
} Wire;

struct Wires {
    SSL_CTX *context;
    int epoll;
    Wire *all;
    size_t count;
    GQueue idle;
};

static void check(bool worked, const char *what)
{
    if (!worked)
        g_error("the load generator cannot %s", what);
}

static void open_wire(Wires *wires, int port, Wire *wire)
{

    struct timeval patience = {.tv_sec = VENUE_PATIENCE_SECONDS};
    struct epoll_event interest = {.events = EPOLLIN, .data.ptr = wire};
    int fd = relay_connect(port);
    *wire = (Wire){.tls = SSL_new(wires->context), .reply = g_string_new(NULL)};
    check(fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&

              SSL_set_fd(wire->tls, fd) && SSL_connect(wire->tls) == 1 &&
              epoll_ctl(wires->epoll, EPOLL_CTL_ADD, fd, &interest) == 0,
          "connect");
    g_queue_push_tail(&wires->idle, wire);
}

Wires *wires_open(const Venue *venue, size_t count)
{
    Wires *wires = g_new(Wires, 1);
    *wires = (Wires){.context = SSL_CTX_new(TLS_client_method()),
                     .epoll = epoll_create1(EPOLL_CLOEXEC),
                     .all = g_new(Wire, count),
                     .count = count};
    /* The sockets block, so a read must come back after a record that is not an answer. */
    SSL_CTX_clear_mode(wires->context, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_read_ahead(wires->context, 1);
    for (size_t i = 0; i < count; i++)
        open_wire(wires, venue->port, &wires->all[i]);
    return wires;
}

void wires_close(Wires *wires)
{
    for (Wire *wire = wires->all; wire != wires->all + wires->count; wire++) {
        close(SSL_get_fd(wire->tls));
        SSL_free(wire->tls);
        g_string_free(wire->reply, TRUE);
    }
    g_queue_clear(&wires->idle);
    SSL_CTX_free(wires->context);
    close(wires->epoll);
    g_free(wires->all);
    g_free(wires);
}

size_t wires_idle(const Wires *wires)
{
    return wires->idle.length;
}

void wires_send(Wires *wires, const GString *request, void *tag, double sent_at)
{
    Wire *wire = g_queue_pop_head(&wires->idle);
    wire->tag = tag;
    wire->sent_at = sent_at;
    check(SSL_write(wire->tls, request->str, (int)request->len) > 0, "send");
}

/* Returns the body, once it is whole. */
static const char *receive(Wire *wire)
{
    static const char label[] = "Content-Length: ", gap[] = "\r\n\r\n";
    GString *reply = wire->reply;
    do {
        char record[RECORD_BYTES];
        int size = SSL_read(wire->tls, record, sizeof record);
        check(size > 0 || SSL_get_error(wire->tls, size) == SSL_ERROR_WANT_READ, "receive");
        g_string_append_len(reply, record, MAX(size, 0));
    } while (SSL_has_pending(wire->tls));
    const char *length = strstr(reply->str, label), *head_end = strstr(reply->str, gap);
    if (!length || !head_end)
        return NULL;
    size_t head = (size_t)(head_end - reply->str) + strlen(gap);
    return reply->len >= head + g_ascii_strtoull(length + strlen(label), NULL, 10)
               ? reply->str + head
               : NULL;
}

void wires_hear(Wires *wires, double seconds, void (*hear)(void *context, Heard heard),
                void *context)
{
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_wait(wires->epoll, events, EVENTS_AT_ONCE,
                           (int)ceil(MIN(seconds, VENUE_PATIENCE_SECONDS) * 1000));
    check(count > 0 || isfinite(seconds), "get an answer");
    for (int i = 0; i < count; i++) {
        Wire *wire = events[i].data.ptr;
        const char *body = receive(wire);
        if (!body)
            continue;
        int status = (int)g_ascii_strtoll(wire->reply->str + strlen("HTTP/1.1 "), NULL, 10);
        g_queue_push_tail(&wires->idle, wire);
        hear(context, (Heard){status, body, wire->tag, wire->sent_at});
        g_string_truncate(wire->reply, 0);
    }
}
