/* Shows: making one, listing them and naming one. The row is in rows.h, and changes in catalogue/.
 */
#pragma once

#include "tickets/rows.h"

enum { SHOW_MAX_CAPACITY = 10000000 };

extern const MutationType show_create;
extern const Action show_query, show_seats_query, shows_query;

/* Those that are not cancelled, by start. */
extern const Index shows_on, shows_on_of_production;

/* The shows that start after `from`, earliest first; all of them when `limit` is 0. The cancelled
 * are among them, and the deleted are not. */
List show_list(Txn *txn, Time from, size_t limit);

/* "Hamlet (Sat 2 Jan 19:30)" in the Txn's pool, for a message. Never NULL. */
const char *show_name(Txn *txn, Id id);

/* What making or changing a show answers. */
typedef struct {
    Show show;
    List warnings;
} Scheduled;

extern const Shape scheduled_shape;

const Scheduled *show_scheduled(Txn *txn, const Show *show);

/* Gives a draft the default price list if it names none, and that list's adult price if it has no
 * price. False if it then still has none; this refuses nothing. */
bool show_settle_price(Txn *txn, Show *draft);

/* Stores a new show from the arguments of show.create, or returns NULL after refusing. */
const Show *show_add(Txn *txn, const Show *draft);

/* Appends a text for each time that one of these stored shows shares its hall with another, up to
 * 20, and then a count of the rest. A show of unknown length takes only its first minute. */
void show_warn_of_overlaps(Txn *txn, List shows, GPtrArray *warnings);
