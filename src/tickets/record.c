#include "tickets/record.h"

#include "base/text.h"
#include "model/brief.h"
#include "site/inbox.h"
#include "site/terminal.h"
#include "tickets/admission.h"
#include "tickets/allotment.h"
#include "tickets/cancel.h"
#include "tickets/hall.h"
#include "tickets/show.h"

static const Field sold_fields[] = {
    {.name = "id", .kind = FIELD_ID, .offset = offsetof(Row, id), .names_row_of = &ticket_table},
    FIELD(Ticket, seat, INT, .max = 2L * PLAN_MAX_SEATS),
    CHARGE_FIELDS(Ticket),
    FIELD(Ticket, code, TEXT, .required = true, .min = 8, .max = 64),
};
static const Shape sold_shape = SHAPE(Ticket, sold_fields);

static const Field record_fields[] = {
    FIELD(RecordArgs, id, ID, .required = true, .names_row_of = &order_table),
    FIELD(RecordArgs, show, ID, .required = true),
    FIELD(RecordArgs, payments, LIST, .shape = &share_shape, .max = PAYMENT_MAX_SHARES),
    BUYER_FIELDS(RecordArgs),
    FIELD(RecordArgs, hall, ID),
    FIELD(RecordArgs, sold_at, TIME, .required = true),
    FIELD(RecordArgs, tickets, LIST, .shape = &sold_shape, .required = true, .min = 1,
          .max = ORDER_MAX_SEATS),
};
const Shape record_shape = SHAPE(RecordArgs, record_fields);

bool record_is_priced(const Ticket *ticket)
{
    return ticket->charge.price >= 0 && ticket->charge.tax >= 0 && ticket->charge.fee >= 0;
}

/* A paid ticket outranks a hold. False when there is none to end. */
static bool end_hold(Txn *txn, const Claim *hold)
{
    const Order *held = hold ? txn_get(txn, &order_table, hold->id) : NULL;
    if (held && held->name && held->expires_at > txn_now(txn))
        inbox_tell(txn, held->seller,
                   "An offline sale took places of %s, so that reservation has ended. Reserve "
                   "others for the guest.",
                   order_name_with_show(txn, held->row.id));
    return held && order_end_hold(txn, held, ORDER_EXPIRED) != held;
}

/* Whether the seat can be this ticket's. */
static bool seize_seat(Txn *txn, const SeatMap *map, int64_t seat)
{
    if (!id_is_none(map->tickets[seat]))
        return false;
    end_hold(txn, map->layers[seat].hold);
    return true;
}

/* How many of the general-admission tickets there is room for. The newest holds give way first. */
static int64_t seize_places(Txn *txn, House house, int64_t quantity)
{
    int64_t room = MAX(0, house.show->capacity - house.show->sold - house.map->allotted);
    int64_t taken = MIN(room, quantity);
    while (seatmap_counts(house, txn_now(txn)).held > room - taken)
        if (!end_hold(txn, house.map->holds.tail->data))
            break;
    return taken;
}

static void report_clash(Txn *txn, House house, const Order *order, GArray *seats, int64_t count)
{
    const char *till = terminal_name(txn, order->seller), *show = show_name(txn, order->show);
    const char *what =
        seats->len
            ? pool_printf(txn_pool(txn),
                          "%s sold %s for %s, but someone else already had a ticket there", till,
                          hall_seat_names(txn, house.show->hall,
                                          (Seats){(int32_t *)seats->data, seats->len}),
                          show)
            : pool_printf(txn_pool(txn), "%s sold %d ticket%s more than there is room for at %s",
                          till, (int)count, text_plural(count), show);
    inbox_add(txn, INBOX_CLASH, "%s. The guest has paid: find them another place, or refund %s.",
              what, order_name(txn, order));
}

/* A revoked or restored till may have sold under an older plan. A seat that is gone becomes none.
 */
static void renumber(Txn *txn, House house, Id sold_in, List tickets)
{
    const Hall *old = id_is_none(sold_in) ? NULL : txn_get(txn, &hall_table, sold_in);
    if (!old || !house.hall)
        return;
    const int32_t *match =
        old == house.hall ? NULL : hall_match_seats(txn, sold_in, house.hall->row.id);
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *ticket = txn_edit(txn, &ticket_table, tickets.items[i]);
        if (ticket->seat >= old->seat_count)
            ticket->seat += house.hall->seat_count - old->seat_count;
        else if (match && ticket->seat >= 0)
            ticket->seat = match[ticket->seat];
        if (ticket->seat < 0 || ticket->seat >= house.show->capacity)
            ticket->seat = INT_NONE;
        tickets.items[i] = ticket;
    }
}

