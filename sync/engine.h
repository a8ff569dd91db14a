/* Runs mutations and queries on the server. It has no threads, sockets or clock of its own. */
#pragma once

#include "model/action.h"
#include "sync/store.h"

typedef struct Mutation Mutation;

struct Mutation {
    const char *site;
    Actor actor;
    const char *name;
    const MutationType *type; /* NULL only when `unreadable` */
    const void *args;
    const char *sealed;     /* its arguments, as sealed.h says; or NULL */
    const char *unreadable; /* why a pushed one cannot be run, or NULL */

    const Table *about_table; /* of `about` */
    const void *about; /* a row, as lately read, whose named rows the rule may want; or NULL */

    Id id;
    Id receipt; /* the same for every repeat; none for the server's own, which leave no receipt */
    Id digest;
    bool pushed;
    Time made_at;          /* as its sender says, or 0 */
    Time due_at;           /* of the deadline that it records, or 0 */
    bool in_doubt;         /* its sender gave up waiting: it is cancelled unless it has run */
    bool was_accepted;     /* its sender once heard so, from a store that has been restored since */
    bool brief;            /* see txn_is_brief() */
    const char *cursor;    /* of its sender's last pull, or NULL */
    const Mutation *after; /* is not run unless that one has a verdict that lasts */

    Pool *pool; /* owns all the above, and the verdict's body */
    Verdict verdict;
    Id first_id; /* of the mutation that the verdict was first given to */
};

/* Sets `digest` from the name and the arguments that are not PERSONAL. */
void engine_digest(Mutation *mutation);

/* A kiosk's push stops short after this many wrong guesses: verdicts of 403 or 404. */
enum { ENGINE_GUESSES_IN_PUSH = 10 };

/* Counts them, in a mutation and those that it comes after. It may be NULL. */
int engine_wrong_guesses(const Mutation *last);

/* Gives each a verdict, in order, in one commit. If that fails they run again singly, where a
 * receipt settles any that were committed after all, and those that still fail get a 503. Those of
 * a site that another node has locked are left with status 0, to be run again. */
void engine_run(Store *store, Mutation *const *mutations, size_t count);

/* Fires up to `limit` deadlines that have come, adding the sites of those that ran to `sites`, and
 * returns when the next is due: now if there are more, TIME_MAX if there is none. It fires
 * none of a paused site, and none at all while the clock is in doubt. */
Time engine_fire_deadlines(Store *store, size_t limit, GHashTable *sites);

Verdict engine_no_such_site(const Txn *txn, Pool *pool);

/* Runs a query in a batch that the caller has begun. */
Verdict engine_query(Txn *txn, Actor actor, const Action *query, const void *args, Pool *pool);
