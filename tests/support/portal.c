#include "tests/support/portal.h"

#include "tests/support/authority.h"
#include "tests/support/relay.h"

#include <glib-unix.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TURN_MILLISECONDS = 50 };

struct Portal {
    PortalPlan plan;
    SSL_CTX *tls;
    int listener, port;
    GThread *thread;
    atomic_bool stopping;
};

static void serve(Portal *portal, int caller)
{
    BIO *link = BIO_new_socket(caller, BIO_CLOSE);
    if (portal->tls)
        link = BIO_push(BIO_new_ssl(portal->tls, 0), link);
    char heard[1 << 14];
    if (BIO_read(link, heard, sizeof heard) > 0)
        BIO_puts(link, portal->plan.reply);
    if (portal->plan.then == PORTAL_CLOSES && portal->tls)
        BIO_ssl_shutdown(link);
    if (portal->plan.then == PORTAL_CLOSES)
        shutdown(caller, SHUT_WR);
    while (!portal->stopping &&
           !poll(&(struct pollfd){.fd = caller, .events = POLLRDHUP}, 1, TURN_MILLISECONDS))
        if (portal->plan.then == PORTAL_DRIBBLES)
            BIO_puts(link, " ");
    BIO_free_all(link);
}

static void *work(void *context)
{
    Portal *portal = context;
    while (!portal->stopping) {
        poll(&(struct pollfd){.fd = portal->listener, .events = POLLIN}, 1, TURN_MILLISECONDS);
        int caller = accept4(portal->listener, NULL, NULL, SOCK_CLOEXEC);
        if (caller >= 0)
            serve(portal, caller);
    }
    return NULL;
}

Portal *portal_new(PortalPlan plan)
{
    signal(SIGPIPE, SIG_IGN);
    Portal *portal = g_new(Portal, 1);
    *portal = (Portal){.plan = plan, .tls = plan.keys ? authority_serve(plan.keys) : NULL};
    portal->listener = relay_listen(&portal->port);
    g_unix_set_fd_nonblocking(portal->listener, TRUE, NULL);
    portal->thread = g_thread_new("portal", work, portal);
    return portal;
}

void portal_free(Portal *portal)
{
    portal->stopping = true;
    g_thread_join(portal->thread);
    close(portal->listener);
    SSL_CTX_free(portal->tls);
    g_free(portal);
}

int portal_port(const Portal *portal)
{
    return portal->port;
}
