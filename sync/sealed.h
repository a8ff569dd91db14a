/* Anyone may walk off with a kiosk, so what a guest told it waits in its queue in an envelope that
 * only the server can open. The arguments are then {"sealed": TEXT}. */
#pragma once

#include "sync/engine.h"

/* Whether the actor's mutations of this type are queued so: a kiosk's that can have a PERSONAL
 * field. */
bool sealed_is_needed(const Txn *txn, const MutationType *type);

/* The JSON that stands for these arguments in this one mutation, in the Txn's pool. NULL without
 * the server's key. */
const char *sealed_args(Txn *txn, Id mutation, const MutationType *type, const char *args);

/* On the server: gives a `sealed` mutation its `args`, or makes it `unreadable`. */
void sealed_open(Txn *txn, Mutation *mutation);
