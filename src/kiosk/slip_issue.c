/* The kiosk's side of a slip. */
#include "base/text.h"
#include "kiosk/kiosk.h"
#include "kiosk/slip_stock.h"
#include "site/terminal.h"
#include "tickets/show.h"
#include "tickets/till.h"

static const Reason no_slips = {409, "no_slips", "The kiosk cannot reserve these places"};

/* General admission comes out of one allotment: the smallest that will do. */
static bool choose_source(Txn *txn, const SeatMap *map, KioskSlip *slip)
{
    const Claim *best = NULL;
    int64_t most = 0;
    for (GList *at = map->allotments.head; at; at = at->next) {
        const Claim *claim = at->data;
        if (!id_equal(claim->terminal, slip->kiosk))
            continue;
        most = MAX(most, claim->count);
        if (claim->count >= slip->quantity && (!best || claim->count < best->count))
            best = claim;
    }
    if (best)
        slip->source = slip_source(best->id);
    return best || txn_refuse(txn, &no_slips, "One slip can have only %d of these ticket%s now.",
                              (int)most, text_plural(most));
}

static bool prepare(Txn *txn, const void *given, bool online G_GNUC_UNUSED)
{
    const SlipReserveArgs *args = given;
    const Terminal *till = terminal_till(txn, txn_actor(txn)->id);
    if (!till)
        return txn_refuse(txn, &no_slips, "No till takes payment for this kiosk.");
    House house;
    Order order = {.show = args->wish.show, .quantity = wish_count(&args->wish)};
    if (!kiosk_check_wish(txn, &args->wish, &house) ||
        !till_grant(txn, house, &args->wish, &order.seats) ||
        !price_order(txn, house.show, (Terms){.types = args->types}, &order))
        return false;
    KioskSlip slip = {.kiosk = txn_actor(txn)->id,
                      .till = till->row.id,
                      .show = order.show,
                      .layout = house.show->layout,
                      .seats = order.seats,
                      .quantity = order.quantity,
                      .types = price_types_of(txn, &order),
                      .total = order.total,
                      .pay_by = txn_now(txn) + SLIP_KEPT_FOR};
    if (!slip.seats.count && !choose_source(txn, house.map, &slip))
        return false;
    do {
        slip.serial = slip_source(txn_new_id(txn));
        slip.id = slip_id(&slip);
    } while (txn_get(txn, &allotment_table, slip.id));
    txn_then(txn, &slip_issue, &slip);
    return true;
}

static const Field reserve_fields[] = {
    FIELD(SlipReserveArgs, types, LIST, .max = KIOSK_MAX_PLACES)};
static const Shape reserve_shape = SHAPE(SlipReserveArgs, reserve_fields, .base = &wish_shape);

const MutationType slip_reserve = {
    .action = {.name = "slip.reserve",
               .roles = ROLE_SET(ROLE_KIOSK),
               .args = &reserve_shape,
               .result = &kiosk_slip_shape,
               .run = slip_refuse_on_server},
    .prepare = prepare,
};

static const void *issue(Txn *txn, const void *args)
{
    KioskSlip *slip = pool_copy(txn_pool(txn), args, sizeof *slip);
    slip->kiosk = txn_actor(txn)->id;
    slip->id = slip_id(slip);
    slip->letters = NULL;
    House house;
    const Terminal *till = txn_need(txn, &terminal_table, slip->till);
    if (!till || !seatmap_need(txn, slip->show, &house))
        return NULL;
    if (!role_in(till->role, ROLES_SELLERS))
        return txn_refuse(txn, &reason_invalid, "%s cannot sell tickets.", till->name);
    slip_hand_over(txn, house.map, slip);
    return slip;
}

static const void *predict(Txn *txn, const void *args)
{
    KioskSlip *slip = (KioskSlip *)issue(txn, args);
    if (slip)
        slip->letters = slip_letters(txn, slip);
    return slip;
}

static const char *describe(Txn *txn, const void *args)
{
    const KioskSlip *slip = args;
    return pool_printf(txn_pool(txn), "A slip of %d place%s for %s", (int)slip->quantity,
                       text_plural(slip->quantity), show_name(txn, slip->show));
}

static const Field slip_fields[] = {
    FIELD(KioskSlip, id, ID),
    FIELD(KioskSlip, kiosk, ID),
    FIELD(KioskSlip, till, ID, .required = true),
    FIELD(KioskSlip, show, ID, .required = true),
    FIELD(KioskSlip, serial, INT, .required = true, .max = SLIP_NUMBER_LIMIT - 1),
    FIELD(KioskSlip, layout, INT, .max = INT32_MAX),
    FIELD(KioskSlip, seats, SEATS, .max = KIOSK_MAX_PLACES),
    FIELD(KioskSlip, quantity, INT, .required = true, .min = 1, .max = KIOSK_MAX_PLACES),
    FIELD(KioskSlip, source, INT, .max = SLIP_NUMBER_LIMIT - 1),
    FIELD(KioskSlip, types, LIST, .max = KIOSK_MAX_PLACES),
    FIELD(KioskSlip, total, INT, .max = 4 * MONEY_MAX_PRICE * KIOSK_MAX_PLACES),
    FIELD(KioskSlip, pay_by, TIME),
    FIELD(KioskSlip, letters, TEXT, .max = 200),
};
const Shape kiosk_slip_shape = SHAPE(KioskSlip, slip_fields);

const MutationType slip_issue = {
    .action = {.name = "slip.issue",
               .roles = ROLE_SET(ROLE_KIOSK),
               .args = &kiosk_slip_shape,
               .result = &kiosk_slip_shape,
               .run = issue},
    .offline = CLASS_FACT,
    .creates = true,
    .predict = predict,
    .describe = describe,
};
