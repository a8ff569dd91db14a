/* The till's side of a slip. */
#include "kiosk/kiosk.h"
#include "kiosk/slip_stock.h"
#include "site/terminal.h"
#include "tickets/allotment.h"
#include "tickets/record.h"
#include "tickets/till.h"

static const Reason bad_slip = {409, "bad_slip", "The slip cannot be sold here"};

static const char places_gone[] = "The slip's places are no longer kept. Sell the guest others.";

/* An offline till may not have heard of the kiosk's stock, but it goes by what it has heard. */
static bool may_be_kept(House house, const KioskSlip *slip, Id till)
{
    for (size_t i = 0; i < slip->seats.count; i++) {
        if ((size_t)slip->seats.at[i] >= house.map->seat_count)
            return false;
        SeatState state = seatmap_state(house.map, slip->seats.at[i], 0, till);
        if (state == SEAT_SOLD || state == SEAT_OURS)
            return false;
    }
    return slip->seats.count ||
           house.show->capacity - house.show->sold - house.map->allotted >= slip->quantity;
}

static const char *why_not_kept(Txn *txn, House house, const KioskSlip *slip, bool online)
{
    const Allotment *known = txn_get(txn, &allotment_table, slip->id);
    if (known && known->state == ALLOTMENT_SPENT)
        return "This slip has been paid already.";
    if (known && known->state == ALLOTMENT_RETURNED)
        return "The slip was not paid in time, and its places went back on sale.";
    if (known)
        return known->state == ALLOTMENT_OPEN && allotment_left(house.map, known) == known->quantity
                   ? NULL
                   : places_gone;
    const Terminal *kiosk = txn_get(txn, &terminal_table, slip->kiosk);
    if (!kiosk || kiosk->state == TERMINAL_REVOKED)
        return "The slip is from a kiosk that has been revoked.";
    if (slip->layout > house.show->layout)
        return "The show has a new seat plan, which this till must fetch first.";
    bool is_kept = slip_is_stocked(house.map, slip)
                       ? !slip->seats.count || may_be_kept(house, slip, slip->till)
                       : !online && may_be_kept(house, slip, slip->till);
    return is_kept ? NULL : places_gone;
}

static Order order_of(const KioskSlip *slip)
{
    return (Order){.show = slip->show, .seats = slip->seats, .quantity = slip->quantity};
}

static const char *why_not(Txn *txn, KioskSlip *slip, bool online)
{
    House house;
    if (!slip || !seatmap_open(txn, slip->show, &house))
        return "This is not a slip for this till. Check the letters, and the till that it names.";
    if (house.show->cancelled_at)
        return "The show has been cancelled.";
    const char *why = why_not_kept(txn, house, slip, online);
    if (why)
        return why;
    bool has_types = true;
    for (size_t i = 0; i < slip->types.count; i++)
        has_types &= slip->types.items[i] != NULL;
    slip->total =
        has_types ? price_try(txn, house.show, (Terms){.types = slip->types}, order_of(slip)) : -1;
    return slip->total < 0 ? "This till has no price for a ticket type on the slip." : NULL;
}

const KioskSlip *slip_check(Txn *txn, const char *text, bool online, const char **why)
{
    KioskSlip *slip = slip_read(txn, text);
    *why = why_not(txn, slip, online);
    return *why ? NULL : slip;
}

typedef struct {
    RecordArgs sale;
    Id kiosk;
    int64_t serial, source;
    Seats seats;
} SlipRecordArgs;

static bool prepare(Txn *txn, const void *given, bool online)
{
    const SlipSellArgs *args = given;
    const char *why;
    const KioskSlip *slip = slip_check(txn, args->slip, online, &why);
    if (!slip)
        return txn_refuse(txn, &bad_slip, "%s", why);
    Order order = order_of(slip);
    order.row.id = txn_new_id(txn);
    SellArgs sale = {.paying = args->paying, .terms.types = slip->types, .buyer = args->buyer};
    SlipRecordArgs fact = {
        .kiosk = slip->kiosk, .serial = slip->serial, .source = slip->source, .seats = slip->seats};
    if (!till_draw_up(txn, txn_get(txn, &show_table, slip->show), &sale, order, &fact.sale))
        return false;
    txn_then(txn, &slip_record, &fact);
    return true;
}

static const Field sell_fields[] = {FIELD(SlipSellArgs, slip, TEXT, .required = true, .max = 400),
                                    PAYING_FIELDS(SlipSellArgs), BUYER_FIELDS(SlipSellArgs)};
static const Shape sell_shape = SHAPE(SlipSellArgs, sell_fields);

const MutationType slip_sell = {
    .action = {.name = "slip.sell",
               .roles = ROLES_SELLERS,
               .args = &sell_shape,
               .result = &sale_shape,
               .run = slip_refuse_on_server},
    .prepare = prepare,
};

static const void *record(Txn *txn, const void *given)
{
    const SlipRecordArgs *args = given;
    KioskSlip slip = {.kiosk = args->kiosk,
                      .till = txn_actor(txn)->id,
                      .show = args->sale.show,
                      .serial = args->serial,
                      .seats = args->seats,
                      .quantity = (int64_t)args->sale.tickets.count,
                      .source = args->source};
    House house;
    if (!seatmap_need(txn, slip.show, &house))
        return NULL;
    Allotment *allotment = txn_edit(txn, &allotment_table, slip_hand_over(txn, house.map, &slip));
    allotment->state = ALLOTMENT_SPENT;
    txn_put(txn, &allotment_table, allotment);
    return record_sale(txn, &args->sale);
}

static const char *describe(Txn *txn, const void *args)
{
    return order_record.describe(txn, args);
}

static const Field record_fields[] = {
    FIELD(SlipRecordArgs, kiosk, ID, .required = true),
    FIELD(SlipRecordArgs, serial, INT, .required = true, .max = SLIP_NUMBER_LIMIT - 1),
    FIELD(SlipRecordArgs, source, INT, .max = SLIP_NUMBER_LIMIT - 1),
    FIELD(SlipRecordArgs, seats, SEATS, .max = KIOSK_MAX_PLACES),
};
static const Shape slip_record_shape = SHAPE(SlipRecordArgs, record_fields, .base = &record_shape);

const MutationType slip_record = {
    .action = {.name = "slip.record",
               .roles = ROLES_SELLERS,
               .args = &slip_record_shape,
               .result = &sale_shape,
               .run = record},
    .offline = CLASS_FACT,
    .creates = true,
    .describe = describe,
};