void record_place(Txn *txn, House house, const Order *order, List tickets)
{
    int64_t count = (int64_t)tickets.count, valid = 0;
    int64_t room = house.map->seat_count ? 0 : seize_places(txn, house, count);
    g_autoptr(GArray) clashes = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *ticket = (Ticket *)tickets.items[i];
        bool is_seated = ticket->seat != INT_NONE;
        bool fits = is_seated ? seize_seat(txn, house.map, ticket->seat) : valid < room;
        if (!fits && is_seated)
            g_array_append_vals(clashes, &(int32_t){(int32_t)ticket->seat}, 1);
        valid += fits;
        ticket->state = fits ? TICKET_VALID : TICKET_CLASH;
        txn_put(txn, &ticket_table, ticket);
    }
    ticket_count_sold(txn, order->show, valid);
    if (valid < count)
        report_clash(txn, house, order, clashes, count - valid);
}

/* Stores the tickets, each valid or a clash, and fills in the order's seats and total. */
static bool put_tickets(Txn *txn, House house, Order *order, Id sold_in, List tickets)
{
    renumber(txn, house, sold_in, tickets);
    size_t seat_count = house.map->seat_count;
    int32_t *seats = POOL_NEW(txn_pool(txn), int32_t, tickets.count);
    order->seats = (Seats){seats, 0};
    for (size_t i = 0; i < tickets.count; i++) {
        Ticket *ticket = txn_edit(txn, &ticket_table, tickets.items[i]);
        bool is_seated = ticket->seat != INT_NONE;
        if (is_seated ? (size_t)ticket->seat >= seat_count : seat_count && id_is_none(sold_in))
            return txn_refuse(txn, &reason_invalid, "A ticket's seat is not in the show's hall.");
        if (!txn_claim_id(txn, &ticket_table, ticket->row.id, &ticket->row.id))
            return false;
        if (is_seated)
            seats[order->seats.count++] = (int32_t)ticket->seat;
        /* Stored at once, so that its id is taken, but with no claim to its place yet. */
        ticket->state = TICKET_CLASH;
        ticket->order_id = order->row.id;
        ticket->show = order->show;
        order->total = money_add(order->total, ticket->charge.price);
        if (g_str_equal(ticket->charge.type, PRICE_COMP))
            txn_mark_sensitive(txn);
        ticket->issue = 1;
        ticket->sold_at = order->sold_at;
        ticket->sold_by = ticket_clerk(txn);
        ticket_set_code(txn, ticket, ticket->code);
        ticket->admitted_at = admission_meet(txn, ticket->row.id);
        tickets.items[i] = txn_edit(txn, &ticket_table, txn_put(txn, &ticket_table, ticket));
    }
    record_place(txn, house, order, tickets);
    return true;
}

/* A till has printed what it sold, and each ticket in an answer costs a signature. */
static List worth_telling(Txn *txn, List tickets)
{
    if (!txn_is_brief(txn))
        return tickets;
    List clashing = {POOL_NEW(txn_pool(txn), const void *, tickets.count), 0};
    for (size_t i = 0; i < tickets.count; i++)
        if (((const Ticket *)tickets.items[i])->state == TICKET_CLASH)
            clashing.items[clashing.count++] = tickets.items[i];
    return clashing;
}

const Sale *record_sale(Txn *txn, const RecordArgs *args)
{
    House house;
    Order *order = TXN_NEW(txn, Order);
    *order = (Order){.show = args->show,
                     .state = ORDER_SOLD,
                     .quantity = (int64_t)args->tickets.count,
                     .tender = payment_tender_name(args->payments),
                     .seller = txn_actor(txn)->id,
                     .from_stock = true,
                     .sold_at = args->sold_at};
    List tickets = args->tickets;
    tickets.items = pool_copy(txn_pool(txn), tickets.items, tickets.count * sizeof *tickets.items);
    if (!seatmap_need(txn, args->show, &house) ||
        !txn_claim_id(txn, &order_table, args->id, &order->row.id))
        return NULL;
    order_set_buyer(txn, order, args->buyer);
    if (!put_tickets(txn, house, order, args->hall, tickets) ||
        !payment_check(txn, args->payments, order->total))
        return NULL;
    order->lines = price_lines_from(txn, tickets);
    cancel_note_sale(txn, house.show);
    return ticket_sale(txn, txn_put(txn, &order_table, order), worth_telling(txn, tickets),
                       payment_record_all(txn, order, args->payments));
}

static const void *record(Txn *txn, const void *given)
{
    const RecordArgs *args = given;
    House house;
    if (seatmap_open(txn, args->show, &house) && !house.map->seat_count)
        allotment_draw(txn, house.map, (int64_t)args->tickets.count);
    return record_sale(txn, args);
}

static const char *describe(Txn *txn, const void *given)
{
    const RecordArgs *args = given;
    return ticket_describe_sale(txn, args->show, (int64_t)args->tickets.count);
}

const MutationType order_record = {
    .action = {.name = "order.record",
               .roles = ROLES_SELLERS,
               .args = &record_shape,
               .result = &sale_shape,
               .run = record},
    .offline = CLASS_FACT,
    .creates = true,
    .describe = describe,
};
