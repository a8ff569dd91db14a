/* What the steps of parties and tables have in common. */
#pragma once

#include "waitlist/floor.h"
#include "waitlist/party.h"

extern const Reason reason_table_taken;

/* A copy to put, marked as the actor's step, and with its timer stopped. */
Party *step_take(Txn *txn, const Party *old, Step step, PartyState state);

/* Refuses, and says what last happened to the party, or how the table stands, and by whose hand. */
const void *step_refuse_party(Txn *txn, const Party *party);
const void *step_refuse_table(Txn *txn, const DiningTable *table);

/* Puts a copy from step_take() as having ended, frees its tables and drops its message. */
const Party *step_end(Txn *txn, Party *party);

/* A party that is back at its place in the queue, to put; the second as if it was never paged. */
Party *step_requeue(Txn *txn, const Party *old, Step step, PartyState state);
Party *step_restore(Txn *txn, const Party *old);

/* Puts tables in a state, with the party that occupies them or that they are kept for, or none. */
void step_turn_table(Txn *txn, const DiningTable *old, DiningState state, Id party);
void step_turn_tables(Txn *txn, List tables, DiningState state, Id party);

/* NULL after refusing. */
const DiningTable *step_need_table(Txn *txn, Id id);

/* A rank that puts a party just ahead of the one now at this place in the queue. */
int64_t step_rank_before(Txn *txn, guint place);

/* "Seating Kim", for the inbox. */
const char *step_describe(Txn *txn, const char *doing, Id id);

/* Defines a queued step whose arguments are of `Type`, with a member `party`. */
#define STEP_MUTATION(symbol, Type, doing, ...)                                                    \
    static const char *symbol##_describe(Txn *txn, const void *args)                               \
    {                                                                                              \
        return step_describe(txn, doing, ((const Type *)args)->party);                             \
    }                                                                                              \
    const MutationType symbol = {.offline = CLASS_QUEUED,                                          \
                                 .describe = symbol##_describe,                                    \
                                 .action.roles = ROLES_HOSTS,                                      \
                                 .action.result = &standing_outline_shape,                         \
                                 __VA_ARGS__}

#define STEP_ROUTE(mutation_name, verb, path)                                                      \
    .action.name = mutation_name, .action.method = verb, .action.route = "/waitlist/{party}" path

#define STEP_PARTY(Type) FIELD(Type, party, ID, .required = true, .names_row_of = &party_table)
