#include "server/front/outlet.h"

#include "server/front/gate.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <netinet/tcp.h>
#include <openssl/err.h>

/* Left alone, the kernel would queue megabytes of old prices for a slow peer. */
enum { SOCKET_BYTES = 32 << 10 };

typedef enum { WRITE_DONE, WRITE_STALLED, WRITE_FAILED } WriteResult;

static WriteResult try_write(Outlet *outlet, const void *bytes, size_t size)
{
    if (SSL_write(outlet->tls, bytes, (int)size) > 0)
        return WRITE_DONE;
    ERR_clear_error();
    if (!BIO_should_write(SSL_get_wbio(outlet->tls)))
        return WRITE_FAILED;
    event_add(outlet->writable, NULL);
    return WRITE_STALLED;
}

bool outlet_write(Outlet *outlet, const char *bytes, size_t size)
{
    WriteResult result = try_write(outlet, bytes, size);
    if (result == WRITE_STALLED) {
        outlet->unsent = g_bytes_new(bytes, size);
        outlet->stalled_at = clock_steady();
    }
    return result != WRITE_FAILED;
}

static void on_writable(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Outlet *outlet = context;
    WriteResult result =
        try_write(outlet, g_bytes_get_data(outlet->unsent, NULL), g_bytes_get_size(outlet->unsent));
    if (result == WRITE_STALLED)
        return;
    g_clear_pointer(&outlet->unsent, g_bytes_unref);
    outlet->callback(outlet, result == WRITE_DONE);
}

/* The peer has nothing more to say, but for TLS's own messages. */
static void on_readable(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Outlet *outlet = context;
    char byte;
    bool is_quiet =
        SSL_read(outlet->tls, &byte, 1) < 0 && BIO_should_read(SSL_get_rbio(outlet->tls));
    ERR_clear_error();
    if (!is_quiet)
        outlet->callback(outlet, false);
}

void outlet_open(Outlet *outlet, struct evhttp_request *request, Time patience,
                 OutletCallback *callback)
{
    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    struct bufferevent *stream = evhttp_connection_get_bufferevent(connection);
    struct event_base *base = bufferevent_get_base(stream);
    int fd = bufferevent_getfd(stream);
    evhttp_clear_headers(evhttp_request_get_input_headers(request));
    evbuffer_drain(evhttp_request_get_input_buffer(request), SIZE_MAX);
    gate_hand_over(stream);
    bufferevent_disable(stream, EV_READ | EV_WRITE);
    bufferevent_setcb(stream, NULL, NULL, NULL, NULL);
    *outlet = (Outlet){.tls = bufferevent_openssl_get_ssl(stream),
                       .connection = connection,
                       .readable = event_new(base, fd, EV_READ | EV_PERSIST, on_readable, outlet),
                       .writable = event_new(base, fd, EV_WRITE, on_writable, outlet),
                       .callback = callback};
    event_add(outlet->readable, NULL);
    SSL_set_mode(outlet->tls, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_free_buffers(outlet->tls);
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BYTES}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){(int)patience}, sizeof(int));
}

void outlet_close(Outlet *outlet)
{
    if (outlet->unsent)
        g_bytes_unref(outlet->unsent);
    else
        SSL_shutdown(outlet->tls);
    ERR_clear_error();
    event_free(outlet->readable);
    event_free(outlet->writable);
    evhttp_connection_free(outlet->connection);
}
