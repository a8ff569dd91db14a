#include "tickets/seatmap.h"

#include "tickets/plan.h"

#include <string.h>

enum { SLICE_SEATS = 2500, MAX_PLACES = 2 * PLAN_MAX_SEATS /* half of them standing */ };

static bool has_seat(const SeatMap *map, int64_t seat)
{
    return seat >= 0 && (size_t)seat < map->seat_count;
}

static void count_stock(SeatMap *map, int64_t seat, int sign)
{
    Claim *allotment = map->layers[seat].allotment;
    if (allotment && id_is_none(map->tickets[seat])) {
        allotment->count += sign;
        map->allotted += sign;
    }
}

static void set_seat(SeatMap *map, int64_t seat, Id ticket, SeatLayers layers)
{
    count_stock(map, seat, -1);
    if (!id_equal(map->tickets[seat], ticket))
        map->tickets[seat] = ticket;
    if (map->layers[seat].allotment != layers.allotment || map->layers[seat].hold != layers.hold)
        map->layers[seat] = layers;
    count_stock(map, seat, +1);
    bool taken = layers.allotment || !id_is_none(ticket);
    map->free_at[seat] = taken ? TIME_MAX : layers.hold ? layers.hold->expires_at : 0;
}

static void note_ticket(SeatMap *map, const Ticket *ticket, bool present)
{
    if (!has_seat(map, ticket->seat))
        return;
    Id holder = map->tickets[ticket->seat];
    if (present && ticket->state == TICKET_VALID)
        holder = ticket->row.id;
    else if (id_equal(holder, ticket->row.id))
        holder = ID_NONE;
    set_seat(map, ticket->seat, holder, map->layers[ticket->seat]);
}

static void lay_on_seats(SeatMap *map, Claim *claim, bool present)
{
    bool is_hold = claim->expires_at;
    for (size_t i = 0; i < claim->seats.count; i++) {
        int32_t seat = claim->seats.at[i];
        if (!has_seat(map, seat))
            continue;
        SeatLayers layers = map->layers[seat];
        Claim **layer = is_hold ? &layers.hold : &layers.allotment;
        if (present && is_hold && *layer && *layer != claim)
            claim->overlaps = (*layer)->overlaps = true;
        if (present && (!*layer || (*layer)->expires_at <= claim->expires_at))
            *layer = claim;
        else if (!present && *layer == claim)
            *layer = NULL;
        set_seat(map, seat, map->tickets[seat], layers);
    }
}

static void lay_claim(SeatMap *map, Claim *claim, bool present)
{
    lay_on_seats(map, claim, present);
    int64_t change = present ? claim->count : -claim->count;
    if (claim->expires_at)
        map->held += change;
    else if (!claim->seats.count)
        map->allotted += change;
}

static gboolean same_claim(const void *a, const void *b)
{
    const Claim *first = a, *second = b;
    return first->table == second->table && id_equal(first->id, second->id);
}

const Claim *seatmap_claim(const SeatMap *map, const Table *table, Id id)
{
    return g_hash_table_lookup(map->claims, &(Claim){.id = id, .table = table});
}

static void remove_claim(SeatMap *map, Claim *claim)
{
    if (!claim)
        return;
    lay_claim(map, claim, false);
    g_queue_unlink(claim->expires_at ? &map->holds : &map->allotments, &claim->link);
    for (GList *at = map->holds.head; at && claim->overlaps; at = at->next)
        if (((Claim *)at->data)->overlaps)
            lay_on_seats(map, at->data, true);
    g_hash_table_remove(map->claims, claim);
}

static void add_claim(SeatMap *map, Claim model)
{
    size_t seats_size = model.seats.count * sizeof *model.seats.at;
    Claim *claim = g_malloc(sizeof *claim + seats_size);
    *claim = model;
    if (seats_size)
        claim->seats.at = memcpy(claim + 1, model.seats.at, seats_size);
    claim->link.data = claim;

    GQueue *queue = claim->expires_at ? &map->holds : &map->allotments;
    GList *before = queue->tail;
    while (before && ((Claim *)before->data)->expires_at > claim->expires_at)
        before = before->prev;
    g_queue_insert_after_link(queue, before, &claim->link);
    g_hash_table_add(map->claims, claim);
    lay_claim(map, claim, true);
}

static void note(void *map, const Table *table, const void *row, bool present)
{
    if (table == &ticket_table) {
        note_ticket(map, row, present);
        return;
    }
    Id id = ((const Row *)row)->id;
    const Order *order = row;
    const Allotment *allotment = row;
    remove_claim(map, (Claim *)seatmap_claim(map, table, id));
    if (present && table == &order_table && order->state == ORDER_HELD)
        add_claim(map, (Claim){.id = id,
                               .table = table,
                               .count = order->quantity,
                               .expires_at = order->expires_at,
                               .seats = order->seats});
    if (present && table == &allotment_table && allotment->state == ALLOTMENT_OPEN)
        add_claim(map, (Claim){.id = id,
                               .table = table,
                               .count = allotment->seats.count ? 0 : allotment->quantity,
                               .terminal = allotment->slip_until ? id : allotment->terminal,
                               .automatic = allotment->automatic,
                               .recalled = allotment->recalled,
                               .seats = allotment->seats});
}

