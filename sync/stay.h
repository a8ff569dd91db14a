/* How long the rows of each pulled table stay in a replica.
 *
 * Rows leave in families: a head, such as an order, and the members that go `with` it. A family
 * stays while any of it was in use since the horizon, so nothing is ever there by half. */
#pragma once

#include "model/txn.h"

/* The row of `table` whose id is at this offset in another row; 0 gives that row's own id. */
typedef struct {
    const Table *table;
    size_t offset;
} Tie;

typedef struct {
    const Table *table;
    const char *always; /* why its rows never leave; if so there is nothing more to say */

    /* When the row was last in use: TIME_MAX while it is. May be NULL for a member. */
    Time (*last_use)(Txn *txn, const void *row);
    RoleSet used_by; /* for whom that counts, if not for all who pull it */

    /* A member's head, and how to list its members. With neither way, they share an id. */
    Tie with;
    const Index *index;
    List (*list)(Txn *txn, Id head);

    /* A head of another family: the row stays at least as long, and arrives with that family. */
    Tie under;

    /* For such a head: its own family is kept, to be named, while this index has rows under it. */
    const Index *named_by;
} Stay;

/* Heads come before their members. It ends in one without a table. */
extern const Stay stays[];

/* NULL for a table whose rows never leave. */
const Stay *stay_of(const Table *table);
