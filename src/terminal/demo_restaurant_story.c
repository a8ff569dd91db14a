#include "terminal/demo.h"
#include "terminal/errand.h"
#include "ui/paint/canvas.h"
#include "waitlist/party.h"
#include "waitlist/standing.h"

#include <inttypes.h>
#include <stdio.h>

enum { NAME_WIDTH = 12 };

typedef struct {
    const Identity *stand;
    Replica replica;
    Pool *pool;
    Id head; /* of the list, when it was last printed */
    GError **error;
} Story;

static const char *outlook(const Standing *standing, Pool *pool)
{
    const Party *party = &standing->party;
    if (party->state == PARTY_WAITING) {
        const char *wait = estimate_text(standing->estimate, pool);
        return wait ? pool_printf(pool, "%s to go", wait) : "no table fits";
    }
    return pool_printf(pool, "%s, table %s%s", party_state_names[party->state], party->table_names,
                       standing->call_aloud ? "; call the name aloud" : "");
}

static bool print_list(Story *story)
{
    Txn *txn = replica_begin(&story->replica, DB_READ);
    List queue = standing_of_queue(txn);
    for (size_t i = 0; i < queue.count; i++) {
        const Party *party = queue.items[i];
        story->head = i ? story->head : party->row.id;
        printf("  %zu. %s%*s party of %" PRId64 ", waited %2" PRId64 " min, %s\n", i + 1,
               party->name, NAME_WIDTH - canvas_text_width(party->name), "", party->size,
               (txn_now(txn) - party->joined_at) / MINUTES(1),
               outlook(queue.items[i], story->pool));
    }
    ReplicaStatus status = replica_status(txn);
    printf("  Queued changes: %" PRId64 ". Inbox: %" PRId64 ".\n", status.queued, status.inbox);
    return store_end(story->replica.store, story->error);
}

static bool act(Story *story, const MutationType *type, const void *args)
{
    const char *answer = errand_run(story->stand, type, args, story->pool, story->error);
    const Standing *standing = answer ? json_read_text(&standing_outline_shape, answer,
                                                       JSON_LENIENT, story->pool, story->error)
                                      : NULL;
    if (standing)
        printf("  %s: %s (pending).\n", standing->party.name, outlook(standing, story->pool));
    return standing;
}

bool demo_tell_restaurant(Demo *demo, const Identity *stand, GError **error)
{
    Story story = {.stand = stand, .pool = demo->pool, .error = error};
    if (!identity_open_replica(stand, DB_OPEN_READER, &story.replica, error))
        return false;
    g_autoptr(Store) store = story.replica.store;
    puts("A restaurant is in mid-service. It has no provider, so no texts are sent.");
    if (!print_list(&story))
        return false;
    cable_set_cut(demo->cable, true);
    puts("The link is cut. The host seats the first party and adds another.");
    JoinArgs join = {.name = "Adeyemi",
                     .size = 4,
                     .quote_minutes = INT_NONE,
                     .quote_low = INT_NONE,
                     .quote_high = INT_NONE};
    if (!act(&story, &party_seat, &(SeatArgs){.party = story.head}) ||
        !act(&story, &party_join, &join))
        return false;
    cable_set_cut(demo->cable, false);
    puts("The link is back, and the server has both.");
    return errand_sync(stand, error) && print_list(&story);
}
