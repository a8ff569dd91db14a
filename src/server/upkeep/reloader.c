#include "server/upkeep/reloader.h"

#include "server/settings.h"

#include <errno.h>
#include <signal.h>
#include <sys/inotify.h>
#include <unistd.h>

static void reload_tokens(Reloader *reloader)
{
    static const char *const owners[] = {[BEARER_OWNER] = "owner's", [BEARER_SCRAPER] = "metrics"};
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) error = NULL;
    Config fresh;
    reloader->tokens_failed = !config_load_live(reloader->config->folder, pool, &fresh, &error);
    if (error) {
        g_message("the old tokens stay: %s", error->message);
        return;
    }
    for (int bearer = 0; bearer < BEARER_COUNT; bearer++) {
        Id *hash = &reloader->config->token_hashes[bearer];
        if (id_equal(*hash, fresh.token_hashes[bearer]))
            continue;
        *hash = fresh.token_hashes[bearer];
        if (bearer == BEARER_OWNER)
            streams_drop_owner(reloader->streams);
        g_message("the %s token has changed", owners[bearer]);
    }
}

static void reload_certificates(Reloader *reloader)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) error = NULL;
    Config fresh;
    reloader->certificates_failed =
        !config_load_live(reloader->config->folder, pool, &fresh, &error) ||
        !tls_reload(reloader->tls, &fresh, &error);
    char expiry[TIME_TEXT_SIZE];
    clock_format(tls_expiry(reloader->tls->front), expiry);
    if (error)
        g_message("the old certificates stay: %s", error->message);
    else
        g_message("reloaded the certificates; the public one lasts until %s", expiry);
}

static void on_hang_up(evutil_socket_t number G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *reloader)
{
    reload_tokens(reloader);
    reload_certificates(reloader);
}

static void on_changes(evutil_socket_t fd, short what G_GNUC_UNUSED, void *reloader)
{
    _Alignas(struct inotify_event) char events[4096];
    ssize_t size = read(fd, events, sizeof events);
    for (const char *at = events; at < events + MAX(size, 0);) {
        const struct inotify_event *event = (const void *)at;
        const char *name = event->len ? event->name : "";
        if (event->mask & IN_Q_OVERFLOW || g_str_equal(name, SETTINGS_FILE))
            reload_tokens(reloader);
        if (g_str_equal(name, CONFIG_CERTIFICATE))
            reload_certificates(reloader);
        at += sizeof *event + event->len;
    }
}

void reloader_start(Reloader *reloader, struct event_base *base)
{
    reloader->hang_up = evsignal_new(base, SIGHUP, on_hang_up, reloader);
    event_add(reloader->hang_up, NULL);
    int fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (fd < 0 ||
        inotify_add_watch(fd, reloader->config->folder, IN_MOVED_TO | IN_CLOSE_WRITE) < 0) {
        g_message("cannot watch the folder, so a new token needs SIGHUP: %s", g_strerror(errno));
        close(fd);
        return;
    }
    reloader->changes = event_new(base, fd, EV_READ | EV_PERSIST, on_changes, reloader);
    event_add(reloader->changes, NULL);
}

void reloader_stop(Reloader *reloader)
{
    event_free(reloader->hang_up);
    if (!reloader->changes)
        return;
    int fd = event_get_fd(reloader->changes);
    event_free(reloader->changes);
    close(fd);
}
