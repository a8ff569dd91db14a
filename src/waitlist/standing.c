#include "waitlist/standing.h"

#include "model/page.h"
#include "site/site.h"
#include "waitlist/hours.h"
#include "waitlist/night.h"
#include "waitlist/party.h"
#include "waitlist/settings.h"

const char *const problem_names[] = {"", "no_table_fits", "after_closing", NULL};

static const Field outline_fields[] = {
    STANDING_WAIT_FIELDS,
    FIELD(Standing, table, ID),
    FIELD(Standing, message_state, TEXT),
    FIELD(Standing, message_trouble, TEXT),
    FIELD(Standing, call_aloud, BOOL),
};
const Shape standing_outline_shape = SHAPE(Standing, outline_fields, .base = &party_outline_shape);

static const Field private_fields[] = {PARTY_PHONE(Party), FIELD(Party, said, TEXT)};
const Shape standing_shape = SHAPE(Standing, private_fields, .base = &standing_outline_shape);

static Standing *make(Txn *txn, const Party *party)
{
    const Message *message = outbox_get(txn, party->message);
    List tables =
        party->table_names && !party->ended_at ? floor_tables_of(txn, party->row.id) : (List){0};
    const Message *best = outbox_furthest(txn, party->message);
    bool is_told = outbox_was_sent(best) || (outbox_is_on_its_way(best) && !best->trouble);
    Standing *standing = TXN_NEW(txn, Standing);
    *standing = (Standing){
        .party = *party,
        .position = INT_NONE,
        .estimate = ESTIMATE_NONE,
        .table = tables.count ? ((const Row *)tables.items[0])->id : ID_NONE,
        .message_state = message ? message_state_names[message->state] : NULL,
        .message_trouble = message ? message->trouble : NULL,
        .call_aloud = party->state == PARTY_PAGED && !party->coming && !is_told,
    };
    return standing;
}

static Time closing_time(Txn *txn)
{
    const char *hours = settings_get(txn)->hours;
    return hours ? hours_closing(hours, txn_now(txn), site_zone(txn)) : TIME_MAX;
}

static const Standing *make_queued(Txn *txn, const Party *party, guint place, Estimate estimate,
                                   Time closing)
{
    Standing *standing = make(txn, party);
    standing->position = place + 1;
    standing->estimate = estimate;
    if (estimate.minutes == INT_NONE)
        standing->problem = PROBLEM_NO_TABLE;
    else if (closing && txn_now(txn) + MINUTES(estimate.minutes) >= closing)
        standing->problem = PROBLEM_AFTER_CLOSING;
    return standing;
}

const Standing *standing_estimated(Txn *txn, Id id, Estimate estimate)
{
    const Party *party = txn_need(txn, &party_table, id);
    return party ? make_queued(txn, party, floor_place(floor_get(txn), party), estimate,
                               closing_time(txn))
                 : NULL;
}

const Standing *standing_of(Txn *txn, const Party *party)
{
    party = party ? txn_need(txn, &party_table, party->row.id) : NULL;
    if (party && party_is_queued(party))
        return standing_estimated(txn, party->row.id, estimate_party(txn, party));
    return party ? make(txn, party) : NULL;
}

List standing_of_queue(Txn *txn)
{
    const Floor *floor = floor_get(txn);
    const Estimate *estimates = estimate_queue(txn, floor->queue->len);
    Time closing = closing_time(txn);
    List queue = {POOL_NEW(txn_pool(txn), const void *, floor->queue->len), floor->queue->len};
    bool has_scanned = false;
    for (guint i = 0; i < queue.count; i++) {
        const Party *party = FLOOR_PARTY(floor, i);
        bool is_sketch = party->row.version == ROW_SKETCH;
        /* One scan brings them all into the Txn. */
        if (is_sketch && !has_scanned)
            has_scanned = floor_live_parties(txn).count;
        queue.items[i] =
            make_queued(txn, is_sketch ? floor_whole(txn, party) : party, i, estimates[i], closing);
    }
    return queue;
}

static const void *get(Txn *txn, const void *args)
{
    return standing_of(txn, txn_need(txn, &party_table, ((const PartyArgs *)args)->party));
}

const Action party_query = {.name = "party",
                            .method = "GET",
                            .route = "/waitlist/{party}",
                            .roles = ROLES_HOSTS,
                            .args = &party_args_shape,
                            .result = &standing_shape,
                            .run = get};

typedef struct {
    PageArgs page;
    int state; /* one more than the PartyState, or 0 for all */
} ListArgs;

static const Field list_fields[] = {
    FIELD(ListArgs, state, ENUM, .names = (const char *const[]){"", PARTY_STATE_NAMES})};
static const Shape list_shape = SHAPE(ListArgs, list_fields, .base = &page_args_shape);

/* The queue in its order, and then the rest by when they joined. */
static Place listed_at(const void *item)
{
    const Party *party = item;
    return (Place){party_is_queued(party) ? party->rank : INT64_MAX / 2 + party->joined_at,
                   party->row.id};
}

static int compare_listed(const void *a, const void *b)
{
    return table_compare(listed_at(*(const void *const *)a), listed_at(*(const void *const *)b));
}

static const void *list(Txn *txn, const void *given)
{
    const ListArgs *args = given;
    List live = floor_live_parties(txn),
         ended = night_ended(txn, night_start(txn, txn_now(txn), 0));
    GPtrArray *wanted = g_ptr_array_new();
    for (size_t i = 0; i < live.count + ended.count; i++) {
        const Party *party = i < live.count ? live.items[i] : ended.items[i - live.count];
        if (!args->state || (int)party->state == args->state - 1)
            g_ptr_array_add(wanted, (void *)party);
    }
    g_ptr_array_sort(wanted, compare_listed);
    Page *page = page_list(txn, shape_list(wanted, txn_pool(txn)), listed_at, &args->page);
    List queue = page ? standing_of_queue(txn) : (List){0};
    for (size_t i = 0; page && i < page->items.count; i++) {
        const Party *party = page->items.items[i];
        page->items.items[i] = party_is_queued(party)
                                   ? queue.items[floor_place(floor_get(txn), party)]
                                   : make(txn, party);
    }
    return page;
}

PAGE_SHAPE(page_shape, standing_shape);

const Action parties_query = {.name = "waitlist",
                              .method = "GET",
                              .route = "/waitlist",
                              .roles = ROLES_HOSTS,
                              .args = &list_shape,
                              .result = &page_shape,
                              .run = list};
