#include "server/live/source.h"

#include "site/token.h"
#include "sync/prefetch.h"

#include <event2/event.h>

enum { READ_BYTES = 256 << 10 };

static const struct timeval retry_pause = {.tv_usec = 250000};

struct Source {
    Fanout *fanout;
    char *site;
    const Stream *stream;
    GHashTable *feeds;        /* by row; the site's is under none */
    Mark mark;                /* up to which they have been given all */
    Call *reading, *checking; /* with the readers, or NULL */
    bool is_behind;           /* the site has changed since `reading` set out */
    struct event *retry;
};

static void hand_out(Source *source, Id row, const Event *event)
{
    Feed *feed = g_hash_table_lookup(source->feeds, &row);
    if (feed)
        feed_add(feed, event);
}

static void on_news(Call *call)
{
    Source *source = call->sender;
    const News *news = call->news;
    if (!source)
        return;
    source->reading = NULL;
    if (call->verdict.status) {
        evtimer_add(source->retry, &retry_pause);
        return;
    }
    /* The store was rolled back. Watchers find that out when they connect again. */
    if (news->was_lost)
        g_hash_table_remove_all(source->feeds);
    for (size_t i = 0; i < news->events.count; i++) {
        const Event *event = news->events.items[i];
        hand_out(source, event->mark.place.id, event);
        hand_out(source, ID_NONE, event);
    }
    source->mark = news->mark;
    if (news->has_more || source->is_behind)
        source_wake(source);
}

void source_wake(Source *source)
{
    source->is_behind = source->reading;
    if (source->reading)
        return;
    News wanted = {.stream = source->stream, .max_bytes = READ_BYTES, .mark = source->mark};
    source->reading = call_for_news(source->site, wanted, on_news, source);
    readers_post(source->fanout->gallery.readers, source->reading);
}

static void on_retry(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *source)
{
    source_wake(source);
}

Source *source_new(Fanout *fanout, const char *site, const Stream *stream, Mark mark)
{
    Source *source = g_new(Source, 1);
    *source = (Source){
        .fanout = fanout,
        .site = g_strdup(site),
        .stream = stream,
        .feeds = g_hash_table_new_full(id_hash, id_equal_at, NULL, (GDestroyNotify)feed_free),
        .mark = mark,
        .retry = evtimer_new(fanout->gallery.base, on_retry, source),
    };
    source_wake(source);
    return source;
}

void source_free(Source *source)
{
    if (source->reading)
        source->reading->sender = NULL;
    if (source->checking)
        source->checking->sender = NULL;
    g_hash_table_unref(source->feeds);
    event_free(source->retry);
    g_free(source->site);
    g_free(source);
}

const Stream *source_stream(const Source *source)
{
    return source->stream;
}

void source_admit(Source *source, const Call *call)
{
    Feed *feed = g_hash_table_lookup(source->feeds, &call->news->row);
    if (!feed) {
        feed = feed_new(source->fanout, source->site, source->stream, call->news->row,
                        source->mark.place);
        g_hash_table_insert(source->feeds, &feed->watched.row, feed);
    }
    watcher_open(&feed->watched, call);
}

/* The visitor may close the watcher that it is given. */
static void visit_watchers(Source *source, GFunc visit, void *context)
{
    GHashTableIter feeds;
    g_hash_table_iter_init(&feeds, source->feeds);
    for (void *feed; g_hash_table_iter_next(&feeds, NULL, &feed);)
        g_queue_foreach(&((Feed *)feed)->watched.watchers, visit, context);
}

static void close_if_owners(void *pointer, void *context G_GNUC_UNUSED)
{
    Watcher *watcher = pointer;
    if (id_is_none(watcher->token) && watcher->audience == AUDIENCE_STAFF)
        watcher_close(watcher);
}

void source_drop_owner(Source *source)
{
    visit_watchers(source, close_if_owners, NULL);
}

/* Hashes of tokens. A reader leaves those that do not pass. */
typedef struct {
    Id *at;
    size_t count;
} Tokens;

static void check_tokens(Txn *txn, Call *call)
{
    Tokens *tokens = call->errand.work;
    for (size_t i = 0; i < tokens->count; i++)
        prefetch_expect(txn, &token_table, tokens->at[i]);
    size_t refused = 0;
    for (size_t i = 0; i < tokens->count; i++)
        if (!token_actor(txn, tokens->at[i]))
            tokens->at[refused++] = tokens->at[i];
    tokens->count = refused;
}

static void close_if_refused(void *watcher, void *refused)
{
    if (g_hash_table_contains(refused, &((Watcher *)watcher)->token))
        watcher_close(watcher);
}

static void on_checked(Call *call)
{
    Source *source = call->sender;
    const Tokens *tokens = call->errand.work;
    if (!source)
        return;
    source->checking = NULL;
    if (call->verdict.status || !tokens->count)
        return;
    g_autoptr(GHashTable) refused = g_hash_table_new(id_hash, id_equal_at);
    for (size_t i = 0; i < tokens->count; i++)
        g_hash_table_add(refused, &tokens->at[i]);
    visit_watchers(source, close_if_refused, refused);
}

static void beat(void *pointer, void *hashes)
{
    Watcher *watcher = pointer;
    if (!id_is_none(watcher->token))
        g_array_append_val(hashes, watcher->token);
    watcher_beat(watcher);
}

static gboolean stir_or_drop(void *row G_GNUC_UNUSED, void *feed, void *context G_GNUC_UNUSED)
{
    feed_stir(feed);
    return !((Feed *)feed)->watched.watchers.length;
}

bool source_beat(Source *source)
{
    g_autoptr(GArray) hashes = g_array_new(FALSE, FALSE, sizeof(Id));
    visit_watchers(source, beat, hashes);
    g_hash_table_foreach_remove(source->feeds, stir_or_drop, NULL);
    if (hashes->len && !source->checking) {
        Call *call = call_for_errand(source->site, check_tokens, on_checked, source);
        Tokens tokens = {pool_copy(call->pool, hashes->data, hashes->len * sizeof(Id)),
                         hashes->len};
        call->errand.work = pool_copy(call->pool, &tokens, sizeof tokens);
        source->checking = call;
        readers_post(source->fanout->gallery.readers, call);
    }
    return g_hash_table_size(source->feeds);
}
