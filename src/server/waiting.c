#include "server/waiting.h"

#include "sync/pull.h"

typedef struct {
    uint64_t last_change;
    GQueue calls;
} Watch;

struct Waiting {
    struct event_base *base;
    Readers *readers;
    GHashTable *sites; /* those that have been pulled from -> Watch */
    uint64_t changes;
    bool ended;
};

typedef struct {
    Waiting *waiting;
    Call *call;
} Alarm;

Waiting *waiting_new(struct event_base *base, Readers *readers)
{
    Waiting *waiting = g_new(Waiting, 1);
    *waiting = (Waiting){.base = base,
                         .readers = readers,
                         .sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return waiting;
}

void waiting_free(Waiting *waiting)
{
    g_hash_table_unref(waiting->sites);
    g_free(waiting);
}

void waiting_dispatch(Waiting *waiting, Call *call)
{
    if (call->timer)
        event_del(call->timer);
    call->sent_at_change = waiting->changes;
    readers_post(waiting->readers, call);
}

static void time_up(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    const Alarm *alarm = context;
    Watch *watch = g_hash_table_lookup(alarm->waiting->sites, alarm->call->route.site);
    g_queue_remove(&watch->calls, alarm->call);
    waiting_dispatch(alarm->waiting, alarm->call);
}

bool waiting_keep(Waiting *waiting, Call *call)
{
    if (!call->idle || waiting->ended)
        return false;
    Time now = clock_steady();
    if (!call->timer) {
        call->waits_until = now + SECONDS(MAX(((const PullArgs *)call->args)->wait, 0));
        call->timer = evtimer_new(waiting->base, time_up,
                                  pool_copy(call->pool, &(Alarm){waiting, call}, sizeof(Alarm)));
    }
    Time left = call->waits_until - now;
    if (left <= 0)
        return false;
    Watch *watch = g_hash_table_lookup(waiting->sites, call->route.site);
    if (!watch) {
        /* Nobody noted this site's changes, so one may have been missed. */
        watch = g_memdup2(&(Watch){.last_change = waiting->changes}, sizeof(Watch));
        g_hash_table_insert(waiting->sites, g_strdup(call->route.site), watch);
    }
    if (watch->last_change > call->sent_at_change) {
        waiting_dispatch(waiting, call);
    } else {
        g_queue_push_tail(&watch->calls, call);
        evtimer_add(call->timer, (&(struct timeval){left / 1000, left % 1000 * 1000}));
    }
    return true;
}

static void wake(void *site G_GNUC_UNUSED, void *value, void *waiting)
{
    Watch *watch = value;
    watch->last_change = ((Waiting *)waiting)->changes;
    for (Call *call; (call = g_queue_pop_head(&watch->calls));)
        waiting_dispatch(waiting, call);
}

void waiting_site_changed(Waiting *waiting, const char *site)
{
    waiting->changes++;
    Watch *watch = g_hash_table_lookup(waiting->sites, site);
    if (watch)
        wake(NULL, watch, waiting);
}

void waiting_all_changed(Waiting *waiting)
{
    waiting->changes++;
    g_hash_table_foreach(waiting->sites, wake, waiting);
}

size_t waiting_count(const Waiting *waiting)
{
    size_t count = 0;
    GHashTableIter sites;
    g_hash_table_iter_init(&sites, waiting->sites);
    for (void *watch; g_hash_table_iter_next(&sites, NULL, &watch);)
        count += ((Watch *)watch)->calls.length;
    return count;
}

void waiting_end(Waiting *waiting)
{
    waiting->ended = true;
    waiting_all_changed(waiting);
}
