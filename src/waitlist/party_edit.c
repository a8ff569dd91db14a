/* The steps that change a party's details or its place. */
#include "waitlist/habit.h"
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/standing.h"
#include "waitlist/step.h"

static const Field edit_fields[] = {
    {.name = "party", .kind = FIELD_ID, .offset = offsetof(Row, id), .required = true},
    PARTY_DETAILS(EditArgs, false),
    PARTY_PHONE(EditArgs),
};
static const Shape edit_shape = SHAPE(EditArgs, edit_fields);

static const void *edit(Txn *txn, const void *args)
{
    const Party *old = txn_need(txn, &party_table, ((const Row *)args)->id);
    if (!old)
        return NULL;
    Party *party = txn_edit(txn, &party_table, old);
    shape_patch(&edit_shape, party, args);
    if (g_strcmp0(party->phone, old->phone) != 0 || g_strcmp0(party->pager, old->pager) != 0) {
        /* What went to the wrong number must not lead to a no-show. */
        outbox_drop(txn, party->message);
        party->message = ID_NONE;
        party->pages = MIN(party->pages, 1);
        party->due_at = party->wake_at = 0;
    }
    if (old->ended_at && party->size != old->size) {
        habit_unlearn(txn, old);
        habit_learn(txn, party);
    }
    txn_put(txn, &party_table, party);
    night_watch(txn, party);
    List kept = floor_tables_of(txn, party->row.id);
    if (party->size > old->size && kept.count && party->size > floor_capacity(kept))
        paging_displace(txn, party->row.id);
    paging_offer_later(txn);
    return standing_of(txn, party);
}

static const char *describe_edit(Txn *txn, const void *args)
{
    return step_describe(txn, "Editing", ((const Row *)args)->id);
}

const MutationType party_edit = {
    STEP_ROUTE("party.edit", "PATCH", ""),
    .action.roles = ROLES_HOSTS,
    .action.args = &edit_shape,
    .action.result = &standing_outline_shape,
    .action.run = edit,
    .offline = CLASS_QUEUED,
    .describe = describe_edit,
};

static const Field place_fields[] = {
    STEP_PARTY(PlaceArgs),
    FIELD(PlaceArgs, position, INT, .min = 1, .max = FLOOR_MAX_QUEUE),
};
static const Shape place_shape = SHAPE(PlaceArgs, place_fields);

static const void *place(Txn *txn, const void *given)
{
    const PlaceArgs *args = given;
    const Party *old = txn_need(txn, &party_table, args->party);
    if (!old || !party_is_queued(old))
        return old ? step_refuse_party(txn, old) : NULL;
    const Floor *floor = floor_get(txn);
    guint from = floor_place(floor, old), last = floor->queue->len - 1;
    if (from == floor->queue->len)
        return NULL; /* the store has failed */
    guint to = args->position == INT_NONE ? MAX(from, 1) - 1 : MIN((guint)args->position - 1, last);
    if (to == from)
        return standing_of(txn, old);
    Party *party = txn_edit(txn, &party_table, old);
    party->rank = to == last ? FLOOR_PARTY(floor, last)->rank + 1
                             : step_rank_before(txn, to > from ? to + 1 : to);
    txn_put(txn, &party_table, party);
    paging_offer_later(txn);
    return standing_of(txn, party);
}

STEP_MUTATION(party_place, PlaceArgs, "Changing the place of",
              STEP_ROUTE("party.place", "POST", "/place"), .action.args = &place_shape,
              .action.run = place);
