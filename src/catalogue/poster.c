/* The public lists of cities, productions and cinemas, in the order of their names. */
#include "catalogue/poster.h"

#include "base/text.h"
#include "catalogue/catalogue.h"

#include <string.h>

#define SITES_SHOWING                                                                              \
    .table = &site_table, .where = "listing = 'public' AND showing_until IS NOT NULL",             \
    .order = "showing_until", .all_sites = true
static const Index sites_showing = {SITES_SHOWING, .name = "sites_showing"};
static const Index sites_showing_in_city = {SITES_SHOWING, .name = "sites_showing_in_city",
                                            .match = "city_key"};

bool poster_sites(Txn *txn, const PosterArgs *args, List *sites)
{
    if (!args->city && !args->cinema)
        return txn_refuse(txn, &reason_invalid, "Give \"city\" or \"cinema\".");
    Id city = id_of_name(args->city);
    if (!args->cinema) {
        *sites = txn_list(txn, (Scan){.index = &sites_showing_in_city,
                                      .key = city,
                                      .after = table_place_after(txn_now(txn))});
        return true;
    }
    static const Index site_by_id = {
        .table = &site_table, .name = "sites_all", .match = "id", .all_sites = true};
    *sites = txn_list(txn, (Scan){.index = &site_by_id, .key = site_table.only_id(args->cinema)});
    const Site *site = sites->count ? sites->items[0] : NULL;
    sites->count = site && site->listing == LISTING_PUBLIC && site->showing_until > txn_now(txn) &&
                   (!args->city || id_equal(city, site->city_key));
    return true;
}

const Production *poster_production(Txn *site, Id identity)
{
    const Production *production = production_with_identity(site, identity);
    return production && production->showing_until > txn_now(site) ? production : NULL;
}

bool poster_matches(const PosterArgs *args, const char *text)
{
    return !args->q || text_matches(text, args->q);
}

/* A city, a production or a cinema. */
typedef struct {
    Id id;
    Place place;
    const char *name, *slug, *city, *country, *timezone, *rating;
    int64_t year, minutes, cinemas;
} Entry;

/* A cursor has room for 17 bytes of the name; the id keeps apart those that share them. */
static Place place_by_name(const char *name, Id id)
{
    enum { IN_ORDER = 7, IN_ID = 10 };
    g_autofree char *key = text_key(name);
    uint8_t start[IN_ORDER + IN_ID] = {0};
    for (size_t i = 0; i < sizeof start && key[i]; i++)
        start[i] = (uint8_t)key[i];
    Place place = {.id = id};
    for (size_t i = 0; i < IN_ORDER; i++)
        place.order = place.order << 8 | start[i];
    memcpy(place.id.bytes, start + IN_ORDER, IN_ID);
    return place;
}

static Place place_of(const void *entry)
{
    return ((const Entry *)entry)->place;
}

static int by_place(const void *a, const void *b)
{
    return table_compare(place_of(*(const void *const *)a), place_of(*(const void *const *)b));
}

static Entry *entry_for(Txn *txn, GHashTable *entries, Id id)
{
    Entry *entry = g_hash_table_lookup(entries, &id);
    if (!entry) {
        entry = TXN_NEW(txn, Entry);
        *entry = (Entry){.id = id, .year = INT_NONE, .minutes = INT_NONE};
        g_hash_table_add(entries, entry);
    }
    entry->cinemas++;
    return entry;
}

/* Of two spellings, the one with accents and then the one in mixed case. */
static bool is_better_spelling(const char *name, const char *other)
{
    if (!other || g_str_equal(name, other))
        return !other;
    if (g_str_is_ascii(name) != g_str_is_ascii(other))
        return !g_str_is_ascii(name);
    bool is_mixed = g_regex_match_simple("\\p{Lu}\\p{Ll}", name, 0, 0);
    return is_mixed == g_regex_match_simple("\\p{Lu}\\p{Ll}", other, 0, 0) ? strcmp(name, other) < 0
                                                                           : is_mixed;
}

static const Page *page_of(Txn *txn, GHashTable *entries, const PosterArgs *args)
{
    GPtrArray *found = g_ptr_array_new();
    GHashTableIter all;
    g_hash_table_iter_init(&all, entries);
    for (void *next; g_hash_table_iter_next(&all, &next, NULL);) {
        Entry *entry = next;
        if (!poster_matches(args, entry->name))
            continue;
        entry->place = place_by_name(entry->name, entry->id);
        g_ptr_array_add(found, entry);
    }
    g_ptr_array_sort(found, by_place);
    return page_list(txn, shape_list(found, txn_pool(txn)), place_of, &args->page);
}

