/* A show has at most one read of the store under way, and begins at most two a second. A call is
 * answered only from a read that began after it came or less than `longest_use` before. Refusals
 * are kept like snapshots, but on a shelf of their own, so that asking for shows that are not there
 * pushes out none that is. */
#include "server/crowd/maps.h"

#include "server/crowd/snapshot.h"
#include "sync/txn.h"

#include <string.h>

enum {
    SNAPSHOT_BYTES = 32 << 20,
    REFUSAL_BYTES = 1 << 20,
    MAX_FIRST_READS = 32, /* under way, for shows that are not known to be on sale */
    MAX_WAITING_CALLS = 5000,
};

/* A map that is in demand is read again before it runs out, so that nobody waits. */
static const Time renew_after = 500, longest_use = 900;

typedef struct {
    GQueue entries; /* the one used last is at the head; none is being read */
    size_t bytes, max_bytes;
} Shelf;

typedef struct {
    Foyer *foyer;
    GHashTable *entries;
    Shelf on_sale, refused;
    size_t first_reads, waiting_calls;
} Maps;

/* A reader has it while the entry is off its shelf. */
typedef struct {
    Id show;
    Snapshot snapshot;
    Time began_at;
    HttpDate date;
} Reading;

typedef struct {
    ShowKey key;
    Maps *maps;
    Snapshot snapshot;
    int64_t status; /* 0 until it has been read */
    char *refusal;
    Time read_at; /* on the steady clock */
    HttpDate date;
    Reading reading;
    Shelf *shelf; /* NULL while it is being read */
    GList link;
    size_t bytes;
    GQueue calls; /* in the order in which they came */
} Entry;

static void serve(void *state, Call *call);

enum { MAP_ROUTE, LAYOUT_ROUTE };

static const DeskRoute routes[] = {
    [MAP_ROUTE] =
        {{.name = "show.map", .method = "GET", .route = "/shows/{show}/map", .is_public = true},
         serve},
    [LAYOUT_ROUTE] = {{.name = "show.layout",
                       .method = "GET",
                       .route = "/shows/{show}/layout/{hash}",
                       .is_public = true},
                      serve},
    {{0}, NULL},
};

static void free_entry(void *pointer)
{
    Entry *entry = pointer;
    snapshot_clear(&entry->snapshot);
    snapshot_clear(&entry->reading.snapshot);
    g_free((char *)entry->key.site);
    g_free(entry->refusal);
    g_free(entry);
}

static void take_down(Entry *entry)
{
    g_queue_unlink(&entry->shelf->entries, &entry->link);
    entry->shelf->bytes -= entry->bytes;
    entry->shelf = NULL;
}

static void shelve(Entry *entry)
{
    Maps *maps = entry->maps;
    Shelf *shelf = entry->shelf = entry->snapshot.map ? &maps->on_sale : &maps->refused;
    entry->bytes = sizeof *entry + snapshot_memory(&entry->snapshot) +
                   (entry->refusal ? strlen(entry->refusal) : 0);
    shelf->bytes += entry->bytes;
    while (shelf->bytes > shelf->max_bytes && shelf->entries.tail) {
        Entry *oldest = shelf->entries.tail->data;
        take_down(oldest);
        g_hash_table_remove(maps->entries, oldest);
    }
    g_queue_push_head_link(&shelf->entries, &entry->link);
}

/* A shared cache counts its second from the Date, which is that of the reading. A browser's clock
 * may be wrong, so it asks each time. */
static void answer(const Entry *entry, Call *call)
{
    const Asset *layout = entry->snapshot.layout;
    call->verdict = (Verdict){entry->status, entry->refusal};
    if (call->route.at_desk == &routes[MAP_ROUTE] && !entry->refusal)
        call->reply = (Extras){.asset = entry->snapshot.map,
                               .cache_control = "public, max-age=0, s-maxage=1",
                               .date = entry->date.text};
    else if (layout && g_str_equal(layout->hash, call->route.tail))
        call->reply =
            (Extras){.asset = layout, .cache_control = "public, max-age=31536000, immutable"};
    else if (!entry->refusal)
        call->verdict =
            verdict_refuse(call->pool, &reason_not_found,
                           "The show has no such layout; its map names the present one.");
    desk_answer(entry->maps->foyer, call);
}

