#include "tickets/show.h"

#include "model/page.h"
#include "site/horizon.h"
#include "site/site.h"
#include "tickets/seatmap.h"

static const Index shows_listed = {
    .table = &show_table, .name = "shows_by_start", .where = "deleted = 0", .order = "starts_at"};

#define SHOWS_ON .table = &show_table, .where = "cancelled_at IS NULL", .order = "starts_at"
const Index shows_on = {SHOWS_ON, .name = "shows_by_start"};
const Index shows_on_of_production = {SHOWS_ON, .name = "shows_of_production",
                                      .match = "production"};

List show_list(Txn *txn, Time from, size_t limit)
{
    return txn_list(
        txn, (Scan){.index = &shows_listed, .after = table_place_after(from), .limit = limit});
}

const char *show_name(Txn *txn, Id id)
{
    const Show *show = txn_get(txn, &show_table, id);
    const Site *site = site_get(txn);
    if (!show || !site)
        return "an unknown show";
    g_autofree char *start = clock_local(show->starts_at, site->timezone, "%a %-d %b %H:%M");
    return pool_printf(txn_pool(txn), "%s (%s)", show->title, start);
}

typedef struct {
    Show show;
    int64_t available, held, allotted;
} Counted;

static const Field counted_fields[] = {FIELD(Counted, available, INT), FIELD(Counted, held, INT),
                                       FIELD(Counted, allotted, INT)};
static const Shape counted_shape = SHAPE(Counted, counted_fields, .base = &show_shape);

/* A terminal may have an old show only to name it. */
static bool need_whole(Txn *txn, Id id, House *house)
{
    return seatmap_need(txn, id, house) &&
           (house->show->starts_at > txn_now(txn) - DAYS(1) ||
            horizon_covers(txn, house->show->starts_at, show_query.route));
}

static const void *get(Txn *txn, const void *args)
{
    House house;
    if (!need_whole(txn, ((const ById *)args)->id, &house))
        return NULL;
    SeatCounts counts = seatmap_counts(house, txn_now(txn));
    Counted *counted = TXN_NEW(txn, Counted);
    *counted = (Counted){*house.show, counts.available, counts.held, counts.allotted};
    return counted;
}

const Action show_query = {.name = "show",
                           .method = "GET",
                           .route = "/shows/{id}",
                           .roles = ROLES_SELLERS,
                           .args = &shape_by_id,
                           .result = &counted_shape,
                           .run = get};

typedef struct {
    const char *seats;
} SeatStates;

static const Field states_fields[] = {FIELD(SeatStates, seats, TEXT)};
static const Shape states_shape = SHAPE(SeatStates, states_fields);

static const void *get_seats(Txn *txn, const void *args)
{
    static const char letters[] = {[SEAT_FREE] = 'f',
                                   [SEAT_HELD] = 'h',
                                   [SEAT_SOLD] = 's',
                                   [SEAT_ALLOTTED] = 'a',
                                   [SEAT_OURS] = 'o'};
    House house;
    if (!need_whole(txn, ((const ById *)args)->id, &house))
        return NULL;
    char *seats = POOL_NEW(txn_pool(txn), char, house.map->seat_count + 1);
    for (size_t i = 0; i < house.map->seat_count; i++)
        seats[i] = letters[seatmap_state(house.map, (int32_t)i, txn_now(txn), txn_actor(txn)->id)];
    for (size_t i = 0; house.hall && i < house.hall->house.count; i++) {
        size_t seat = (size_t)house.hall->house.at[i];
        if (seat < house.map->seat_count && seats[seat] == letters[SEAT_FREE])
            seats[seat] = 'b';
    }
    SeatStates *states = TXN_NEW(txn, SeatStates);
    states->seats = seats;
    return states;
}

const Action show_seats_query = {.name = "seats",
                                 .method = "GET",
                                 .route = "/shows/{id}/seats",
                                 .roles = ROLES_SELLERS,
                                 .args = &shape_by_id,
                                 .result = &states_shape,
                                 .run = get_seats};

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &shows_listed}, args);
}

PAGE_SHAPE(page_shape, show_shape);

const Action shows_query = {.name = "shows",
                            .method = "GET",
                            .route = "/shows",
                            .roles = ROLES_SELLERS,
                            .args = &page_args_shape,
                            .result = &page_shape,
                            .run = list};
