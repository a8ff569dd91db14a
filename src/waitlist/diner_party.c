/* A party, as the holder of its link sees it and answers for it. */
#include "site/site.h"
#include "site/subscription.h"
#include "waitlist/diner.h"
#include "waitlist/night.h"
#include "waitlist/paging.h"
#include "waitlist/party.h"
#include "waitlist/standing.h"

typedef struct {
    const char *site_name;
    PartyState state;
    bool may_return; /* a no-show, by saying that it is coming */

    /* Only while it is on the list. */
    const char *name, *wait;
    int64_t size, position, pages;
    bool after_closing, gets_texts, coming, was_told;
} MyParty;

static const Field my_fields[] = {
    FIELD(MyParty, site_name, TEXT),  FIELD(MyParty, state, ENUM, .names = party_state_names),
    FIELD(MyParty, may_return, BOOL), FIELD(MyParty, name, TEXT),
    FIELD(MyParty, size, INT),        FIELD(MyParty, position, INT),
    FIELD(MyParty, wait, TEXT),       FIELD(MyParty, after_closing, BOOL),
    FIELD(MyParty, gets_texts, BOOL), FIELD(MyParty, pages, INT),
    FIELD(MyParty, coming, BOOL),     FIELD(MyParty, was_told, BOOL),
};
static const Shape my_shape = SHAPE(MyParty, my_fields);

static const Party *own_party(Txn *txn)
{
    return txn_need(txn, &party_table, txn_actor(txn)->id);
}

static bool was_told(Txn *txn, const Party *party)
{
    return party->coming || outbox_was_sent(outbox_furthest(txn, party->message));
}

static bool gets_texts(Txn *txn, const Party *party)
{
    const Message *last = outbox_get(txn, party->message);
    return outbox_reaches(txn, party->phone, NULL) && !outbox_reaches(txn, NULL, party->pager) &&
           !(last && last->state == MESSAGE_FAILED);
}

static const MyParty *view_of(Txn *txn, const Standing *standing)
{
    if (!standing)
        return NULL;
    const Party *party = &standing->party;
    MyParty *mine = TXN_NEW(txn, MyParty);
    *mine = (MyParty){
        .site_name = site_get(txn)->name,
        .state = party->state,
        .may_return = party->state == PARTY_NO_SHOW && txn_now(txn) < night_expiry(txn, party),
        .size = INT_NONE,
        .position = standing->position,
        .pages = INT_NONE,
    };
    if (!party_is_queued(party))
        return mine;
    mine->name = party->name;
    mine->size = party->size;
    mine->wait = estimate_text(standing->estimate, txn_pool(txn));
    mine->after_closing = standing->problem == PROBLEM_AFTER_CLOSING;
    mine->gets_texts = gets_texts(txn, party);
    mine->pages = party->pages;
    mine->coming = party->coming;
    mine->was_told = party->state == PARTY_PAGED && was_told(txn, party);
    return mine;
}

static const void *get(Txn *txn, const void *args G_GNUC_UNUSED)
{
    return view_of(txn, standing_of(txn, own_party(txn)));
}

#define MY_PARTY(action_name, verb, path)                                                          \
    .name = action_name, .method = verb, .route = "/my/party" path, .roles = ROLE_SET(ROLE_DINER), \
    .result = &my_shape

const Action diner_party_query = {MY_PARTY("diner.party", "GET", ""), .args = &shape_empty,
                                  .server_only = true, .run = get};

static const Field answer_fields[] = {PARTY_ANSWER};
static const Shape answer_shape = SHAPE(AnswerArgs, answer_fields);

static const void *answer(Txn *txn, const void *args)
{
    const Party *party = own_party(txn);
    return party ? view_of(txn, party_hear(txn, party, ((const AnswerArgs *)args)->answer, true))
                 : NULL;
}

const MutationType diner_answer = {
    .action = {MY_PARTY("diner.answer", "POST", "/answer"), .args = &answer_shape, .run = answer}};

/* It goes on record as a message that was delivered, so the stand and the timers treat it as they
 * do a text. Each page has to be seen for itself. */
static const void *see(Txn *txn, const void *args)
{
    const Party *old = own_party(txn);
    if (old && old->state == PARTY_PAGED && !was_told(txn, old)) {
        const Message *last = outbox_get(txn, old->message);
        Message *seen = TXN_NEW(txn, Message);
        *seen = (Message){.row.id = txn_new_id(txn),
                          .channel = CHANNEL_PUSH,
                          .topic = "party.seen",
                          .subject = old->row.id,
                          .also = old->message,
                          .unvouched = last && last->unvouched,
                          .state = MESSAGE_DELIVERED,
                          .sent_at = txn_now(txn),
                          .stale_at = txn_now(txn),
                          .forget_at = txn_now(txn)};
        Party *party = txn_edit(txn, &party_table, old);
        party->message = outbox_put(txn, seen)->row.id;
        paging_start_timer(txn, party);
        txn_put(txn, &party_table, party);
    }
    return old ? get(txn, args) : NULL;
}

const MutationType diner_seen = {
    .action = {MY_PARTY("diner.seen", "POST", "/seen"), .args = &shape_empty, .run = see}};

static const void *subscribe(Txn *txn, const void *args)
{
    const Party *party = own_party(txn);
    if (party && !party_is_queued(party))
        return txn_refuse(txn, &reason_forbidden, "The party is no longer on the list.");
    return party ? subscription_add(txn, args) : NULL;
}

const MutationType diner_subscribe = {
    .action = {.name = "party.subscribe",
               .method = "POST",
               .route = "/my/party/push",
               .roles = ROLE_SET(ROLE_DINER),
               .args = &subscription_shape,
               .result = &shape_by_id,
               .run = subscribe},
};
