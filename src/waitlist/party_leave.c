/* How a party comes off the list unseated, and what guests answer. */
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/standing.h"
#include "waitlist/step.h"

static const void *take_off(Txn *txn, const Party *old, Step step, bool automatic)
{
    PartyState state = step == STEP_LEAVE ? PARTY_LEFT : PARTY_NO_SHOW;
    if (old && old->automatic && old->state == state)
        return standing_of(txn, old);
    if (!old || !party_is_queued(old))
        return old ? step_refuse_party(txn, old) : NULL;
    Party *party = step_take(txn, old, step, state);
    party->automatic = automatic;
    step_end(txn, party);
    if (old->table_names)
        paging_offer(txn);
    else
        paging_offer_later(txn);
    return standing_of(txn, party);
}

static const void *leave(Txn *txn, const void *args)
{
    return take_off(txn, txn_need(txn, &party_table, ((const PartyArgs *)args)->party), STEP_LEAVE,
                    false);
}

STEP_MUTATION(party_leave, PartyArgs, "Removing", STEP_ROUTE("party.leave", "DELETE", ""),
              .action.args = &party_args_shape, .action.run = leave);

static const void *no_show(Txn *txn, const void *args)
{
    return take_off(txn, txn_need(txn, &party_table, ((const PartyArgs *)args)->party),
                    STEP_NO_SHOW, false);
}

STEP_MUTATION(party_no_show, PartyArgs, "The no-show of",
              STEP_ROUTE("party.no-show", "POST", "/no-show"), .action.args = &party_args_shape,
              .action.run = no_show);

static void return_at_head(Txn *txn, const Party *old, bool automatic)
{
    Party *party = step_restore(txn, old);
    party->automatic = automatic;
    if (floor_get(txn)->queue->len)
        party->rank = step_rank_before(txn, 0);
    txn_put(txn, &party_table, party);
    paging_offer(txn);
}

const void *party_hear(Txn *txn, const Party *old, GuestReply answer, bool automatic)
{
    if (answer == REPLY_LEAVING)
        return party_is_queued(old) ? take_off(txn, old, STEP_LEAVE, automatic)
                                    : standing_of(txn, old);
    if (old->state == PARTY_NO_SHOW && txn_made_at(txn) < night_expiry(txn, old)) {
        return_at_head(txn, old, automatic);
    } else if (old->state == PARTY_PAGED) {
        Party *party = txn_edit(txn, &party_table, old);
        party->coming = true;
        party->due_at = party->wake_at = 0;
        outbox_drop(txn, party->message);
        txn_put(txn, &party_table, party);
    }
    return standing_of(txn, old);
}

static const Field answer_fields[] = {
    STEP_PARTY(AnswerArgs),
    PARTY_ANSWER,
};
static const Shape answer_shape = SHAPE(AnswerArgs, answer_fields);

static const void *answer(Txn *txn, const void *given)
{
    const AnswerArgs *args = given;
    const Party *party = txn_need(txn, &party_table, args->party);
    return party ? party_hear(txn, party, args->answer, false) : NULL;
}

STEP_MUTATION(party_answer, AnswerArgs, "The answer from",
              STEP_ROUTE("party.answer", "POST", "/answer"), .action.args = &answer_shape,
              .action.run = answer);

/* The digit of "1", " 2." or "1!", and otherwise 0: "2 minutes away" is no decline. */
static int digit_of(const char *text)
{
    int digit = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_isalnum(character))
            continue;
        if (digit)
            return 0;
        digit = g_unichar_isdigit(character) ? g_unichar_digit_value(character) + 1 : -1;
    }
    return MAX(digit - 1, 0);
}

static const void *reply(Txn *txn, const void *given)
{
    const ReplyArgs *args = given;
    const Party *old = txn_need(txn, &party_table, args->subject);
    if (!old)
        return NULL;
    int digit = digit_of(args->text);
    if (digit == 1 || digit == 2)
        return party_hear(txn, old, digit == 1 ? REPLY_COMING : REPLY_LEAVING, true);
    Party *party = txn_edit(txn, &party_table, old);
    party->said = args->text;
    /* They have answered, if not in a way that we can read, so it is for the host to judge. */
    if (party->state == PARTY_PAGED)
        party->due_at = party->wake_at = 0;
    night_watch(txn, party);
    return txn_put(txn, &party_table, party);
}

const MutationType party_reply = {
    .action = {
        .name = "party.reply", .args = &reply_args_shape, .result = &shape_empty, .run = reply}};
