#include "catalogue/reseat.h"

#include "catalogue/recall.h"
#include "tickets/seatmap.h"
#include "tickets/show.h"

const Reason reason_seats_sold = {409, "seats_sold", "Guests would lose their seats"};

static const Index tickets_not_valid = {.table = &ticket_table,
                                        .name = "tickets_not_valid",
                                        .match = "show",
                                        .where = "state <> 'valid'"};

typedef struct {
    Txn *txn;
    House house;
    int32_t *places; /* the new index of each of the show's, or -1 */
    size_t place_count;
    List others; /* its tickets that are not valid */
} Move;

static bool is_taken(const Move *move, int32_t seat)
{
    return move->house.map->free_at[seat] > txn_now(move->txn);
}

/* Standing places are all alike: each keeps its turn, or if it is taken gets any that is free. */
static void place_standing(Move *move, int32_t old_first, const Hall *to)
{
    int32_t end = (int32_t)move->house.map->seat_count, spare = 0;
    for (int32_t seat = old_first; seat < end; seat++) {
        int32_t turn = seat - old_first;
        if (turn >= to->standing && is_taken(move, seat)) {
            while (spare < to->standing && is_taken(move, old_first + spare))
                spare++;
            turn = spare++;
            if (turn < to->standing)
                move->places[old_first + turn] = -1;
        }
        move->places[seat] = turn < to->standing ? (int32_t)to->seat_count + turn : -1;
    }
}

/* `matches` keeps hall_match_seats() by the old hall. */
static bool plan_move(Txn *txn, const Show *show, const Hall *to, GHashTable *matches, Move *move)
{
    *move = (Move){.txn = txn};
    const Hall *from = txn_need(txn, &hall_table, show->hall);
    if (!from || !seatmap_need(txn, show->row.id, &move->house))
        return false;
    const int32_t *match = g_hash_table_lookup(matches, &from->row.id);
    match = match ? match : hall_match_seats(txn, from->row.id, to->row.id);
    if (!match)
        return txn_refuse(txn, &reason_not_found, "%s has no plan.", from->name);
    g_hash_table_insert(matches, (void *)&from->row.id, (void *)match);
    move->place_count = move->house.map->seat_count;
    move->places = POOL_NEW(txn_pool(txn), int32_t, move->place_count);
    for (int64_t seat = 0; seat < from->seat_count; seat++)
        move->places[seat] = match[seat];
    place_standing(move, (int32_t)from->seat_count, to);
    move->others = txn_list(txn, (Scan){.index = &tickets_not_valid, .key = show->row.id});
    return true;
}

static int32_t place_of(const Move *move, int64_t seat)
{
    return seat >= 0 && (size_t)seat < move->place_count ? move->places[seat] : -1;
}

static bool check_guests(const Move *move, const Hall *to)
{
    Txn *txn = move->txn;
    const SeatMap *map = move->house.map;
    bool *is_clash = POOL_NEW(txn_pool(txn), bool, map->seat_count);
    for (size_t i = 0; i < move->others.count; i++) {
        const Ticket *ticket = move->others.items[i];
        if (ticket->state == TICKET_CLASH && (size_t)ticket->seat < map->seat_count)
            is_clash[ticket->seat] = true;
    }
    int32_t *lost = POOL_NEW(txn_pool(txn), int32_t, map->seat_count);
    size_t count = 0;
    for (int32_t seat = 0; (size_t)seat < map->seat_count; seat++) {
        SeatState state = seatmap_state(map, seat, txn_now(txn), ID_NONE);
        if (move->places[seat] < 0 && (state == SEAT_SOLD || state == SEAT_HELD || is_clash[seat]))
            lost[count++] = seat;
    }
    if (!count)
        return true;
    const Show *show = move->house.show;
    txn_refuse(
        txn, &reason_seats_sold,
        "%s would have no place for %s, sold or held for %s. Exchange or refund those first.",
        to->name, hall_seat_names(txn, show->hall, (Seats){lost, count}),
        show_name(txn, show->row.id));
    txn_refused_seats(txn, (Seats){lost, count});
    return false;
}

static bool stays(const Move *move, Seats seats)
{
    for (size_t i = 0; i < seats.count; i++)
        if (place_of(move, seats.at[i]) != seats.at[i])
            return false;
    return true;
}

static const Claim *stock_in_the_way(const Move *move)
{
    for (GList *at = move->house.map->allotments.head; at; at = at->next)
        if (!stays(move, ((const Claim *)at->data)->seats))
            return at->data;
    return NULL;
}

