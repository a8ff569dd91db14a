/* The people who sign in at a site's terminals. A site with none asks for no PIN, and one with any
 * has a supervisor. */
#pragma once

#include "model/action.h"

typedef struct {
    Row row;
    const char *name;
    bool supervisor, retired;
    const char *pin_hash; /* terminals pull it, and no answer has it */
    int64_t wrong_tries;  /* in a row */
    Time locked_until;
} Staff;

extern const Table staff_table;

/* A Staff as answers have it. */
extern const Shape staff_public_shape;

/* On this refusal the screens ask for a supervisor's PIN, and send the step again. */
extern const Reason reason_supervisor_needed;
extern const Reason reason_sign_in_needed;

/* An argument named "pin" is a secret: never show it, and never take it from a command line. A
 * terminal hashes it before it is queued. */
extern const MutationType staff_create, staff_change, staff_set_pin, staff_retire;
extern const Action staff_query;

/* Retired or not; or NULL. The id may be none. */
const Staff *staff_get(Txn *txn, Id id);

/* Those who are not retired, by name. */
List staff_list(Txn *txn);

/* One of those, whatever the letter case; or NULL. */
const Staff *staff_named(Txn *txn, const char *name);

/* Refuses a step at a terminal unless a supervisor makes or has approved it. `what` is such as
 * "A refund". An API token's role is all that it needs. Either way the step goes in the audit. */
bool staff_need_supervisor(Txn *txn, const char *what);

/* Whether it is a route that only managers have. */
bool staff_is_set_up(const MutationType *type);

/* Whether this terminal must wait for someone who is not retired to sign in. A door or a kiosk
 * never does. */
bool staff_awaited(Txn *txn, Id signed_in);

/* On a terminal: refuses a person's step for want of a sign-in, or set-up for want of a supervisor.
 */
bool staff_may_submit(Txn *txn, const MutationType *type);

/* On the server: refuses an online step in the name of a stranger or of someone retired, and set-up
 * without a supervisor. Work that was queued has happened, so it passes. */
bool staff_may_run(Txn *txn, const MutationType *type);

/* The actor without any names that are not of this site's staff. */
Actor staff_vouch(Txn *txn, Actor actor);

/* The name of a member of staff or a terminal, or words for anyone else. Never NULL. */
const char *staff_name(Txn *txn, Id id);