static Id show_of(const Table *table, const void *row)
{
    if (table == &ticket_table)
        return ((const Ticket *)row)->show;
    return table == &order_table ? ((const Order *)row)->show : ((const Allotment *)row)->show;
}

static void visit(const Table *table, const void *row, void *map)
{
    note(map, table, row, true);
}

static void *build(Txn *txn, Id id)
{
    const Show *show = txn_get(txn, &show_table, id);
    if (!show)
        return NULL;
    SeatMap *map = g_new0(SeatMap, 1);
    map->layout = show->layout;
    map->seat_count = id_is_none(show->hall) ? 0 : (size_t)CLAMP(show->capacity, 0, MAX_PLACES);
    map->tickets = g_new0(Id, map->seat_count);
    map->layers = g_new0(SeatLayers, map->seat_count);
    map->free_at = g_new0(Time, map->seat_count);
    map->claims = g_hash_table_new_full(id_hash, same_claim, g_free, NULL);
    txn_scan(txn, (Scan){.index = &orders_held_of_show, .key = id}, visit, map);
    txn_scan(txn, (Scan){.index = &allotments_of_show, .key = id}, visit, map);
    return map;
}

static void visit_sketch(const Table *table G_GNUC_UNUSED, const void *row, void *map)
{
    const Ticket *sketch = row;
    note_ticket(map,
                &(Ticket){.row.id = sketch->row.id, .seat = sketch->seat, .state = TICKET_VALID},
                true);
}

static bool fill(Txn *txn, void *view, Id id)
{
    SeatMap *map = view;
    Scan slice = {.index = &tickets_seat_sketches,
                  .key = id,
                  .after.order = map->seats_read,
                  .until = map->seats_read + SLICE_SEATS - 1};
    txn_scan(txn, slice, visit_sketch, map);
    map->seats_read += SLICE_SEATS;
    return !has_seat(map, map->seats_read);
}

static void free_map(void *view)
{
    SeatMap *map = view;
    g_hash_table_unref(map->claims);
    g_free(map->tickets);
    g_free(map->layers);
    g_free(map->free_at);
    g_free(map);
}

static const ViewType seatmap_view = {
    .build = build,
    .free = free_map,
    .fill = fill,
    .tables = (const Table *const[]){&ticket_table, &order_table, &allotment_table, NULL},
    .key_of = show_of,
    .note = note,
};

void seatmap_drop(Txn *txn, Id show)
{
    txn_view_drop(txn, &seatmap_view, show);
}

bool seatmap_open(Txn *txn, Id show, House *house)
{
    house->show = txn_get(txn, &show_table, show);
    house->map = house->show ? txn_view(txn, &seatmap_view, show) : NULL;
    if (house->map && house->map->layout != house->show->layout) {
        seatmap_drop(txn, show);
        house->map = txn_view(txn, &seatmap_view, show);
    }
    house->hall =
        house->map && house->map->seat_count ? txn_get(txn, &hall_table, house->show->hall) : NULL;
    return house->map;
}

bool seatmap_prepare(Txn *txn, Id show)
{
    return txn_view_prepare(txn, &seatmap_view, show);
}

bool seatmap_need(Txn *txn, Id show, House *house)
{
    return txn_need(txn, &show_table, show) && seatmap_open(txn, show, house);
}

SeatCounts seatmap_counts(House house, Time now)
{
    SeatCounts counts = {.held = house.map->held, .allotted = house.map->allotted};
    for (GList *at = house.map->holds.head; at && ((Claim *)at->data)->expires_at <= now;
         at = at->next)
        counts.held -= ((Claim *)at->data)->count;
    for (size_t i = 0; house.hall && i < house.hall->house.count; i++) {
        int32_t seat = house.hall->house.at[i];
        counts.blocked += has_seat(house.map, seat) && house.map->free_at[seat] <= now;
    }
    counts.available = MAX(0, house.show->capacity - house.show->sold - counts.held -
                                  counts.allotted - counts.blocked);
    return counts;
}

SeatState seatmap_state(const SeatMap *map, int32_t seat, Time now, Id terminal)
{
    if (map->free_at[seat] != TIME_MAX)
        return map->free_at[seat] <= now ? SEAT_FREE : SEAT_HELD;
    if (!id_is_none(map->tickets[seat]))
        return SEAT_SOLD;
    return id_equal(map->layers[seat].allotment->terminal, terminal) ? SEAT_OURS : SEAT_ALLOTTED;
}

int64_t seatmap_stock(const SeatMap *map, Id terminal)
{
    int64_t stock = 0;
    for (GList *at = map->allotments.head; at; at = at->next) {
        const Claim *claim = at->data;
        stock += id_equal(claim->terminal, terminal) ? claim->count : 0;
    }
    return stock;
}
