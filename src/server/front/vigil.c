#include "server/front/vigil.h"

#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <glib.h>
#include <openssl/ssl.h>
#include <stdbool.h>

typedef struct {
    struct event *readable;
    bool has_woken; /* since it was renewed */
} Vigil;

static void forget(void *ssl G_GNUC_UNUSED, void *pointer, CRYPTO_EX_DATA *data G_GNUC_UNUSED,
                   int slot G_GNUC_UNUSED, long number G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    g_autofree Vigil *vigil = pointer;
    if (vigil)
        event_free(vigil->readable);
}

/* The next request wakes it once. Anything more may be input that nobody reads yet, on which the
 * loop would spin. */
static void on_readable(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Vigil *vigil = context;
    if (vigil->has_woken)
        event_del(vigil->readable);
    vigil->has_woken = true;
}

void vigil_renew(struct bufferevent *stream)
{
    static int slot = -1;
    if (slot < 0)
        slot = SSL_get_ex_new_index(0, NULL, NULL, NULL, forget);
    SSL *tls = bufferevent_openssl_get_ssl(stream);
    Vigil *vigil = SSL_get_ex_data(tls, slot);
    if (!vigil) {
        vigil = g_new(Vigil, 1);
        vigil->readable = event_new(bufferevent_get_base(stream), bufferevent_getfd(stream),
                                    EV_READ | EV_PERSIST, on_readable, vigil);
        if (!vigil->readable || !SSL_set_ex_data(tls, slot, vigil))
            g_error("out of memory for a connection");
    }
    vigil->has_woken = false;
    event_add(vigil->readable, NULL);
}
