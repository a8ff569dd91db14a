/* Slips: places of a kiosk's stock that it has handed to one till, for a guest to pay there.
 *
 * A slip becomes an allotment of that till's, with the slip's id, that is no part of its stock.
 * The kiosk's report and the till's sale each make it if it is not there, so they may arrive in
 * either order. Only the till closes it: by selling it, or by returning it once its time is up. */
#pragma once

#include "tickets/order.h"

#define SLIP_KEPT_FOR MINUTES(30)

typedef struct {
    Id id, kiosk, till, show;
    int64_t serial; /* from which, with the kiosk and the show, its id follows */
    int64_t layout; /* the show's */
    Seats seats;
    int64_t quantity;
    int64_t source; /* for general admission, the hint of the allotment that it comes out of */
    List types;     /* texts, one for each place */
    Money total;
    Time pay_by;         /* 0 in one that was read from its text */
    const char *letters; /* slip_letters(), only in the kiosk's own answer */
} KioskSlip;

typedef struct {
    Wish wish;
    List types; /* as in Terms */
} SlipReserveArgs;

typedef struct {
    const char *slip; /* as scanned or typed */
    Paying paying;
    Buyer buyer;
} SlipSellArgs;

/* On a kiosk, online or not, from its own stock (SEAT_OURS). Answers a KioskSlip, which is final.
 */
extern const MutationType slip_reserve;
extern const Shape kiosk_slip_shape;

/* On the slip's till, online or not. Answers a Sale, which is final. */
extern const MutationType slip_sell;

/* The facts that those two queue. */
extern const MutationType slip_issue, slip_record;

/* What the kiosk shows and prints, in the Txn's pool: the QR code's text, with its signature, and a
 * shorter one to type, in groups of four letters. That is NULL if the till is not known. */
const char *slip_qr(Txn *txn, const KioskSlip *slip);
const char *slip_letters(Txn *txn, const KioskSlip *slip);

/* One of its places, as a ticket names it. */
const char *slip_label(Txn *txn, const KioskSlip *slip, size_t place);

/* On a till: the slip at today's prices, or NULL with the reason why it cannot be sold here. */
const KioskSlip *slip_check(Txn *txn, const char *text, bool online, const char **why);

/* A till's upkeep: returns the slips whose time is up. */
void slip_chores(Txn *txn);
