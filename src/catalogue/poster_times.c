/* The public list of shows: each site's earliest, merged. */
#include "catalogue/catalogue.h"
#include "catalogue/poster.h"
#include "room/room.h"
#include "tickets/hall.h"
#include "tickets/show.h"

typedef struct {
    Id id, production;
    const char *title, *rating, *cinema, *cinema_name, *screen, *local_time;
    int64_t minutes;
    Time starts_at;
    bool sold_out, on_sale;
} Showing;

static const Field showing_fields[] = {
    FIELD(Showing, id, ID),
    FIELD(Showing, production, ID),
    FIELD(Showing, title, TEXT),
    FIELD(Showing, rating, TEXT),
    FIELD(Showing, minutes, INT),
    FIELD(Showing, cinema, TEXT),
    FIELD(Showing, cinema_name, TEXT),
    FIELD(Showing, screen, TEXT),
    FIELD(Showing, starts_at, TIME),
    FIELD(Showing, local_time, TEXT),
    FIELD(Showing, sold_out, BOOL),
    FIELD(Showing, on_sale, BOOL),
};
static const Shape showing_shape = SHAPE(Showing, showing_fields);
PAGE_SHAPE(page_shape, showing_shape);

typedef struct {
    Txn *txn;
    const PosterArgs *args;
    Place after;
    GDate day;        /* if one is asked for */
    GPtrArray *shows; /* the earliest so far, in order: a page and one more */
} Search;

static Place place_of(const void *show)
{
    return table_place(&shows_on, show);
}

static int by_start(const void *a, const void *b)
{
    return table_compare(place_of(*(const void *const *)a), place_of(*(const void *const *)b));
}

static void gather(Search *search, Txn *site, Scan scan)
{
    guint wanted = (guint)search->args->page.limit + 1;
    GPtrArray *shows = search->shows;
    if (shows->len == wanted)
        scan.until = MIN(scan.until, ((const Show *)shows->pdata[wanted - 1])->starts_at);
    scan.limit = wanted;
    List found = txn_list(site, scan);
    for (size_t i = 0; i < found.count; i++)
        g_ptr_array_add(shows, (void *)found.items[i]);
    if (found.count)
        g_ptr_array_sort(shows, by_start);
    g_ptr_array_set_size(shows, (gint)MIN(shows->len, wanted));
}

static void search_site(Search *search, const Site *site)
{
    const PosterArgs *args = search->args;
    Txn *txn = txn_visit(search->txn, site->row.site);
    Scan scan = {.index = &shows_on, .after = search->after, .until = TIME_MAX};
    if (args->date) {
        Time start = clock_at_hour(&search->day, (int)site->day_ends_hour, site->timezone);
        scan.after = start > scan.after.order ? table_place_after(start - 1) : scan.after;
        scan.until = site_day_start(site, start, 1) - 1;
    }
    if (id_is_none(args->production) && !args->q) {
        gather(search, txn, scan);
        return;
    }
    const Production *one =
        id_is_none(args->production) ? NULL : poster_production(txn, args->production);
    List productions = id_is_none(args->production)
                           ? txn_list(txn, (Scan){.index = &productions_showing,
                                                  .after = table_place_after(txn_now(txn))})
                           : (List){pool_copy(txn_pool(txn), &one, sizeof(void *)), one != NULL};
    scan.index = &shows_on_of_production;
    for (size_t i = 0; i < productions.count; i++) {
        const Production *production = productions.items[i];
        scan.key = production->row.id;
        if (poster_matches(args, production->title))
            gather(search, txn, scan);
    }
}

static const Showing *showing_of(Txn *outside, const Show *show, const Site *site)
{
    Txn *txn = txn_visit(outside, show->row.site);
    const Production *production = txn_get(txn, &production_table, show->production);
    const Hall *hall = hall_current(txn, show->hall);
    Showing *showing = TXN_NEW(txn, Showing);
    *showing = (Showing){
        .id = show->row.id,
        .production = production ? production->identity : ID_NONE,
        .title = show->title,
        .rating = production ? production->rating : NULL,
        .minutes = production ? production->minutes : INT_NONE,
        .cinema = site->row.site,
        .cinema_name = site->name,
        .screen = hall ? hall->name : NULL,
        .starts_at = show->starts_at,
        .local_time =
            pool_adopt(txn_pool(txn), clock_local(show->starts_at, site->timezone, "%F %R")),
        .sold_out = show->sold >= show->capacity,
        .on_sale = room_of(txn, show) != NULL,
    };
    return showing;
}

static bool read_day(Txn *txn, const char *text, GDate *day)
{
    return site_parse_day(text, day) ||
           txn_refuse(txn, &reason_invalid, "\"date\" must be a day such as 2027-03-05.");
}

static const void *list(Txn *txn, const void *given)
{
    const PosterArgs *args = given;
    g_autoptr(GPtrArray) shows = g_ptr_array_new();
    Search search = {.txn = txn, .args = args, .shows = shows};
    List sites = {0};
    if (!poster_sites(txn, args, &sites) ||
        !page_read_cursor(txn, args->page.cursor, &search.after) ||
        (args->date && !read_day(txn, args->date, &search.day)))
        return NULL;
    if (search.after.order <= txn_now(txn))
        search.after = table_place_after(txn_now(txn));
    g_autoptr(GHashTable) by_slug = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < sites.count; i++) {
        const Site *site = sites.items[i];
        g_hash_table_insert(by_slug, (void *)site->row.site, (void *)site);
        search_site(&search, site);
    }
    Page *page =
        page_list(txn, shape_list(g_steal_pointer(&shows), txn_pool(txn)), place_of, &args->page);
    for (size_t i = 0; page && i < page->items.count; i++) {
        const Show *show = page->items.items[i];
        page->items.items[i] = showing_of(txn, show, g_hash_table_lookup(by_slug, show->row.site));
    }
    return page;
}

static const Field args_fields[] = {POSTER_FIELDS, POSTER_PLACE_FIELDS,
                                    FIELD(PosterArgs, production, ID),
                                    FIELD(PosterArgs, date, TEXT, .min = 10, .max = 10)};
static const Shape args_shape = SHAPE(PosterArgs, args_fields);

const Action catalogue_shows_query = {POSTER_QUERY("shows"), .args = &args_shape,
                                      .result = &page_shape, .run = list};
