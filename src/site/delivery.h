/* How a node sends a message: it claims it, calls the provider, and reports the outcome.
 *
 * A claim is a lease, held as the message's `due_at`, and its id is that of its mutation. What it
 * is for follows from the message that it returns:
 *   its `attempt` is its `claim`   send it
 *   otherwise, while "sending"     the last attempt's outcome is unknown: look for it
 *   "sent"                         ask whether it has been delivered
 * Only the server runs these mutations, and they need no receipts. */
#pragma once

#include "site/outbox.h"

typedef struct {
    Id id;
    Time lease;
    Id address; /* see replies.h; may be none */
} ClaimArgs;

typedef enum {
    OUTCOME_UNKNOWN, /* the provider may have it */
    OUTCOME_RETRY,   /* it is safe to send it again */
    OUTCOME_SENT,
    OUTCOME_DELIVERED,
    OUTCOME_FAILED,
    OUTCOME_OPTED_OUT, /* failed, because the recipient has told the provider to stop */
} OutcomeKind;

typedef struct {
    Id id, claim;
    OutcomeKind kind;
    const char *trouble;     /* our own words, since a provider's may quote the number */
    const char *provider_id; /* or NULL; with one, a sent message is asked after */
    Time pause;              /* the least time before the next claim */
} OutcomeArgs;

#define DELIVERY_OPTED_OUT "The guest has opted out of texts"
#define DELIVERY_UNSUBSCRIBED "The guest has turned notifications off"

extern const MutationType message_claim;  /* ClaimArgs; gives the Message */
extern const MutationType message_report; /* OutcomeArgs; may come late, twice and out of order */

/* The messages of all sites on a channel that need a claim, now or later, soonest first. Those
 * that can wait are listed only by the second, so no number of them hides one that cannot. */
List delivery_pending(Txn *txn, Channel channel, size_t limit);
List delivery_pending_later(Txn *txn, Channel channel, size_t limit);

bool delivery_is_attempt(const Message *claimed);

/* For a series of calls that share one message. A rule of its own takes each report that holds the
 * claim, and then plans the next call in place of the last, or finishes. */
void delivery_plan(Txn *txn, const Message *next);
bool delivery_holds_claim(Txn *txn, Id id, Id claim);
void delivery_finish(Txn *txn, Id id);

/* Makes the next call due now, unless one is out or the provider is in trouble. */
void delivery_hasten(Txn *txn, Id id);
