#include "kiosk/kiosk.h"

#include "cards/card.h"
#include "kiosk/code.h"
#include "kiosk/envelope.h"
#include "room/room.h"
#include "tickets/stock.h"
#include "tickets/till.h"

#include <string.h>

#define KIOSKS ROLE_SET(ROLE_KIOSK)

/* The id is the kiosk's. */
typedef struct {
    Row row;
    Id order_id;
} LatestHold;

static const Field latest_fields[] = {ROW_ID, FIELD(LatestHold, order_id, ID)};
static const Shape latest_shape = SHAPE(LatestHold, latest_fields);
const Table kiosk_hold_table = {.name = "kiosk_holds", .noun = "hold", .shape = &latest_shape};

/* Tills are staff's, but a kiosk must not let the public in before a show's sale time. */
static bool is_early(Txn *txn, const Show *show)
{
    const Room *room = txn_get(txn, &room_table, show->row.id);
    return room && !room->closed && room->opens_at > txn_now(txn);
}

bool kiosk_sells(Txn *txn, const Show *show)
{
    return !show->cancelled_at && !is_early(txn, show) &&
           show->starts_at > txn_now(txn) - STOCK_SOLD_AFTER_START;
}

bool kiosk_check_wish(Txn *txn, const Wish *wish, House *house)
{
    if (!seatmap_need(txn, wish->show, house) || !wish_check(txn, *house, wish))
        return false;
    if (wish_count(wish) > KIOSK_MAX_PLACES)
        return txn_refuse(txn, &reason_invalid,
                          "A kiosk sells up to %d tickets at a time. For more, please ask at the "
                          "box office.",
                          KIOSK_MAX_PLACES);
    if (is_early(txn, house->show))
        return txn_refuse(txn, &reason_not_on_sale, "This show is not on sale yet.");
    return kiosk_sells(txn, house->show) ||
           txn_refuse(txn, &reason_invalid, "The show has begun. Please ask at the box office.");
}

Bytes kiosk_lock(const Key *key, Pool *pool)
{
    Signer signer = secret_signer(key);
    return (Bytes){pool_copy(pool, signer.public_key, sizeof signer.public_key),
                   sizeof signer.public_key};
}

const char *kiosk_code(const Key *key, const KioskHold *hold, Pool *pool)
{
    Signer signer = secret_signer(key);
    return hold->locked_code ? envelope_open(hold->locked_code, &signer, pool) : NULL;
}

static const Order *latest_order(Txn *txn)
{
    const LatestHold *latest = txn_get(txn, &kiosk_hold_table, txn_actor(txn)->id);
    return latest ? txn_get(txn, &order_table, latest->order_id) : NULL;
}

/* Its id, and so its code, cannot be worked out from the kiosk's queue, nor had again under
 * another lock from a server that has lost the receipt. */
static Key secret_of_hold(Txn *txn, const char *purpose, Bytes lock)
{
    g_autofree char *text = secret_encode(lock);
    return secret_derive(txn_key(txn), purpose,
                         id_of_text(id_derive(txn_actor(txn)->id, txn_mutation(txn), 0), text));
}

static const void *hold(Txn *txn, const void *given)
{
    const KioskHoldArgs *args = given;
    House house;
    if (!kiosk_check_wish(txn, &args->wish, &house))
        return NULL;
    const Order *former = latest_order(txn);
    if (former && former->state == ORDER_HELD && id_equal(former->seller, txn_actor(txn)->id))
        order_end_hold(txn, former, ORDER_RELEASED);
    Wish wish = args->wish;
    memcpy(wish.id.bytes, secret_of_hold(txn, "kiosk order", args->lock).bytes, sizeof wish.id);
    wish.id = id_stamp(wish.id, txn_now(txn));
    const Order *order = order_take(txn, &wish, (Terms){.types = args->types}, (Buyer){0});
    const char *code = order ? code_of_order(txn, order->row.id) : NULL;
    if (!code)
        return NULL;

    LatestHold *latest = TXN_NEW(txn, LatestHold);
    *latest = (LatestHold){.row.id = txn_actor(txn)->id, .order_id = order->row.id};
    txn_put(txn, &kiosk_hold_table, latest);
    Key once = secret_of_hold(txn, "kiosk envelope", args->lock);
    KioskHold *held = TXN_NEW(txn, KioskHold);
    *held = (KioskHold){*order, envelope_seal(code, args->lock, &once, txn_pool(txn))};
    held->order.row.id = code_alias(code);
    return held->locked_code ? held
                             : txn_refuse(txn, &reason_invalid, "\"lock\" is not a public key.");
}

