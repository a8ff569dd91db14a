/* A slip of paper, in a form that suits any printer: lines that each start with a PrintoutLine. */
#pragma once

#include "kiosk/slip.h"
#include "site/guest.h"
#include "takings/cashup.h"
#include "tickets/ticket.h"

typedef enum {
    PRINTOUT_NAME = 'N', /* what to call the slip on a screen; not printed */
    PRINTOUT_CENTRE = 'C',
    PRINTOUT_HEADING = 'H', /* centred, bold and tall */
    PRINTOUT_PAIR = 'P',    /* a text on the left, a tab, and one on the right */
    PRINTOUT_RULE = '-',
    PRINTOUT_QR = 'Q',
    PRINTOUT_DRAWER = 'D',
} PrintoutLine;

typedef struct {
    Id id; /* the same whenever this slip is made, so that it prints once */
    bool is_receipt;
    GString *lines;
} Printout;

/* These give an array of Printout, for the caller to unref. A sale has one for each valid ticket
 * and a receipt. `took_cash` says that it has just been paid, so the drawer may open. */
GPtrArray *printout_sale(Txn *txn, const Sale *sale, bool took_cash);
GPtrArray *printout_slip(Txn *txn, const KioskSlip *reserved);
GPtrArray *printout_link(Txn *txn, const LinkCard *card);
GPtrArray *printout_returned(Txn *txn, const Order *order, List shares); /* opens it for cash */
GPtrArray *printout_cash_up(Txn *txn, const CashUp *up);

/* One for each of these bidders, of the lots that have closed since then. */
GPtrArray *printout_statements(Txn *txn, List bidders, Time since);

GPtrArray *printout_test(Txn *txn, Id id);
