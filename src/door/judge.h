/* The one rule for a ticket at the door. A door applies it to its replica and the server to the
 * store, so their findings differ only where their rows do. */
#pragma once

#include "tickets/qr.h"

/* Without a choice of shows, a door admits to those that start within this time of now. */
#define JUDGE_DOORS_OPEN HOURS(2)

typedef enum {
    FINDING_VALID,
    FINDING_UNSEEN, /* validly signed, and not in the store: it is let in too */
    FINDING_ALREADY_IN,
    FINDING_REFUNDED,
    FINDING_WRONG_SHOW,
    FINDING_CANCELLED,
    FINDING_REPLACED,
    FINDING_CLASH,
    FINDING_NOT_A_TICKET,
    FINDING_UNKNOWN_CODE,
} Finding;

/* These are also the codes of the refusals. Ends in NULL. */
extern const char *const finding_names[];

typedef struct {
    Finding finding;
    const char *why; /* a sentence, or NULL for a valid ticket */
    Stub stub;       /* zeroed when the code named no ticket */
} Judgement;

/* For a QR code's text or a typed code. `shows` are ids as text; with none, the clock decides. */
Judgement judge_code(Txn *txn, const char *code, List shows);

/* The same for a code that has been read, whatever its show. */
Judgement judge_stub(Txn *txn, Stub stub);

/* The same, leaving aside whether it has been let in. */
Judgement judge_ticket(Txn *txn, Stub stub);

bool judge_admits(Finding finding);
bool judge_is_open(Txn *txn, const Show *show, List shows);
