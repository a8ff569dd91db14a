#include "server/gate.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/listener.h>
#include <glib.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum {
    MAX_CONNECTIONS = 20000,
    SPARE_FILES = 64,
    MAX_HELD_BYTES = 512 << 20,
    SMALL_REQUEST_BYTES = 16 << 10, /* always let through, so that uploads cannot shut out sales */
};

typedef struct {
    struct bufferevent *stream;
    size_t held;
} Connection;

static struct {
    struct evconnlistener *listener;
    int slot; /* where an SSL keeps its Connection */
    size_t connections, max_connections, held;
} gate;

static void forget(void *ssl G_GNUC_UNUSED, void *pointer, CRYPTO_EX_DATA *data G_GNUC_UNUSED,
                   int slot G_GNUC_UNUSED, long number G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    g_autofree Connection *connection = pointer;
    if (!connection)
        return;
    gate.held -= connection->held;
    if (gate.connections-- == gate.max_connections && gate.listener)
        evconnlistener_enable(gate.listener);
}

static void count_input(struct evbuffer *input G_GNUC_UNUSED, const struct evbuffer_cb_info *change,
                        void *context)
{
    Connection *connection = context;
    connection->held += change->n_added;
    gate.held += change->n_added;
    if (change->n_added && gate.held > MAX_HELD_BYTES && connection->held > SMALL_REQUEST_BYTES)
        shutdown(bufferevent_getfd(connection->stream), SHUT_RDWR);
}

static struct bufferevent *admit(struct event_base *base, void *tls)
{
    SSL *ssl = SSL_new(tls);
    Connection *connection = g_new0(Connection, 1);
    if (ssl && SSL_set_ex_data(ssl, gate.slot, connection))
        connection->stream = bufferevent_openssl_socket_new(
            base, -1, ssl, BUFFEREVENT_SSL_ACCEPTING, BEV_OPT_CLOSE_ON_FREE);
    /* Given NULL, libevent would speak plain text. */
    if (!connection->stream ||
        !evbuffer_add_cb(bufferevent_get_input(connection->stream), count_input, connection))
        g_error("out of memory for a connection");
    bufferevent_openssl_set_allow_dirty_shutdown(connection->stream, 1);
    if (++gate.connections == gate.max_connections)
        evconnlistener_disable(gate.listener);
    return connection->stream;
}

void gate_guard(struct evhttp *http, struct evhttp_bound_socket *socket, SSL_CTX *tls)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MIN(files.rlim_max, MAX_CONNECTIONS + SPARE_FILES);
    setrlimit(RLIMIT_NOFILE, &files);
    gate.max_connections = MAX(files.rlim_cur, 2UL * SPARE_FILES) - SPARE_FILES;
    gate.listener = evhttp_bound_socket_get_listener(socket);
    gate.slot = SSL_get_ex_new_index(0, NULL, NULL, NULL, forget);
    evhttp_set_bevcb(http, admit, tls);
}

size_t gate_max_connections(void)
{
    return gate.max_connections;
}

void gate_close(void)
{
    gate.listener = NULL;
}

void gate_release(struct bufferevent *stream)
{
    Connection *connection = SSL_get_ex_data(bufferevent_openssl_get_ssl(stream), gate.slot);
    gate.held -= connection->held;
    connection->held = evbuffer_get_length(bufferevent_get_input(stream));
    gate.held += connection->held;
}
