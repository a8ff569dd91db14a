/* Buying at a kiosk.
 *
 * A kiosk pulls shows, productions, halls, prices and allotments as a till does, so seatmap_open(),
 * price_types() and price_quote() work on its replica; it must not offer PRICE_COMP or house seats.
 * It pulls its own reader and card payments, but orders and tickets only as sight.h says.
 *
 * The screen makes a random Key for each guest, and keeps it only in memory.
 *   1. kiosk_hold, with kiosk_lock() of that key. kiosk_code() then gives the order's code.
 *   2. kiosk_pay. Unless the tickets are free, follow the Card row that it names.
 *   3. Once pickup_open() of the code says PICKUP_READY, collect as for any order: see pickup.h. */
#pragma once

#include "tickets/order.h"

enum { KIOSK_MAX_PLACES = 10 };

typedef struct {
    Wish wish;  /* without an id */
    List types; /* as in Terms */
    Bytes lock;
} KioskHoldArgs;

typedef struct {
    Order order; /* its alias as id, show, seats, quantity, total, lines and expires_at */
    const char *locked_code;
} KioskHold;

typedef struct {
    Id id;
    Id till; /* none takes it away */
} KioskTillArgs;

/* Gives up the kiosk's earlier hold, unless it is refused. */
extern const MutationType kiosk_hold;
extern const Shape kiosk_hold_shape;

/* These take a ById with the hold's alias. Releasing works offline. kiosk_pay answers a ById with
 * the card payment, or with none for free tickets, which it has sold. */
extern const MutationType kiosk_release, kiosk_pay;

/* As card_retry and card_cancel, with empty answers. A kiosk may use card_see itself. */
extern const MutationType kiosk_retry, kiosk_cancel;

/* A manager names the till that takes payment for a kiosk's slips. */
extern const MutationType kiosk_set_till;

extern const Table kiosk_hold_table;
extern const Domain kiosk_domain;

Bytes kiosk_lock(const Key *key, Pool *pool);

/* NULL unless the hold was made with this key's lock. */
const char *kiosk_code(const Key *key, const KioskHold *hold, Pool *pool);

/* Whether a kiosk sells the show now. */
bool kiosk_sells(Txn *txn, const Show *show);

/* Refuses a wish for too many places, or for a show that a kiosk does not sell. */
bool kiosk_check_wish(Txn *txn, const Wish *wish, House *house);
