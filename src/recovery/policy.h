/* What a pause and a restore mean for each mutation. */
#pragma once

#include "model/action.h"

/* Whether a paused site refuses it from this actor. */
bool policy_stops(const MutationType *type, const Actor *actor);

/* Whether all that it did is in rows that a terminal sends back; see salvage.h. */
bool policy_is_in_rows(const MutationType *type);

/* For an online one that was confirmed and lost: whether running it again has the same effect. */
bool policy_repeats(const MutationType *type);

/* Whether another terminal's rows have brought the running mutation back already. */
bool policy_is_back(Txn *txn, const MutationType *type, const void *args);

/* The same for an online one whose answer its terminal never got. It takes many reads. */
bool policy_has_run(Txn *txn, const MutationType *type);
