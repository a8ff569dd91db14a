/* Trying a PIN. The terminal checks it against its replica and queues only the outcome, as a fact.
 * A lock-out is thus on its disk before anyone hears of the try, and reaches the other terminals
 * with the next sync. */
#pragma once

#include "site/staff.h"

typedef struct {
    Id staff;
    const char *pin;
    bool approving; /* one step of someone else's, and not signing in */
} PinTry;

typedef struct {
    Id staff;
    bool right, approving;
} PinOutcome;

/* Takes a PinTry, and never leaves the terminal. A wrong PIN is accepted too, since it counts. */
extern const MutationType sign_in_try;

/* The fact that stands in for it, with a PinOutcome. */
extern const MutationType sign_in_record;

/* Takes a PinTry. A kiosk has no hashes, so the server checks it, and refuses a wrong one. */
extern const MutationType sign_in_at_kiosk;

/* Takes a ById, and works offline. */
extern const MutationType sign_in_unlock;

/* Why the answer to sign_in_try lets nobody in, in the pool; NULL if the PIN was right. */
const char *sign_in_trouble(Verdict verdict, Pool *pool);

bool sign_in_is_locked(const Txn *txn, const Staff *staff);
