/* The steps that give a party tables: page, seat and move. */
#include "waitlist/claim.h"
#include "waitlist/habit.h"
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/standing.h"
#include "waitlist/step.h"

static const Field seat_fields[] = {STEP_PARTY(SeatArgs)};
static const Shape seat_shape = SHAPE(SeatArgs, seat_fields, .base = &table_args_shape);

static bool settle(Txn *txn, const MutationType *type, const SeatArgs *given)
{
    SeatArgs args = *given;
    const Party *party = txn_need(txn, &party_table, args.party);
    if (!party || !claim_settle(txn, party, &args.at))
        return false;
    txn_then(txn, type, &args);
    return true;
}

/* What a host saw with their own eyes beats what a timer or a text concluded. */
static bool may_sit(const Party *party)
{
    return party_is_queued(party) || (party->automatic && party->state != PARTY_SEATED);
}

static const void *seat(Txn *txn, const void *given)
{
    const SeatArgs *args = given;
    const Party *old = txn_need(txn, &party_table, args->party);
    if (old && !may_sit(old))
        return step_refuse_party(txn, old);
    List tables;
    if (!old || !claim_check(txn, old, &args->at, &tables))
        return NULL;
    if (!tables.count && floor_get(txn)->tables->len)
        return txn_refuse(txn, &reason_table_taken,
                          "No table is kept or suggested for %s, so name one.", old->name);
    if (old->ended_at)
        habit_unlearn(txn, old);
    Party *party = step_take(txn, old, STEP_SEAT, PARTY_SEATED);
    party->seated_at = party->stepped_at;
    outbox_drop(txn, party->message);
    night_watch(txn, party);
    if (!tables.count)
        return standing_of(txn, step_end(txn, party));
    claim_seat(txn, party, tables);
    if (old->table_names && !g_str_equal(old->table_names, party->table_names))
        paging_offer(txn);
    else
        paging_offer_later(txn);
    return standing_of(txn, party);
}

static bool prepare_seat(Txn *txn, const void *args, bool online G_GNUC_UNUSED)
{
    const Party *party = txn_get(txn, &party_table, ((const SeatArgs *)args)->party);
    return party && may_sit(party) && settle(txn, &party_seat, args);
}

STEP_MUTATION(party_seat, SeatArgs, "Seating", STEP_ROUTE("party.seat", "POST", "/seat"),
              .action.args = &seat_shape, .action.run = seat, .prepare = prepare_seat);

static const void *move(Txn *txn, const void *given)
{
    const SeatArgs *args = given;
    if (!claim_names_any(&args->at))
        return txn_refuse(txn, &reason_invalid, "\"table\" is missing.");
    const Party *old = txn_need(txn, &party_table, args->party);
    if (old && (old->state != PARTY_SEATED || old->ended_at))
        return step_refuse_party(txn, old);
    List tables;
    if (!old || !claim_check(txn, old, &args->at, &tables))
        return NULL;
    claim_seat(txn, txn_edit(txn, &party_table, old), tables);
    paging_offer(txn);
    return standing_of(txn, old);
}

static bool prepare_move(Txn *txn, const void *args, bool online G_GNUC_UNUSED)
{
    return claim_names_any(&((const SeatArgs *)args)->at) && settle(txn, &party_move, args);
}

STEP_MUTATION(party_move, SeatArgs, "Moving", STEP_ROUTE("party.move", "POST", "/move"),
              .action.args = &seat_shape, .action.run = move, .prepare = prepare_move);

static const void *page(Txn *txn, const void *given)
{
    const SeatArgs *args = given;
    const Party *old = txn_need(txn, &party_table, args->party);
    bool is_own = old && (old->automatic || id_equal(old->stepped_by, txn_actor(txn)->id));
    if (old && old->state != PARTY_WAITING && !(old->state == PARTY_PAGED && is_own))
        return step_refuse_party(txn, old);
    List tables;
    if (!old || !claim_check(txn, old, &args->at, &tables))
        return NULL;
    paging_page(txn, old, tables, false);
    claim_displace(txn, tables, old->row.id);
    paging_offer_later(txn);
    return standing_of(txn, old);
}

STEP_MUTATION(party_page, SeatArgs, "Paging", STEP_ROUTE("party.page", "POST", "/page"),
              .action.args = &seat_shape, .action.run = page);

static const void *page_again(Txn *txn, const void *args)
{
    const Party *old = txn_need(txn, &party_table, ((const PartyArgs *)args)->party);
    if (old && old->state != PARTY_PAGED)
        return step_refuse_party(txn, old);
    if (old)
        paging_page_again(txn, old);
    return standing_of(txn, old);
}

STEP_MUTATION(party_page_again, PartyArgs, "A second page for",
              STEP_ROUTE("party.page-again", "POST", "/page-again"),
              .action.args = &party_args_shape, .action.run = page_again);
