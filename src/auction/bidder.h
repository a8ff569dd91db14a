/* Registering bidders. All of it needs the server. */
#pragma once

#include "auction/rows.h"

/* These take a Bidder, whose `paddle` is INT_NONE and whose texts are NULL where not given. The
 * first reveals the bidder's token. */
extern const MutationType bidder_create, bidder_change;

/* These take ById. A new token ends the old one. Retiring also ends it, erases the contact and
 * frees the paddle. */
extern const MutationType bidder_issue_token, bidder_retire;

/* A bidder's own: takes a Subscription, so that notices reach their browser too. */
extern const MutationType bidder_subscribe;

extern const Action bidder_query, bidders_query;
extern const Reason reason_retired;

/* Stores a new bidder with no token, under an id that none has, or returns NULL after refusing. */
const Bidder *bidder_register(Txn *txn, const Bidder *given, Id id);

/* The bidder whom the actor means by an id, which a bidder may leave out and which must be their
 * own. NULL after refusing. */
const Bidder *bidder_meant(Txn *txn, Id id);

/* The same, but refuses one who is retired. */
const Bidder *bidder_acting(Txn *txn, Id id);
