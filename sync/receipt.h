/* The verdict on each mutation, kept so that a repeat gets the same one.
 * A terminal pulls its own receipts, which is how it learns that its rows include a mutation. */
#pragma once

#include "model/table.h"

typedef struct {
    Row row; /* the id follows from the actor and its key for the mutation */
    Id actor, mutation;
    const char *name;
    Id digest; /* of the name and arguments, which may be private */
    Time at;
    bool pushed;
    int64_t status;
    const char *body;
} Receipt;

extern const Table receipt_table;
