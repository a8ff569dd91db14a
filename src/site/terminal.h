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
} Terminal;

/* A terminal makes its own token and sends only the hash, so no answer or receipt holds it. */
typedef struct {
    Id token_hash;
    Bytes public_key;
} EnrolArgs;

extern const Table terminal_table;
extern const MutationType terminal_create, terminal_enrol, terminal_revoke;
extern const Action terminals_query;

List terminal_list(Txn *txn);

/* For a message. Never NULL. */
const char *terminal_name(Txn *txn, Id id);
