#include "takings/occupancy.h"

#include "tickets/hall.h"
#include "tickets/rows.h"

static int64_t percent(int64_t sold, int64_t capacity)
{
    return capacity ? 100 * sold / capacity : 0;
}

static const void *report(Txn *txn, const void *args)
{
    Occupancy *all = TXN_NEW(txn, Occupancy);
    if (!period_read(txn, args, &all->period))
        return NULL;
    List shows =
        txn_list(txn, period_between(&shows_by_start, all->period.starts_at, all->period.ends_at));
    all->shows.items = shows.items;
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        if (show->cancelled_at)
            continue;
        const Hall *hall = txn_get(txn, &hall_table, show->hall);
        Filling *filling = TXN_NEW(txn, Filling);
        *filling = (Filling){.show = show->row.id,
                             .title = show->title,
                             .hall = hall ? hall->name : NULL,
                             .starts_at = show->starts_at,
                             .sold = show->sold,
                             .capacity = show->capacity,
                             .percent = percent(show->sold, show->capacity)};
        all->shows.items[all->shows.count++] = filling;
        all->sold += show->sold;
        all->capacity += show->capacity;
    }
    all->percent = percent(all->sold, all->capacity);
    return all;
}

static const Field filling_fields[] = {
    FIELD(Filling, show, ID),        FIELD(Filling, title, TEXT), FIELD(Filling, hall, TEXT),
    FIELD(Filling, starts_at, TIME), FIELD(Filling, sold, INT),   FIELD(Filling, capacity, INT),
    FIELD(Filling, percent, INT),
};
static const Shape filling_shape = SHAPE(Filling, filling_fields);

static const Field occupancy_fields[] = {
    FIELD(Occupancy, sold, INT), FIELD(Occupancy, capacity, INT), FIELD(Occupancy, percent, INT),
    FIELD(Occupancy, shows, LIST, .shape = &filling_shape)};
static const Shape occupancy_shape = SHAPE(Occupancy, occupancy_fields, .base = &period_shape);

const Action occupancy_query = {.name = "occupancy",
                                .method = "GET",
                                .route = "/reports/occupancy",
                                .roles = ROLES_SELLERS,
                                .args = &period_args_shape,
                                .result = &occupancy_shape,
                                .run = report};
