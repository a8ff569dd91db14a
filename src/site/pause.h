/* A site whose store has gone back in time stands still until a manager reopens it. */
#pragma once

#include "model/action.h"

/* The site's last one. */
typedef struct {
    Row row;
    Time backup_at; /* what happened after this may be lost */
    Time paused_at; /* and nothing that happened after this */
    Time reopened_at;
    Time cards_listed_at; /* when Stripe's payments since the backup had all been seen */
} Pause;

extern const Shape pause_shape;
extern const Table pause_table;
extern const Reason reason_paused;

#define PAUSE_WORDS "The site is paused after a restore, until a manager reopens it."

Id pause_id(const char *site);

/* NULL for a site that was never restored. */
const Pause *pause_last(Txn *txn);
bool pause_is_on(Txn *txn);

/* How many of all sites are paused. */
size_t pause_count(Txn *txn);

/* The server's copy of pause_is_on(), which costs no read. Never true on a terminal. */
bool txn_is_paused(const Txn *txn);

/* Whether the step may have been taken once already, in the time that a restore has lost. */
bool txn_is_echo(const Txn *txn);
