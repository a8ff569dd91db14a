/* What each role queues while the server is out of reach. */
#include "auction/bid.h"
#include "door/scan.h"
#include "sync/submit.h"
#include "terminal/identity.h"
#include "tests/screens/arena.h"
#include "tickets/order.h"
#include "waitlist/kiosk_join.h"
#include "waitlist/party.h"

typedef struct {
    const Arena *arena;
    Store *store;
    Txn *txn;
} Clerk;

static Id id_of(const char *text)
{
    Id id;
    g_assert_true(id_parse(text, &id));
    return id;
}

static void submit(Clerk clerk, const MutationType *type, const void *args)
{
    g_autoptr(Pool) pool = pool_new();
    Answer answer = submit_mutation(clerk.txn, (Submitter){.store = clerk.store}, type, args, pool);
    if (answer.kind != ANSWER_QUEUED)
        g_error("%s was not queued: %s", type->action.name, answer.verdict.body);
}

/* A small site's hall runs out, and so the fair takes the rest. */
static void sell(Clerk clerk, int n)
{
    bool is_seated = txn_actor(clerk.txn)->role == ROLE_BOX_OFFICE && n < 100 * clerk.arena->scale;
    submit(clerk, &order_sell,
           &(SellArgs){.wish = {.show = id_of(is_seated ? clerk.arena->final : clerk.arena->fair),
                                .quantity = 1},
                       .paying.tender = TENDER_CASH});
}

/* A small site's tickets run out, and then come again as if a supervisor let them in. */
static void scan(Clerk clerk, int n)
{
    const Arena *arena = clerk.arena;
    static Place last;
    last = n % (500 * arena->scale) ? last : (Place){0};
    List next =
        txn_list(clerk.txn, (Scan){&tickets_seated_of_show, id_of(arena->final), last, .limit = 1});
    const Ticket *ticket = next.items[0];
    last = table_place(&tickets_seated_of_show, ticket);
    submit(clerk, &ticket_scan,
           &(ScanArgs){ticket->code, {(const void *[]){arena->final}, 1}, n >= 500 * arena->scale});
}

static JoinArgs newcomer(Clerk clerk)
{
    return (JoinArgs){.id = store_new_id(clerk.store),
                      .name = "Passing",
                      .size = 2,
                      .quote_minutes = INT_NONE,
                      .quote_low = INT_NONE,
                      .quote_high = INT_NONE};
}

static void join_or_leave(Clerk clerk, int n)
{
    static JoinArgs party;
    if (n % 2) {
        submit(clerk, &party_leave, &(PartyArgs){party.id});
        return;
    }
    party = newcomer(clerk);
    submit(clerk, &party_join, &party);
}

static void bid(Clerk clerk, int n)
{
    const Arena *arena = clerk.arena;
    submit(clerk, &lot_bid,
           &(BidArgs){id_of(arena->lot), id_of(arena->bidder), (Money)arena->bids_made + n + 1});
}

static void join_later(Clerk clerk, int n G_GNUC_UNUSED)
{
    JoinArgs party = newcomer(clerk);
    submit(clerk, &kiosk_join_later, &party);
}

void arena_queue(const Arena *arena, Duty duty)
{
    static void (*const work[DUTIES])(Clerk clerk, int n) = {sell,          sell, scan,
                                                             join_or_leave, bid,  join_later};
    g_autoptr(GError) error = NULL;
    g_autoptr(Identity) identity = identity_load(arena->terminals[duty].folder, &error);
    Replica replica;
    g_assert_true(identity && identity_open_replica(identity, DB_OPEN_WRITER, &replica, &error));
    g_autoptr(Store) store = replica.store;
    Clerk clerk = {arena, store, replica_begin(&replica, DB_WRITE)};
    for (int n = 0; n < ARENA_QUEUED; n++)
        work[duty](clerk, n);
    g_assert_true(store_commit(store, &error));
}
