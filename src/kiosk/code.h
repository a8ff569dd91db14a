/* An order's collection code, and all that follows from it.
 *
 * It has 75 bits, so a copy of a kiosk's replica cannot be searched for one. No row holds it: the
 * server and the tills work it out from the order's id and a key of the site's that kiosks lack. */
#pragma once

#include "tickets/rows.h"

enum { CODE_LETTERS = 15, CODE_GROUP = 5 };

/* Such as "7KQ2M-X90RD-4TBHC", in the Txn's pool. Any order has one, from when it is held, and it
 * never changes. NULL on a terminal that does not sell. Keep it out of a mutation's result. */
const char *code_of_order(Txn *txn, Id order);

/* These take a code in any case, with any spaces or hyphens, and with O for 0 or I or L for 1. The
 * alias stands for the order's id on a kiosk, and the key seals its tickets there. */
Id code_alias(const char *code);
Key code_key(const char *code);

/* Hides an order's id from a kiosk, which hands it back with the alias. It is its own inverse. */
Id code_veil(Txn *txn, Id alias, Id id);

/* The alias of the order's code. */
Id code_alias_of(Txn *txn, Id order);

/* Whether it has as many letters as a code. */
bool code_is_whole(const char *typed);

/* For a seller: the sold order that has this code, among the shows since yesterday; or NULL. It
 * reads all of their orders. */
const Order *code_find(Txn *txn, const char *typed);
