/* The browsers that a party or a bidder has asked to be woken on. One row has all of a
 * subscriber's. No terminal pulls it. */
#pragma once

#include "model/action.h"

enum { SUBSCRIPTIONS_EACH = 3, SUBSCRIPTION_KEY_SIZE = 65, SUBSCRIPTION_AUTH_SIZE = 16 };

typedef struct {
    const char *endpoint;
    Bytes p256dh, auth;
} Subscription;

extern const Shape subscription_shape;
extern const Table subscriber_table;
extern const Deadline subscription_deadline;

extern const Action subscription_key_query;
extern const MutationType subscription_cancel;

/* The subscriber that a diner or a bidder is, since a party and a bidder may have one id. */
Id subscription_owner(Role role, Id guest);

/* The rule for a guest who may subscribe. The oldest subscription makes way. Gives a ById. */
const void *subscription_add(Txn *txn, const Subscription *subscription);

/* Oldest first. */
List subscription_list(Txn *txn, Id subscriber);
const Subscription *subscription_find(Txn *txn, Id subscriber, const char *endpoint);

/* Erases one, or with no endpoint all. */
void subscription_end(Txn *txn, Id subscriber, const char *endpoint);