static void read_store(Txn *txn, Call *call)
{
    Reading *reading = call->errand.work;
    if (!snapshot_renew(txn, reading->show, &reading->snapshot))
        call->verdict = verdict_of_refusal(&txn->refusal, call->pool);
}

static void start_reading(Entry *entry);

/* After a passing fault the show still counts as on sale, though its old map is not served. */
static void take_in(Entry *entry, Verdict verdict)
{
    Reading *reading = &entry->reading;
    if (verdict.status != reason_unavailable.status)
        snapshot_clear(&entry->snapshot);
    if (!verdict.status)
        entry->snapshot = snapshot_copy(&reading->snapshot);
    snapshot_clear(&reading->snapshot);
    entry->status = verdict.status ? verdict.status : HTTP_OK;
    g_free(entry->refusal);
    entry->refusal = g_strdup(verdict.body);
    entry->read_at = reading->began_at;
    entry->date = reading->date;
}

static void on_read(Call *call)
{
    Entry *entry = call->sender;
    entry->maps->first_reads -= !entry->snapshot.map;
    take_in(entry, call->verdict);
    for (Call *next; (next = g_queue_peek_head(&entry->calls)) &&
                     next->came_at - entry->read_at < longest_use;) {
        entry->maps->waiting_calls--;
        answer(entry, g_queue_pop_head(&entry->calls));
    }
    if (entry->calls.length)
        start_reading(entry);
    else
        shelve(entry);
}

static void start_reading(Entry *entry)
{
    Call *call = call_for_errand(entry->key.site, read_store, on_read, entry);
    entry->reading = (Reading){entry->key.show, snapshot_copy(&entry->snapshot), clock_steady(),
                               http_date_now()};
    call->errand.work = &entry->reading;
    call->is_guest = true; /* so that no till waits behind it */
    entry->maps->first_reads += !entry->snapshot.map;
    readers_post(entry->maps->foyer->readers, call);
}

static Entry *add_entry(Maps *maps, ShowKey key)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.key = {g_strdup(key.site), key.show}, .maps = maps, .link.data = entry};
    g_hash_table_add(maps->entries, entry);
    return entry;
}

static void serve(void *state, Call *call)
{
    Maps *maps = state;
    ShowKey wanted = {.site = call->route.site};
    if (!desk_path_id(maps->foyer, call, &wanted.show))
        return;
    Entry *entry = g_hash_table_lookup(maps->entries, &wanted);
    Time now = clock_steady(), age = entry && entry->status ? now - entry->read_at : TIME_MAX;
    bool is_on_sale = entry && entry->snapshot.map;
    bool must_read = (!entry || entry->shelf) && age >= (is_on_sale ? renew_after : longest_use);
    if ((must_read && !is_on_sale && maps->first_reads >= MAX_FIRST_READS) ||
        (age >= longest_use && maps->waiting_calls >= MAX_WAITING_CALLS)) {
        call->verdict = verdict_refuse(call->pool, &reason_unavailable, "The server is busy.");
        desk_answer(maps->foyer, call);
        return;
    }
    if (!entry)
        entry = add_entry(maps, wanted);
    if (must_read && entry->shelf)
        take_down(entry);
    if (must_read)
        start_reading(entry);
    if (age < longest_use) {
        answer(entry, call);
        return;
    }
    call->came_at = now;
    g_queue_push_tail(&entry->calls, call);
    maps->waiting_calls++;
}

static void *open_maps(Foyer *foyer)
{
    Maps *maps = g_new(Maps, 1);
    *maps = (Maps){.foyer = foyer,
                   .entries = desk_table_of_shows(free_entry),
                   .on_sale.max_bytes = SNAPSHOT_BYTES,
                   .refused.max_bytes = REFUSAL_BYTES};
    return maps;
}

static void close_maps(void *state)
{
    Maps *maps = state;
    g_hash_table_unref(maps->entries);
    g_free(maps);
}

const Desk maps_desk = {.routes = routes, .open = open_maps, .close = close_maps};
