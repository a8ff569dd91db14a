#include "room/onsale.h"

#include "model/page.h"
#include "room/line.h"
#include "tickets/show.h"

static const char *const state_names[] = {"closed", "early", "open", "paused", "sold_out", NULL};

static const Field onsale_fields[] = {FIELD(Onsale, title, TEXT, .required = true),
                                      FIELD(Onsale, starts_at, TIME),
                                      FIELD(Onsale, state, ENUM, .names = state_names),
                                      FIELD(Onsale, waiting, INT),
                                      FIELD(Onsale, admitted, INT),
                                      FIELD(Onsale, unsold, INT)};
static const Shape onsale_shape = SHAPE(Onsale, onsale_fields, .base = &room_shape);

static OnsaleState state_of(Txn *txn, const Show *show)
{
    const Room *room = room_of(txn, show);
    if (!room)
        return ONSALE_CLOSED;
    if (show->sold >= show->capacity)
        return ONSALE_SOLD_OUT;
    if (room->paused || !room->admit_per_second)
        return ONSALE_PAUSED;
    return room->opens_at > txn_now(txn) ? ONSALE_EARLY : ONSALE_OPEN;
}

static const Onsale *onsale_of(Txn *txn, const Show *show)
{
    const Line *line = line_of(txn, show->row.id);
    Onsale *onsale = TXN_NEW(txn, Onsale);
    *onsale = (Onsale){.room = *room_edit(txn, show->row.id),
                       .title = show->title,
                       .starts_at = show->starts_at,
                       .state = state_of(txn, show),
                       .waiting = line->joined - line->admitted,
                       .admitted = line->admitted,
                       .unsold = MAX(show->capacity - show->sold, 0)};
    return onsale;
}

static Scan coming_shows(Txn *txn)
{
    return (Scan){.index = &shows_on, .after = table_place_after(txn_now(txn))};
}

List onsale_list(Txn *txn)
{
    List shows = txn_list(txn, coming_shows(txn));
    GPtrArray *onsales = g_ptr_array_new();
    int with_room = 0;
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        g_ptr_array_insert(onsales, txn_get(txn, &room_table, show->row.id) ? with_room++ : -1,
                           (void *)onsale_of(txn, show));
    }
    return shape_list(onsales, txn_pool(txn));
}

static const void *get(Txn *txn, const void *args)
{
    const Show *show = txn_need(txn, &show_table, ((const ById *)args)->id);
    return show ? onsale_of(txn, show) : NULL;
}

const Action onsale_query = {.name = "room",
                             .method = "GET",
                             .route = "/shows/{id}/waiting-room",
                             .roles = ROLES_MANAGERS,
                             .args = &shape_by_id,
                             .result = &onsale_shape,
                             .run = get};

static const void *list(Txn *txn, const void *args)
{
    Page *page = page_scan(txn, (Scan){.index = &shows_on}, args);
    for (size_t i = 0; page && i < page->items.count; i++)
        page->items.items[i] = onsale_of(txn, page->items.items[i]);
    return page;
}

PAGE_SHAPE(page_shape, onsale_shape);

const Action onsales_query = {.name = "rooms",
                              .method = "GET",
                              .route = "/waiting-rooms",
                              .roles = ROLES_MANAGERS,
                              .args = &page_args_shape,
                              .result = &page_shape,
                              .run = list};
