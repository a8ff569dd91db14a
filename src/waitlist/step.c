#include "waitlist/step.h"

#include "site/site.h"
#include "site/subscription.h"
#include "site/terminal.h"
#include "waitlist/habit.h"
#include "waitlist/night.h"

static const Reason wrong_state = {409, "wrong_state", "The party's state does not allow it"};
const Reason reason_table_taken = {409, "table_taken", "The table is not free"};

static const Field party_args_fields[] = {STEP_PARTY(PartyArgs)};
const Shape party_args_shape = SHAPE(PartyArgs, party_args_fields);

Party *step_take(Txn *txn, const Party *old, Step step, PartyState state)
{
    Party *party = txn_edit(txn, &party_table, old);
    party->step = step;
    party->state = state;
    party->stepped_at = MAX(txn_made_at(txn), MAX(old->joined_at, old->seated_at));
    party->stepped_by = txn_actor(txn)->id;
    party->automatic = false;
    party->due_at = party->wake_at = party->ended_at = 0;
    return party;
}

/* "by Stand 2 at 19:42" */
static const char *whose_hand(Txn *txn, Id actor, bool automatic, Time time)
{
    const Terminal *terminal = automatic ? NULL : txn_get(txn, &terminal_table, actor);
    g_autofree char *when = clock_local(time, site_zone(txn), "%H:%M");
    if (terminal)
        return pool_printf(txn_pool(txn), "by %s at %s", terminal->name, when);
    return pool_printf(txn_pool(txn), "%s at %s", automatic ? "automatically" : "through the API",
                       when);
}

const void *step_refuse_party(Txn *txn, const Party *party)
{
    static const char *const done[] = {
        [STEP_JOIN] = "is waiting, and was put on the list",
        [STEP_PAGE] = "was paged",
        [STEP_SEAT] = "was seated",
        [STEP_FINISH] = "has been and gone; the table was cleared",
        [STEP_LEAVE] = "was taken off the list",
        [STEP_NO_SHOW] = "was marked as a no-show",
        [STEP_EXPIRE] = "was left over from an earlier day, and expired",
        [STEP_CANCEL] = "was entered by mistake, and removed",
        [STEP_RESTORE] = "is waiting, and was put back on the list",
    };
    bool sits = party->step == STEP_SEAT && party->table_names;
    return txn_refuse(txn, &wrong_state, "%s %s%s%s %s.", party->name, done[party->step],
                      sits ? " at table " : "", sits ? party->table_names : "",
                      whose_hand(txn, party->stepped_by, party->automatic, party->stepped_at));
}

const void *step_refuse_table(Txn *txn, const DiningTable *table)
{
    const Party *party = txn_get(txn, &party_table, table->party);
    if (!party)
        return txn_refuse(txn, &reason_table_taken, "Table %s was marked %s %s.", table->name,
                          dining_state_names[table->state],
                          whose_hand(txn, table->changed_by, false, table->since));
    if (table->state == DINING_OCCUPIED)
        return txn_refuse(txn, &reason_table_taken, "Table %s was given to %s %s.", table->name,
                          party->name, whose_hand(txn, table->changed_by, false, table->since));
    return txn_refuse(txn, &reason_table_taken, "Table %s is kept for %s, who was paged %s.",
                      table->name, party->name,
                      whose_hand(txn, party->stepped_by, party->automatic, party->stepped_at));
}

void step_turn_table(Txn *txn, const DiningTable *old, DiningState state, Id party)
{
    DiningTable *table = txn_edit(txn, &dining_table, old);
    const Party *leaving =
        old->state == DINING_OCCUPIED ? txn_get(txn, &party_table, old->party) : NULL;
    if (leaving && leaving->ended_at && leaving->state == PARTY_SEATED)
        table->last_party = old->party;
    else if (id_equal(party, old->last_party))
        table->last_party = ID_NONE;
    if (state != old->state) {
        table->since = txn_made_at(txn);
        table->changed_by = txn_actor(txn)->id;
    }
    table->state = state;
    table->party = party;
    txn_put(txn, &dining_table, table);
}

void step_turn_tables(Txn *txn, List tables, DiningState state, Id party)
{
    for (size_t i = 0; i < tables.count; i++) {
        const DiningTable *table = txn_get(txn, &dining_table, ((const Row *)tables.items[i])->id);
        step_turn_table(txn, table, state, party);
    }
}

const DiningTable *step_need_table(Txn *txn, Id id)
{
    const DiningTable *table = txn_need(txn, &dining_table, id);
    if (table && table->removed)
        return txn_refuse(txn, &reason_not_found, "Table %s has been removed.", table->name);
    return table;
}

const Party *step_end(Txn *txn, Party *party)
{
    party->ended_at = party->stepped_at;
    if (party->state != PARTY_SEATED)
        party->table_names = NULL;
    txn_put(txn, &party_table, party);
    step_turn_tables(txn, floor_tables_of(txn, party->row.id), DINING_FREE, ID_NONE);
    outbox_drop(txn, party->message);
    subscription_end(txn, subscription_owner(ROLE_DINER, party->row.id), NULL);
    habit_learn(txn, party);
    return party;
}

/* Its old rank, or one just ahead of a party that has taken that since. */
static int64_t rank_on_return(Txn *txn, const Party *old)
{
    const Floor *floor = floor_get(txn);
    guint place = floor_place(floor, &(Party){.rank = old->rank});
    bool is_taken = place < floor->queue->len && FLOOR_PARTY(floor, place)->rank == old->rank;
    return is_taken && !party_is_queued(old) ? step_rank_before(txn, place) : old->rank;
}

Party *step_requeue(Txn *txn, const Party *old, Step step, PartyState state)
{
    if (old->ended_at)
        habit_unlearn(txn, old);
    Party *party = step_take(txn, old, step, state);
    party->rank = rank_on_return(txn, old);
    party->seated_at = 0;
    night_watch(txn, party);
    return party;
}

Party *step_restore(Txn *txn, const Party *old)
{
    Party *party = step_requeue(txn, old, STEP_RESTORE, PARTY_WAITING);
    party->paged_at = party->pages = 0;
    party->coming = false;
    party->table_names = NULL;
    return party;
}

int64_t step_rank_before(Txn *txn, guint place)
{
    const Floor *floor = floor_get(txn);
    int64_t rank = FLOOR_PARTY(floor, place)->rank - 1;
    guint first = place;
    while (first > 0 && FLOOR_PARTY(floor, first - 1)->rank >= rank - (place - first))
        first--;
    for (guint i = first; i < place; i++) {
        Party *party = txn_edit(txn, &party_table, floor_whole(txn, FLOOR_PARTY(floor, i)));
        party->rank = rank - (place - i);
        txn_put(txn, &party_table, party);
    }
    return rank;
}

const char *step_describe(Txn *txn, const char *doing, Id id)
{
    const Party *party = txn_get(txn, &party_table, id);
    return pool_printf(txn_pool(txn), "%s %s", doing, party ? party->name : "a party");
}