typedef struct {
    Txn *txn;
    GHashTable *entries;
} Cities;

static void note_city(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    const Site *site = row;
    const Cities *cities = context;
    Entry *city =
        id_is_none(site->city_key) ? NULL : entry_for(cities->txn, cities->entries, site->city_key);
    if (city && is_better_spelling(site->city, city->name))
        city->name = pool_text(txn_pool(cities->txn), site->city);
}

static const void *list_cities(Txn *txn, const void *args)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(id_hash, id_equal_at);
    txn_scan(txn, (Scan){.index = &sites_showing, .after = table_place_after(txn_now(txn))},
             note_city, &(Cities){txn, entries});
    return page_of(txn, entries, args);
}

static const Field city_fields[] = {FIELD(Entry, name, TEXT), FIELD(Entry, cinemas, INT)};
static const Shape city_shape = SHAPE(Entry, city_fields);
PAGE_SHAPE(cities_shape, city_shape);

static const Field cities_args_fields[] = {POSTER_FIELDS};
static const Shape cities_args = SHAPE(PosterArgs, cities_args_fields);

const Action catalogue_cities_query = {POSTER_QUERY("cities"), .args = &cities_args,
                                       .result = &cities_shape, .run = list_cities};

static const void *list_productions(Txn *txn, const void *args)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(id_hash, id_equal_at);
    List sites = {0};
    if (!poster_sites(txn, args, &sites))
        return NULL;
    for (size_t i = 0; i < sites.count; i++) {
        List showing = txn_list(
            txn_visit(txn, ((const Row *)sites.items[i])->site),
            (Scan){.index = &productions_showing, .after = table_place_after(txn_now(txn))});
        for (size_t j = 0; j < showing.count; j++) {
            const Production *production = showing.items[j];
            Entry *entry = entry_for(txn, entries, production->identity);
            if (is_better_spelling(production->title, entry->name))
                entry->name = production->title;
            entry->rating = entry->rating ? entry->rating : production->rating;
            entry->year = MAX(entry->year, production->year);
            entry->minutes = MAX(entry->minutes, production->minutes);
        }
    }
    return page_of(txn, entries, args);
}

static const Field production_fields[] = {
    FIELD(Entry, id, ID),
    {.name = "title", .kind = FIELD_TEXT, .offset = offsetof(Entry, name)},
    FIELD(Entry, year, INT),
    FIELD(Entry, rating, TEXT),
    FIELD(Entry, minutes, INT),
    FIELD(Entry, cinemas, INT),
};
static const Shape production_shape = SHAPE(Entry, production_fields);
PAGE_SHAPE(productions_shape, production_shape);

static const Field productions_args_fields[] = {POSTER_FIELDS, POSTER_PLACE_FIELDS};
static const Shape productions_args = SHAPE(PosterArgs, productions_args_fields);

const Action catalogue_productions_query = {POSTER_QUERY("productions"), .args = &productions_args,
                                            .result = &productions_shape, .run = list_productions};

static const void *list_cinemas(Txn *txn, const void *given)
{
    const PosterArgs *args = given;
    g_autoptr(GHashTable) entries = g_hash_table_new(id_hash, id_equal_at);
    List sites = {0};
    if (!poster_sites(txn, args, &sites))
        return NULL;
    for (size_t i = 0; i < sites.count; i++) {
        const Site *site = sites.items[i];
        if (!id_is_none(args->production) &&
            !poster_production(txn_visit(txn, site->row.site), args->production))
            continue;
        *entry_for(txn, entries, site->row.id) = (Entry){.id = site->row.id,
                                                         .name = site->name,
                                                         .slug = site->row.site,
                                                         .city = site->city,
                                                         .country = site->country,
                                                         .timezone = site->timezone};
    }
    return page_of(txn, entries, args);
}

static const Field cinema_fields[] = {
    {.name = "id", .kind = FIELD_TEXT, .offset = offsetof(Entry, slug)},
    FIELD(Entry, name, TEXT),
    FIELD(Entry, city, TEXT),
    FIELD(Entry, country, TEXT),
    FIELD(Entry, timezone, TEXT),
};
static const Shape cinema_shape = SHAPE(Entry, cinema_fields);
PAGE_SHAPE(cinemas_shape, cinema_shape);

static const Field cinemas_args_fields[] = {POSTER_FIELDS, POSTER_PLACE_FIELDS,
                                            FIELD(PosterArgs, production, ID)};
static const Shape cinemas_args = SHAPE(PosterArgs, cinemas_args_fields);

const Action catalogue_cinemas_query = {POSTER_QUERY("cinemas"), .args = &cinemas_args,
                                        .result = &cinemas_shape, .run = list_cinemas};
