/* Turning a table: freeing it, having it cleaned, and blocking it. */
#include "waitlist/dining.h"
#include "waitlist/paging.h"
#include "waitlist/step.h"

static const Field turn_fields[] = {
    FIELD(TurnArgs, table, ID, .required = true),
    FIELD(TurnArgs, was, ENUM, .names = dining_state_names),
    FIELD(TurnArgs, party, ID),
};
static const Shape turn_shape = SHAPE(TurnArgs, turn_fields);

static Id occupant(const DiningTable *table)
{
    return table->state == DINING_OCCUPIED ? table->party : ID_NONE;
}

/* Whether someone else has turned it since the host looked, at least as far as the host would. */
static bool is_overtaken(const DiningTable *table, const TurnArgs *args, DiningState wanted)
{
    if (id_is_none(args->party))
        return args->was && args->was != table->state;
    bool awaits_freeing = wanted == DINING_FREE && table->state == DINING_CLEANING &&
                          id_equal(table->last_party, args->party);
    return !id_equal(occupant(table), args->party) && !awaits_freeing;
}

/* Changes nothing, and refuses unless what the host wanted has come about anyway. */
static const void *give_way(Txn *txn, const DiningTable *table, const TurnArgs *args,
                            DiningState wanted)
{
    const Party *seen = txn_get(txn, &party_table, args->party);
    if (seen && !seen->ended_at)
        return step_refuse_party(txn, seen);
    bool is_overruled =
        table->state == DINING_BLOCKED || (args->was == DINING_FREE && table->state != wanted);
    return is_overruled ? step_refuse_table(txn, table) : table;
}

static const void *turn(Txn *txn, const TurnArgs *args, DiningState wanted)
{
    const DiningTable *table = step_need_table(txn, args->table);
    if (!table)
        return NULL;
    if (wanted == DINING_BLOCKED && table->state == DINING_OCCUPIED)
        return step_refuse_table(txn, table);
    if (wanted != DINING_BLOCKED && is_overtaken(table, args, wanted))
        return give_way(txn, table, args, wanted);
    const Party *party = txn_get(txn, &party_table, occupant(table));
    if (party) {
        List tables = floor_tables_of(txn, party->row.id);
        step_end(txn, step_take(txn, party, STEP_FINISH, PARTY_SEATED));
        step_turn_tables(txn, tables, wanted, ID_NONE);
    } else if (table->state != wanted) {
        step_turn_table(txn, table, wanted, ID_NONE);
        paging_displace(txn, table->party);
    }
    if (wanted == DINING_FREE)
        paging_offer(txn);
    else
        paging_offer_later(txn);
    return txn_get(txn, &dining_table, args->table);
}

static bool note_what_was_seen(Txn *txn, const MutationType *type, const TurnArgs *args)
{
    const DiningTable *table = txn_get(txn, &dining_table, args->table);
    if (args->was || !id_is_none(args->party) || !table)
        return false;
    txn_then(txn, type, &(TurnArgs){args->table, table->state, occupant(table)});
    return true;
}

static const char *describe(Txn *txn, const char *doing, const TurnArgs *args)
{
    const DiningTable *table = txn_get(txn, &dining_table, args->table);
    return pool_printf(txn_pool(txn), "%s table %s", doing, table ? table->name : "?");
}

#define TURN_MUTATION(verb, doing, state)                                                          \
    static const void *run_##verb(Txn *txn, const void *args)                                      \
    {                                                                                              \
        return turn(txn, args, state);                                                             \
    }                                                                                              \
    static bool prepare_##verb(Txn *txn, const void *args, bool online G_GNUC_UNUSED)              \
    {                                                                                              \
        return note_what_was_seen(txn, &dining_##verb, args);                                      \
    }                                                                                              \
    static const char *describe_##verb(Txn *txn, const void *args)                                 \
    {                                                                                              \
        return describe(txn, doing, args);                                                         \
    }                                                                                              \
    const MutationType dining_##verb = {.action = {.name = "table." #verb,                         \
                                                   .method = "POST",                               \
                                                   .route = "/tables/{table}/" #verb,              \
                                                   .roles = ROLES_HOSTS,                           \
                                                   .args = &turn_shape,                            \
                                                   .result = &dining_shape,                        \
                                                   .run = run_##verb},                             \
                                        .offline = CLASS_QUEUED,                                   \
                                        .prepare = prepare_##verb,                                 \
                                        .describe = describe_##verb}

TURN_MUTATION(free, "Freeing", DINING_FREE);
TURN_MUTATION(clean, "Clearing", DINING_CLEANING);
TURN_MUTATION(block, "Blocking", DINING_BLOCKED);
