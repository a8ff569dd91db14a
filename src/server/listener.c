#include "server/listener.h"

#include <stdatomic.h>

/* A change shows within `stale_after` and one tick, when its notification is lost. */
static const Time heartbeat = 50, stale_after = 120;
static const struct timeval tick = {.tv_usec = 70000};

struct StoreListener {
    Db *db;
    void (*on_doubt)(void *context);
    void *context;
    Mailbox *done;
    GThread *thread;
    struct event *timer;
    _Atomic Time heard_at;
    atomic_bool reconnected, stopping;
};

static void *listen_for_changes(void *context)
{
    StoreListener *listener = context;
    Db *db = listener->db;
    for (bool was_up = true; !listener->stopping;) {
        g_autoptr(GHashTable) sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GError) error = NULL;
        int64_t connections = db->connections;
        bool up = db->driver->hear(db, heartbeat, sites, &error);
        if (up != was_up)
            g_message("%s", up ? "the store is back" : error->message);
        was_up = up;
        call_post_notices(sites, listener->done);
        if (db->connections != connections)
            listener->reconnected = true;
        if (up)
            listener->heard_at = clock_steady();
        else
            g_usleep((gulong)heartbeat * 1000);
    }
    return NULL;
}

static void check(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    StoreListener *listener = context;
    if (atomic_exchange(&listener->reconnected, false) ||
        clock_steady() - listener->heard_at > stale_after)
        listener->on_doubt(listener->context);
}

StoreListener *listener_start(Db *db, struct event_base *base, Mailbox *done,
                              void (*on_doubt)(void *context), void *context)
{
    StoreListener *listener = g_new(StoreListener, 1);
    *listener = (StoreListener){.db = db,
                                .on_doubt = on_doubt,
                                .context = context,
                                .done = done,
                                .heard_at = clock_steady()};
    listener->timer = event_new(base, -1, EV_PERSIST, check, listener);
    event_add(listener->timer, &tick);
    listener->thread = g_thread_new("listener", listen_for_changes, listener);
    return listener;
}

void listener_stop(StoreListener *listener)
{
    listener->stopping = true;
    g_thread_join(listener->thread);
    event_free(listener->timer);
    listener->db->driver->close(listener->db);
    g_free(listener);
}
