#include "base/text.h"
#include "model/brief.h"
#include "site/site.h"
#include "waitlist/claim.h"
#include "waitlist/hours.h"
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/settings.h"
#include "waitlist/standing.h"
#include "waitlist/step.h"
#include "waitlist/texts.h"

#include <inttypes.h>

/* Leaves room between parties that join in one millisecond. */
enum { RANKS_A_MILLISECOND = 1000, MAX_QUOTE = 1000000 };

const Reason reason_list_closed = {409, "list_closed", "The list takes no more parties now"};

static const Field join_fields[] = {
    FIELD(JoinArgs, id, ID, .names_row_of = &party_table),
    PARTY_DETAILS(JoinArgs, true),
    PARTY_PHONE(JoinArgs),
    FIELD(JoinArgs, quote_minutes, INT, .max = MAX_QUOTE),
    FIELD(JoinArgs, quote_low, INT, .max = MAX_QUOTE),
    FIELD(JoinArgs, quote_high, INT, .max = MAX_QUOTE),
    FIELD(JoinArgs, walk_in, BOOL),
    FIELD(JoinArgs, self_service, BOOL),
};
static const Shape join_shape = SHAPE(JoinArgs, join_fields, .base = &table_args_shape);

static bool is_kiosk(const Txn *txn)
{
    return txn_actor(txn)->role == ROLE_KIOSK;
}

const char *party_why_closed(Txn *txn)
{
    const WaitlistSettings *settings = settings_get(txn);
    if (settings->self_service == SELF_SERVICE_PAUSED)
        return "The list is paused. Please ask the host.";
    if (hours_closing(settings->hours, txn_made_at(txn), site_zone(txn)))
        return NULL;
    return pool_printf(txn_pool(txn), "The list is closed now. Its hours are %s.", settings->hours);
}

static bool may_join(Txn *txn, const JoinArgs *args)
{
    if (floor_get(txn)->queue->len >= FLOOR_MAX_QUEUE)
        return txn_refuse(txn, &reason_list_closed, "The list is full, with %d parties.",
                          FLOOR_MAX_QUEUE);
    if (is_kiosk(txn) &&
        (claim_names_any(&args->at) || args->walk_in || args->quote_minutes != INT_NONE))
        return txn_refuse(txn, &reason_forbidden, "Only a host can seat a party or set its quote.");
    const char *closed = args->self_service || is_kiosk(txn) ? party_why_closed(txn) : NULL;
    return !closed || txn_refuse(txn, &reason_list_closed, "%s", closed);
}

/* By when it joined, behind all others of that time. One that joins now is last even if the clock
 * has gone back. */
static int64_t rank_of_newcomer(Txn *txn)
{
    const Floor *floor = floor_get(txn);
    Party next = {.rank = (txn_made_at(txn) + 1) * RANKS_A_MILLISECOND};
    guint ahead = txn_made_at(txn) < txn_now(txn) ? floor_place(floor, &next) : floor->queue->len;
    int64_t rank = next.rank - RANKS_A_MILLISECOND;
    if (ahead)
        rank = MAX(rank, FLOOR_PARTY(floor, ahead - 1)->rank + 1);
    bool collides = ahead < floor->queue->len && rank >= FLOOR_PARTY(floor, ahead)->rank;
    return collides ? step_rank_before(txn, ahead) : rank;
}

static Party *make_party(Txn *txn, const JoinArgs *args)
{
    Party fresh = {
        .name = args->name,
        .size = args->size,
        .phone = text_or_null(args->phone),
        .pager = text_or_null(args->pager),
        .notes = text_or_null(args->notes),
        .wish = text_or_null(args->wish),
        .joined_at = txn_made_at(txn),
        .walk_in = args->walk_in || claim_names_any(&args->at),
        .quote_minutes = INT_NONE,
        .quote_low = INT_NONE,
        .quote_high = INT_NONE,
    };
    if (!txn_claim_id(txn, &party_table, args->id, &fresh.row.id))
        return NULL;
    fresh.rank = rank_of_newcomer(txn);
    return step_take(txn, &fresh, STEP_JOIN, PARTY_WAITING);
}

static void quote(Party *party, const JoinArgs *args, Estimate estimate)
{
    int64_t given = args->quote_minutes;
    if (given != INT_NONE)
        estimate =
            (Estimate){given, args->quote_low == INT_NONE ? given : MIN(args->quote_low, given),
                       MAX(args->quote_high, given)};
    party->quote_minutes = estimate.minutes;
    party->quote_low = estimate.low;
    party->quote_high = estimate.high;
}

static const void *join(Txn *txn, const void *given)
{
    const JoinArgs *args = given;
    night_sweep_if_due(txn);
    Party *party = may_join(txn, args) ? make_party(txn, args) : NULL;
    if (!party)
        return NULL;
    night_watch(txn, party);
    if (party->walk_in) {
        txn_put(txn, &party_table, party);
        if (claim_names_any(&args->at))
            return party_seat.action.run(txn, &(SeatArgs){args->at, party->row.id});
        paging_offer_later(txn);
        return standing_of(txn, party);
    }
    /* Beside a quote that is given, an estimate is only for the answer. */
    bool is_needless = txn_is_brief(txn) && args->quote_minutes != INT_NONE;
    Estimate estimate = is_needless ? ESTIMATE_NONE : estimate_party(txn, party);
    quote(party, args, estimate);
    if (party->phone)
        texts_send(txn, party, TEXT_JOINED);
    txn_put(txn, &party_table, party);
    paging_offer_later(txn);
    return standing_estimated(txn, party->row.id, estimate);
}

/* The quote that the guest heard is the one on record. A walk-in goes as a join and a seating, so
 * that the party is not lost if the server has given its table away. */
static bool prepare(Txn *txn, const void *given, bool online G_GNUC_UNUSED)
{
    if (is_kiosk(txn))
        return false;
    JoinArgs args = *(const JoinArgs *)given;
    SeatArgs seating = {args.at, id_is_none(args.id) ? txn_new_id(txn) : args.id};
    bool sits = claim_names_any(&args.at);
    Party party = {.row.id = seating.party, .name = args.name, .size = args.size};
    if (sits && !claim_settle(txn, &party, &seating.at))
        return false;
    args.id = seating.party;
    args.at = (TableArgs){0};
    args.walk_in |= sits;
    if (!args.walk_in && args.quote_minutes == INT_NONE && !night_has_leftovers(txn)) {
        Estimate estimate = estimate_newcomer(txn, args.size, text_or_null(args.wish));
        args.quote_minutes = MIN(estimate.minutes, MAX_QUOTE);
        args.quote_low = MIN(estimate.low, MAX_QUOTE);
        args.quote_high = MIN(estimate.high, MAX_QUOTE);
    }
    txn_then(txn, &party_join, &args);
    if (sits)
        txn_then(txn, &party_seat, &seating);
    return true;
}

static const char *describe(Txn *txn, const void *given)
{
    const JoinArgs *args = given;
    return pool_printf(txn_pool(txn), "Putting %s, a party of %" PRId64 ", on the list", args->name,
                       args->size);
}

const MutationType party_join = {
    .action = {.name = "party.join",
               .method = "POST",
               .route = "/waitlist",
               .roles = ROLES_HOSTS | ROLE_SET(ROLE_KIOSK),
               .args = &join_shape,
               .result = &standing_outline_shape,
               .run = join},
    .offline = CLASS_QUEUED,
    .creates = true,
    .prepare = prepare,
    .describe = describe,
};
