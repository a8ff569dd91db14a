#include "waitlist/paging.h"

#include "site/inbox.h"
#include "waitlist/seating.h"
#include "waitlist/settings.h"
#include "waitlist/stand.h"
#include "waitlist/step.h"
#include "waitlist/texts.h"

static const Time grace = MINUTES(1), message_check = SECONDS(2), roll_call = MINUTES(1);

/* The guest gets the full time from when the latest page really went out. */
static Time next_due(Txn *txn, const Party *party, Time sent_at)
{
    const WaitlistSettings *settings = settings_get(txn);
    if (party->pages < 2)
        return sent_at + SECONDS(settings->repage_seconds);
    return MAX(party->paged_at + SECONDS(settings->no_show_seconds),
               sent_at + SECONDS(settings->no_show_seconds - settings->repage_seconds));
}

void paging_start_timer(Txn *txn, Party *party)
{
    const Message *page = outbox_furthest(txn, party->message);
    bool runs = !party->coming && (outbox_was_sent(page) || outbox_is_on_its_way(page));
    party->due_at = party->wake_at = runs ? next_due(txn, party, txn_now(txn)) : 0;
}

void paging_page(Txn *txn, const Party *old, List tables, bool automatic)
{
    step_turn_tables(txn, floor_tables_of(txn, old->row.id), DINING_FREE, ID_NONE);
    step_turn_tables(txn, tables, DINING_FREE, old->row.id);
    bool is_new = old->state == PARTY_WAITING;
    Party *party =
        is_new ? step_take(txn, old, STEP_PAGE, PARTY_PAGED) : txn_edit(txn, &party_table, old);
    party->table_names = floor_names(txn, tables);
    if (is_new) {
        party->automatic = automatic;
        party->paged_at = party->stepped_at;
        party->pages = 1;
        texts_send(txn, party, TEXT_PAGED);
        paging_start_timer(txn, party);
    }
    txn_put(txn, &party_table, party);
}

void paging_page_again(Txn *txn, const Party *old)
{
    bool was_told = old->pages > 1 || outbox_was_sent(outbox_furthest(txn, old->message));
    Party *party = txn_edit(txn, &party_table, old);
    party->pages += was_told;
    party->coming = false;
    texts_send(txn, party, was_told ? TEXT_PAGED_AGAIN : TEXT_PAGED);
    paging_start_timer(txn, party);
    txn_put(txn, &party_table, party);
}

static void set_timer(Txn *txn, const Party *old, Time due_at, Time wake_at)
{
    Party *party = txn_edit(txn, &party_table, old);
    party->due_at = due_at;
    party->wake_at = wake_at;
    txn_put(txn, &party_table, party);
}

static void act_on_offers(Txn *txn, bool at_once)
{
    List offers = seating_offers(txn);
    bool automatic = offers.count && settings_get(txn)->paging == PAGING_AUTOMATIC;
    for (size_t i = 0; i < offers.count; i++) {
        const Offer *offer = offers.items[i];
        if (!offer->ready)
            continue;
        if (offer->party->state == PARTY_PAGED || (automatic && at_once))
            paging_page(txn, offer->party, offer->tables, true);
        else if (automatic && !offer->party->due_at)
            set_timer(txn, offer->party, txn_now(txn) + grace, txn_now(txn) + grace);
    }
}

void paging_offer(Txn *txn)
{
    act_on_offers(txn, true);
}

void paging_offer_later(Txn *txn)
{
    act_on_offers(txn, false);
}

void paging_withdraw(Txn *txn, const Party *old)
{
    step_turn_tables(txn, floor_tables_of(txn, old->row.id), DINING_FREE, ID_NONE);
    const Message *page = outbox_furthest(txn, old->message);
    bool may_know =
        old->pages > 1 || outbox_was_sent(page) || (page && page->state == MESSAGE_SENDING);
    Party *party = step_restore(txn, old);
    if (may_know)
        texts_send(txn, party, TEXT_WITHDRAWN);
    else
        outbox_drop(txn, party->message);
    txn_put(txn, &party_table, party);
}

void paging_displace(Txn *txn, Id id)
{
    const Party *old = id_is_none(id) ? NULL : txn_get(txn, &party_table, id);
    if (!old || old->state != PARTY_PAGED)
        return;
    const char *lost = old->table_names;
    paging_page(txn, old, (List){0}, true);
    const Party *party = txn_get(txn, &party_table, id);
    List tables = seating_suggestion(txn, party);
    if (tables.count) {
        paging_page(txn, party, tables, true);
        return;
    }
    Actor actor = *txn_actor(txn);
    if (!party->automatic && !id_equal(party->stepped_by, actor.id) &&
        txn_get(txn, &terminal_table, party->stepped_by))
        inbox_tell(
            txn, party->stepped_by,
            "Paging %s was overruled: the party lost table %s through %s, and is waiting again.",
            party->name, lost,
            actor.is_terminal ? terminal_name(txn, actor.id) : "a call to the API");
    paging_withdraw(txn, party);
}

/* When a paged party's timer is really due, or 0 if its page was not sent. */
static Time due_by_message(Txn *txn, const Party *party)
{
    const Message *page = outbox_furthest(txn, party->message);
    if (outbox_is_on_its_way(page))
        return txn_now(txn) + message_check;
    return outbox_was_sent(page) ? MAX(party->due_at, next_due(txn, party, page->sent_at)) : 0;
}

static void act(Txn *txn, const Party *old)
{
    if (old->state == PARTY_WAITING) {
        set_timer(txn, old, 0, 0);
    } else if (old->pages < 2) {
        paging_page_again(txn, old);
        return;
    } else {
        Party *party = step_take(txn, old, STEP_NO_SHOW, PARTY_NO_SHOW);
        party->automatic = true;
        step_end(txn, party);
    }
    paging_offer(txn);
}

Time paging_roll_called_at(const Party *party)
{
    return party->wake_at > party->due_at ? party->wake_at - roll_call : 0;
}

static void run_timer(Txn *txn, const Party *party)
{
    Time now = txn_now(txn);
    if (!party->due_at || party->due_at > now)
        return;
    Time due = party->state == PARTY_PAGED ? due_by_message(txn, party) : party->due_at;
    bool is_calling = party->wake_at > now && due == party->due_at;
    if (!due || due > now)
        set_timer(txn, party, due, due);
    else if (!stand_missing(txn, is_calling ? paging_roll_called_at(party) : now))
        act(txn, party);
    else if (!is_calling)
        set_timer(txn, party, due, now + roll_call);
}

void paging_run_timers(Txn *txn)
{
    List parties = floor_live_parties(txn);
    for (size_t i = 0; i < parties.count; i++)
        run_timer(txn, txn_get(txn, &party_table, ((const Row *)parties.items[i])->id));
}

static const void *fire(Txn *txn, const void *args)
{
    const Party *party = txn_need(txn, &party_table, ((const ById *)args)->id);
    if (party)
        run_timer(txn, party);
    return party;
}

const MutationType paging_timer = {
    .action = {.name = "party.timer", .args = &shape_by_id, .result = &shape_empty, .run = fire}};