static bool prepare_hold(Txn *txn, const void *args, bool online)
{
    House house;
    if (kiosk_check_wish(txn, args, &house) && online)
        till_make_way(txn, args);
    return false;
}

static const Field hold_fields[] = {FIELD(KioskHoldArgs, types, LIST, .max = KIOSK_MAX_PLACES),
                                    FIELD(KioskHoldArgs, lock, BYTES, .required = true,
                                          .min = SECRET_PUBLIC_KEY_SIZE,
                                          .max = SECRET_PUBLIC_KEY_SIZE)};
static const Shape hold_shape = SHAPE(KioskHoldArgs, hold_fields, .base = &wish_shape);

static const Field held_fields[] = {
    ROW_ID,
    FIELD(Order, show, ID),
    FIELD(Order, seats, SEATS),
    FIELD(Order, quantity, INT),
    FIELD(Order, total, INT),
    FIELD(Order, lines, LIST, .shape = &order_line_shape),
    FIELD(Order, expires_at, TIME),
    FIELD(KioskHold, locked_code, TEXT),
};
const Shape kiosk_hold_shape = SHAPE(KioskHold, held_fields);

const MutationType kiosk_hold = {
    .action = {.name = "kiosk.hold",
               .roles = KIOSKS,
               .args = &hold_shape,
               .result = &kiosk_hold_shape,
               .run = hold},
    .creates = true,
    .unreported = true,
    .prepare = prepare_hold,
};

static const Order *named_hold(Txn *txn, const void *args)
{
    const Order *order = latest_order(txn);
    if (order && id_equal(code_alias_of(txn, order->row.id), ((const ById *)args)->id))
        return order;
    return txn_refuse(txn, &reason_not_found, "This kiosk has no such hold.");
}

static const void *release(Txn *txn, const void *args)
{
    const Order *order = named_hold(txn, args);
    return order ? order_end_hold(txn, order, ORDER_RELEASED) : NULL;
}

/* The replica does not say whose a hold is, so its seats are free once the server says so. */
static const void *predict_release(Txn *txn G_GNUC_UNUSED, const void *args)
{
    return args;
}

const MutationType kiosk_release = {
    .action = {.name = "kiosk.release",
               .roles = KIOSKS,
               .args = &shape_by_id,
               .result = &shape_empty,
               .run = release},
    .offline = CLASS_QUEUED,
    .unreported = true,
    .predict = predict_release,
};

static const void *pay(Txn *txn, const void *args)
{
    const Order *order = named_hold(txn, args);
    if (!order)
        return NULL;
    if (!order->total)
        return order_complete(txn, order, (List){0}) ? TXN_NEW(txn, ById) : NULL;
    return card_charge.action.run(txn, &(CardArgs){.order = order->row.id});
}

static const Field paid_fields[] = {FIELD(ById, id, ID)};
static const Shape paid_shape = SHAPE(ById, paid_fields);

const MutationType kiosk_pay = {
    .action = {.name = "kiosk.pay",
               .roles = KIOSKS,
               .args = &shape_by_id,
               .result = &paid_shape,
               .run = pay},
    .unreported = true,
};

static const void *on_own_card(Txn *txn, const ById *args, const MutationType *step)
{
    const Card *card = txn_get(txn, &card_table, args->id);
    if (!card || card->kind != CARD_READER || !id_equal(card->terminal, txn_actor(txn)->id))
        return txn_refuse(txn, &reason_not_found, "This kiosk has no such payment.");
    return step->action.run(txn, args);
}

static const void *retry(Txn *txn, const void *args)
{
    return on_own_card(txn, args, &card_retry);
}

const MutationType kiosk_retry = {
    .action = {.name = "kiosk.retry",
               .roles = KIOSKS,
               .args = &shape_by_id,
               .result = &shape_empty,
               .run = retry},
    .unreported = true,
};

static const void *cancel(Txn *txn, const void *args)
{
    return on_own_card(txn, args, &card_cancel);
}

const MutationType kiosk_cancel = {
    .action = {.name = "kiosk.cancel",
               .roles = KIOSKS,
               .args = &shape_by_id,
               .result = &shape_empty,
               .run = cancel},
    .unreported = true,
};
