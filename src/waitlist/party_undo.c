/* Taking back a party's last step. What the step set off for other parties stands, unless it is in
 * the way. */
#include "waitlist/claim.h"
#include "waitlist/habit.h"
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/standing.h"
#include "waitlist/step.h"

static const Field undo_fields[] = {STEP_PARTY(UndoArgs),
                                    FIELD(UndoArgs, step, ENUM, .names = party_step_names),
                                    FIELD(UndoArgs, by, ID)};
static const Shape undo_shape = SHAPE(UndoArgs, undo_fields);

static void cancel(Txn *txn, const Party *old)
{
    Party *party = step_take(txn, old, STEP_CANCEL, PARTY_LEFT);
    party->seated_at = 0;
    step_end(txn, party);
}

static void unseat(Txn *txn, const Party *old)
{
    List tables = floor_tables_of(txn, old->row.id);
    step_turn_tables(txn, tables, DINING_FREE, old->paged_at ? old->row.id : ID_NONE);
    if (!old->paged_at) {
        txn_put(txn, &party_table, step_restore(txn, old));
        return;
    }
    Party *party = step_requeue(txn, old, STEP_PAGE, PARTY_PAGED);
    paging_start_timer(txn, party);
    txn_put(txn, &party_table, party);
}

static bool unfinish(Txn *txn, const Party *old)
{
    const Floor *floor = floor_get(txn);
    List tables = {POOL_NEW(txn_pool(txn), const void *, floor->tables->len), 0};
    for (guint i = 0; i < floor->tables->len; i++) {
        const DiningTable *table = FLOOR_TABLE(floor, i);
        if (!id_equal(table->last_party, old->row.id))
            continue;
        if (table->state == DINING_OCCUPIED)
            return step_refuse_table(txn, table);
        tables.items[tables.count++] = table;
    }
    if (!tables.count)
        return txn_refuse(txn, &reason_table_taken, "Others have had %s's table since.", old->name);
    habit_unlearn(txn, old);
    night_watch(txn, claim_seat(txn, step_take(txn, old, STEP_SEAT, PARTY_SEATED), tables));
    return true;
}

static bool take_back(Txn *txn, const Party *party, Step step)
{
    /* A party may have been paged by itself before the host saw the slip. */
    bool only_paged = party->step == STEP_PAGE && party->automatic;
    if (step != party->step && !(step == STEP_JOIN && only_paged))
        return step_refuse_party(txn, party);
    if (step == STEP_JOIN || (step == STEP_SEAT && party->walk_in))
        cancel(txn, party);
    else if (step == STEP_SEAT)
        unseat(txn, party);
    else if (step == STEP_PAGE)
        paging_withdraw(txn, party);
    else if (party->state == PARTY_SEATED)
        return unfinish(txn, party);
    else if (party->ended_at)
        txn_put(txn, &party_table, step_restore(txn, party));
    else
        return step_refuse_party(txn, party);
    return true;
}

static const void *undo(Txn *txn, const void *given)
{
    const UndoArgs *args = given;
    const Party *party = txn_need(txn, &party_table, args->party);
    if (party && !party->automatic && !id_is_none(args->by) &&
        !id_equal(args->by, party->stepped_by))
        return step_refuse_party(txn, party);
    if (!party || !take_back(txn, party, args->step ? args->step : party->step))
        return NULL;
    paging_offer_later(txn);
    return standing_of(txn, party);
}

/* The step that the host saw, and not another host's that is last by the time it arrives. */
static bool prepare(Txn *txn, const void *given, bool online G_GNUC_UNUSED)
{
    const UndoArgs *args = given;
    const Party *party = txn_get(txn, &party_table, args->party);
    if (!party || !id_is_none(args->by))
        return false;
    txn_then(txn, &party_undo,
             &(UndoArgs){args->party, args->step ? args->step : party->step,
                         party->automatic ? ID_NONE : party->stepped_by});
    return true;
}

STEP_MUTATION(party_undo, UndoArgs, "An undo for", STEP_ROUTE("party.undo", "POST", "/undo"),
              .action.args = &undo_shape, .action.run = undo, .prepare = prepare);
