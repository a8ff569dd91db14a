/* Mutations and queries. One descriptor each drives REST, push, the screens and the command line.
 */
#pragma once

#include "model/txn.h"

typedef struct {
    const char *name;

    /* Under /v1/sites/SITE, or whole if it starts with /v1. "{show}" gives the argument "show".
     * Without a method it is open only to terminals, or with no roles only to the server itself. */
    const char *method, *route;
    RoleSet roles;
    const Shape *args, *result;
    bool server_only; /* a query on rows that terminals do not pull */
    bool is_public;   /* needs no token, and without one runs as ACTOR_ANYONE */
    bool needs_proof; /* of work, from a guest */
    bool is_csv;      /* a query that returns a List of `result`, to be sent as CSV */

    /* Returns the result, or what txn_refuse() does. */
    const void *(*run)(Txn *txn, const void *args);
} Action;

/* What a terminal does with a mutation when it has no server. */
typedef enum {
    CLASS_ONLINE, /* refuses it at once */
    CLASS_QUEUED, /* predicts it; the server may overrule it */
    CLASS_FACT,   /* it is final, and the server records it */
} OfflineClass;

/* A secret that the answer carries and the receipt does not. It follows from the mutation's id.
 * The last two are for a guest: the `token` of the order or party that the answer's `id` names. */
typedef enum { REVEALS_NOTHING, REVEALS_TOKEN, REVEALS_LINK, REVEALS_ORDER, REVEALS_PARTY } Reveals;

struct MutationType {
    Action action;
    OfflineClass offline;
    bool creates;    /* answers 201 */
    bool founds;     /* makes the site that its argument "id" names */
    bool unreported; /* nobody needs to hear of it when it is refused or was in doubt */
    bool is_heavy;   /* edits many rows, so the scheduler fires only one to a batch */
    Reveals reveals;

    /* Runs on a terminal before the mutation is queued, and may queue facts with txn_then().
     * Returns true when the last of them stands in for the mutation. May be NULL. */
    bool (*prepare)(Txn *txn, const void *args, bool online);

    /* Runs on a terminal in place of the rule, where even a guess would mislead. May be NULL. */
    const void *(*predict)(Txn *txn, const void *args);

    /* The work in plain words for the inbox, such as "The sale of 2 tickets for Hamlet". */
    const char *(*describe)(Txn *txn, const void *args);
};

/* The scheduler runs `fire` on the id of each row of the index whose `order` has come. */
typedef struct {
    const Index *index;
    const MutationType *fire;
} Deadline;

/* Server-sent events that follow a pulled table's rows as they are committed. */
typedef struct {
    Action of_row, of_site; /* without `run` or `result`; the first takes a ById */
    const Table *table;
    const Shape *data;
    Role staff_role; /* as which all staff see the data; the public sees it as a kiosk does */
    const char *(*event_name)(const void *row);
    bool (*is_over)(const void *row); /* it will not change again */
} Stream;

/* What a domain adds to Usher. Each array ends in NULL. */
typedef struct {
    const Table *const *tables;
    const MutationType *const *mutations;
    const Action *const *queries;
    const Deadline *const *deadlines;
    const Stream *const *streams; /* may be NULL */

    /* Runs on a terminal after each pull, and asks for its upkeep with txn_then(). May be NULL. */
    void (*chores)(Txn *txn);

    /* Erases the phone numbers that were given before this time. May be NULL. */
    void (*forget)(Txn *txn, Time before);
} Domain;
