/* Listing lots, and changing their terms. All of it needs the server. */
#pragma once

#include "auction/rows.h"

/* All open lots, or those in a range of numbers, or those whose ids are listed as texts. Numbers
 * that are not given are INT_NONE. */
typedef struct {
    int64_t minutes;
    int64_t from, to;
    List lots;
    bool all;
} PostponeArgs;

typedef struct {
    int64_t postponed;
} Postponed;

/* These take a Lot that began as lot_blank(), and answer with the lot. */
extern const MutationType lot_create, lot_change;

extern const MutationType lot_postpone;
extern const Shape postponed_shape;

extern const Action lot_query, lots_query;
extern const Shape lot_id_shape; /* a ById that names a lot */

/* With no terms given. */
Lot lot_blank(void);

/* Stores a new lot under an id that none has, or returns NULL after refusing. */
const Lot *lot_register(Txn *txn, const Lot *terms, Id id);

/* Refuses a lot that is closed or whose end has come, whether or not its close is recorded. */
const Lot *lot_need_running(Txn *txn, Id id);

/* For one that is not running. Returns NULL. */
const void *lot_refuse_closed(Txn *txn, const Lot *lot);

/* Adds the lot's price and minimum to a refusal. Returns NULL. */
const void *lot_add_price(Txn *txn, const Lot *lot);
