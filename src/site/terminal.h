/* The terminals of a site, and how they join it. */
#pragma once

#include "model/action.h"

typedef enum { TERMINAL_INVITED, TERMINAL_ENROLLED, TERMINAL_REVOKED } TerminalState;

typedef struct {
    Row row;
    const char *name;
    Role role;
    TerminalState state;
    Bytes public_key; /* checks the tickets that it signs */
    Time seen_at;     /* all that it did before this has arrived; 0 until it enrols */
    Id till;          /* of a kiosk: where its slips are paid; or none */
} Terminal;

/* How old `seen_at` gets, give or take a pull, while the terminal runs and is online. */
#define TERMINAL_CHECK_IN_INTERVAL MINUTES(3)

/* A terminal makes its own token and sends only the hash, so no answer or receipt holds it. */
typedef struct {
    Id token_hash;
    Bytes public_key;

    /* What it is already, when it enrols again after a restore has lost it; else `id` is none. */
    Id id;
    Role role;
} EnrolArgs;

extern const Shape terminal_shape;
extern const Table terminal_table;
extern const MutationType terminal_create, terminal_enrol, terminal_revoke, terminal_check_in;
extern const Action terminals_query;

/* Checks in when it is time. */
void terminal_chores(Txn *txn);

List terminal_list(Txn *txn);

/* The till that takes this kiosk's slips, if it has one that is enrolled; or NULL. */
const Terminal *terminal_till(Txn *txn, Id kiosk);

/* For a message. Never NULL. */
const char *terminal_name(Txn *txn, Id id);