bool reseat_check(Txn *txn, List shows, const Hall *to, bool is_dry_run)
{
    g_autoptr(GHashTable) matches = g_hash_table_new(id_hash, id_equal_at);
    g_autoptr(GArray) stocked = g_array_new(FALSE, FALSE, sizeof(ById));
    Id terminal = ID_NONE;
    for (size_t i = 0; i < shows.count; i++) {
        Move move;
        if (!plan_move(txn, shows.items[i], to, matches, &move) || !check_guests(&move, to))
            return false;
        const Claim *stock = is_dry_run ? NULL : stock_in_the_way(&move);
        if (stock && !stocked->len)
            terminal = stock->terminal;
        if (stock)
            g_array_append_val(stocked, move.house.show->row.id);
    }
    for (guint i = 0; i < stocked->len; i++)
        txn_then(txn, &recall_stock, &g_array_index(stocked, ById, i));
    return !stocked->len || recall_refuse(txn, g_array_index(stocked, ById, 0).id, terminal);
}

/* Those with no counterpart are left out. */
static Seats moved(const Move *move, Seats seats)
{
    int32_t *kept = POOL_NEW(txn_pool(move->txn), int32_t, seats.count);
    size_t count = 0;
    for (size_t i = 0; i < seats.count; i++)
        if (place_of(move, seats.at[i]) >= 0)
            kept[count++] = place_of(move, seats.at[i]);
    return (Seats){kept, count};
}

static void move_order(const Move *move, Id id, GHashTable *done)
{
    const Order *old = txn_get(move->txn, &order_table, id);
    if (!old || !g_hash_table_add(done, (void *)&old->row.id) || stays(move, old->seats))
        return;
    Order *order = txn_edit(move->txn, &order_table, old);
    order->seats = moved(move, old->seats);
    if (order->state == ORDER_HELD && order->seats.count < old->seats.count)
        order->state = ORDER_EXPIRED;
    txn_put(move->txn, &order_table, order);
}

static void move_tickets(const Move *move, List tickets, bool to_nowhere, GHashTable *orders)
{
    for (size_t i = 0; i < tickets.count; i++) {
        const Ticket *old = tickets.items[i];
        int32_t seat = place_of(move, old->seat);
        if (old->seat == INT_NONE || seat == old->seat)
            continue;
        Ticket *ticket = txn_edit(move->txn, &ticket_table, old);
        ticket->seat = to_nowhere || seat < 0 ? INT_NONE : seat;
        txn_put(move->txn, &ticket_table, ticket);
        move_order(move, old->order_id, orders);
    }
}

static void move_rows(const Move *move, Id show)
{
    Txn *txn = move->txn;
    g_autoptr(GHashTable) orders = g_hash_table_new(id_hash, id_equal_at);
    List held = txn_list(txn, (Scan){.index = &orders_held_of_show, .key = show});
    for (size_t i = 0; i < held.count; i++)
        move_order(move, ((const Row *)held.items[i])->id, orders);

    List allotments = txn_list(txn, (Scan){.index = &allotments_of_show, .key = show});
    for (size_t i = 0; i < allotments.count; i++) {
        Allotment *allotment = txn_edit(txn, &allotment_table, allotments.items[i]);
        if (stays(move, allotment->seats))
            continue;
        allotment->seats = moved(move, allotment->seats);
        txn_put(txn, &allotment_table, allotment);
    }

    /* The tickets all leave the unique index, which a scan makes the store see, before any returns.
     */
    Scan seated = {.index = &tickets_seated_of_show, .key = show};
    List valid = txn_list(txn, seated);
    move_tickets(move, valid, true, orders);
    seated.limit = 1;
    txn_list(txn, seated);
    move_tickets(move, valid, false, orders);
    move_tickets(move, move->others, false, orders);
}

void reseat_shows(Txn *txn, List shows, const Hall *to)
{
    g_autoptr(GHashTable) matches = g_hash_table_new(id_hash, id_equal_at);
    for (size_t i = 0; i < shows.count; i++) {
        Move move;
        if (!plan_move(txn, shows.items[i], to, matches, &move))
            return;
        Show *show = txn_edit(txn, &show_table, move.house.show);
        move.house = (House){0};
        seatmap_drop(txn, show->row.id);
        move_rows(&move, show->row.id);
        show->hall = to->row.id;
        show->capacity = to->seat_count + to->standing;
        show->layout++;
        show->unstocked_until = 0;
        txn_put(txn, &show_table, show);
    }
}

List reseat_upcoming(Txn *txn, const Hall *hall)
{
    List shows =
        txn_list(txn, (Scan){.index = &shows_on, .after = table_place_after(txn_now(txn))});
    size_t kept = 0;
    for (size_t i = 0; i < shows.count; i++) {
        const Hall *own = hall_current(txn, ((const Show *)shows.items[i])->hall);
        if (own && id_equal(own->row.id, hall->row.id))
            shows.items[kept++] = shows.items[i];
    }
    return (List){shows.items, kept};
}
