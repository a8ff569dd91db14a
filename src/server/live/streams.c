#include "server/live/streams.h"

#include "server/front/gate.h"
#include "server/live/source.h"
#include "server/meter.h"

enum { PATIENCE_BEATS = 2, MAX_OF_ONE_GUEST = 8 };

struct Streams {
    Fanout fanout;
    GHashTable *sites; /* that are watched -> an array of Source */
    struct event *heartbeat;
    bool ended;
};

static gboolean beat_or_drop(void *site G_GNUC_UNUSED, void *value, void *context G_GNUC_UNUSED)
{
    GPtrArray *sources = value;
    for (guint i = sources->len; i > 0; i--)
        if (!source_beat(sources->pdata[i - 1]))
            g_ptr_array_remove_index(sources, i - 1);
    return !sources->len;
}

static void on_heartbeat(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *streams)
{
    g_hash_table_foreach_remove(((Streams *)streams)->sites, beat_or_drop, NULL);
}

Streams *streams_new(struct event_base *base, Readers *readers, Time heartbeat)
{
    Streams *streams = g_new(Streams, 1);
    *streams = (Streams){.sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)g_ptr_array_unref),
                         .heartbeat = event_new(base, -1, EV_PERSIST, on_heartbeat, streams)};
    fanout_init(&streams->fanout, base, readers, heartbeat * PATIENCE_BEATS);
    event_add(streams->heartbeat, &(struct timeval){.tv_sec = heartbeat / SECONDS(1)});
    return streams;
}

void streams_free(Streams *streams)
{
    g_hash_table_unref(streams->sites);
    event_free(streams->heartbeat);
    fanout_clear(&streams->fanout);
    g_free(streams);
}

static Source *source_for(Streams *streams, const Call *call)
{
    const char *site = call->route.site;
    GPtrArray *sources = g_hash_table_lookup(streams->sites, site);
    if (!sources) {
        sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
        g_hash_table_insert(streams->sites, g_strdup(site), sources);
    }
    for (guint i = 0; i < sources->len; i++)
        if (source_stream(sources->pdata[i]) == call->route.stream)
            return sources->pdata[i];
    Source *source = source_new(&streams->fanout, site, call->route.stream, call->news->present);
    g_ptr_array_add(sources, source);
    return source;
}

bool streams_keep(Streams *streams, Call *call)
{
    if (call->route.kind != ROUTE_STREAM || call->verdict.status != 200 ||
        !evhttp_request_get_connection(call->request))
        return false;
    const Gallery *gallery = &streams->fanout.gallery;
    if (call->is_guest && watcher_count_of(gallery, call->actor.id) >= MAX_OF_ONE_GUEST) {
        meter_refusal(LIMIT_STREAMS);
        call_refuse_as_too_many(call, gallery->patience, "This link is open in too many places");
        return false;
    }
    /* A tenth of the connections are left for those who bid. */
    if (streams->ended || gallery->count >= gate_max_connections() / 10 * 9 ||
        (call->is_guest && gallery->guests_count * 10 >= gate_max_guests() * 9)) {
        meter_refusal(LIMIT_STREAMS);
        call->verdict = verdict_refuse(call->pool, &reason_unavailable, "The server %s.",
                                       streams->ended ? "is stopping" : "has too many watchers");
        return false;
    }
    meter_answer(call, call->verdict.status);
    source_admit(source_for(streams, call), call);
    call_free(call);
    return true;
}

static void wake(void *site G_GNUC_UNUSED, void *value, void *context G_GNUC_UNUSED)
{
    const GPtrArray *sources = value;
    for (guint i = 0; sources && i < sources->len; i++)
        source_wake(sources->pdata[i]);
}

void streams_site_changed(Streams *streams, const char *site)
{
    wake(NULL, g_hash_table_lookup(streams->sites, site), NULL);
}

void streams_all_changed(Streams *streams)
{
    g_hash_table_foreach(streams->sites, wake, NULL);
}

size_t streams_count(const Streams *streams)
{
    return streams->fanout.gallery.count;
}

static void drop_owner(void *site G_GNUC_UNUSED, void *value, void *context G_GNUC_UNUSED)
{
    const GPtrArray *sources = value;
    for (guint i = 0; i < sources->len; i++)
        source_drop_owner(sources->pdata[i]);
}

void streams_drop_owner(Streams *streams)
{
    g_hash_table_foreach(streams->sites, drop_owner, NULL);
}

void streams_end(Streams *streams)
{
    streams->ended = true;
    g_hash_table_remove_all(streams->sites);
}
