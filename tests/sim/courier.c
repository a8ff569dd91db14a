/* A text is sent at most once, and is called sent only when Twilio has it. The trips and the
 * provider are the real ones; couriers race, die and report late, and Twilio loses its answers. */
#include "providers/twilio.h"
#include "server/trip.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"
#include "tests/support/rig_outbox.h"

#include <time.h>

enum { PHONES = 3, COURIERS = 3 };

typedef struct {
    Trip trip; /* has no call while the courier is idle */
    bool claimed;
} Rider;

static struct {
    const Provider *provider;
    Rider riders[COURIERS];
    json_t *taken; /* Twilio's resources, by the id of the message */
} world;

static void open_part(void)
{
    rig.channels |= CHANNEL_SET(CHANNEL_SMS);
    node_restart(&sim.server, NULL);
    Twilio twilio = {.url = "", .account_sid = "", .auth_token = "", .from = "+358501112222"};
    for (int i = 0; i < COURIERS; i++)
        g_clear_pointer(&world.riders[i].trip.call, call_free);
    world.provider = &twilio_new(twilio, rig.pool)->provider;
    world.taken = json_object();
    g_ptr_array_add(rig.json, world.taken);
}

static const void *post_letter(Txn *txn, const void *letter)
{
    outbox_post(txn, letter);
    return letter;
}

static void post(Node *till G_GNUC_UNUSED)
{
    static const MutationType type = {
        .action = {
            .name = "sim.post", .args = &shape_empty, .result = &shape_empty, .run = post_letter}};
    Letter letter = {.topic = "sim.posted", .body = pool_printf(rig.pool, "Step %d", sim.step)};
    letter.phone = pool_printf(rig.pool, "040 123456%d", sim_roll(PHONES));
    node_enter(&sim.server);
    letter.stale_at = rig.now + SECONDS(sim_roll(600));
    rig_outbox_run(&type, &letter);
    node_leave(&sim.server);
}

/* Under an id that follows from the seed. False when the server died of it. */
static bool run_call(const Call *call)
{
    Mutation *mutation = call->mutations->pdata[0];
    node_enter(&sim.server);
    mutation->id = store_new_id(rig.server);
    rig_run(mutation);
    return node_leave(&sim.server);
}

static void plan(Rider *rider)
{
    node_enter(&sim.server);
    List pending = delivery_pending(rig_begin(ACTOR_OWNER), CHANNEL_SMS, 2);
    *rider = (Rider){0};
    if (pending.count)
        rider->trip = trip_plan(rig.server, pending.items[sim_roll((int)pending.count)],
                                world.provider, SECONDS(10));
    bool sound = store_end(rig.server, NULL);
    if (!node_leave(&sim.server) || !sound)
        g_clear_pointer(&rider->trip.call, call_free);
}

static json_t *take(const Job *job)
{
    IdText id = id_text(job->message->row.id);
    if (json_object_get(world.taken, id.text))
        sim.wrong = pool_printf(rig.pool, "\"a text is sent once\" fails for %s", id.text);
    if (job->now >= job->message->stale_at)
        sim.wrong = pool_printf(rig.pool, "\"no stale text is sent\" fails for %s", id.text);
    char date[40];
    strftime(date, sizeof date, "%a, %d %b %Y %T +0000",
             gmtime_r(&(time_t){job->now / SECONDS(1)}, &(struct tm){0}));
    json_t *resource = json_pack("{s:s,s:s,s:s,s:s,s:s,s:s}", "sid",
                                 pool_printf(rig.pool, "SM%032zx", json_object_size(world.taken)),
                                 "to", job->to, "body", job->message->body, "status", "queued",
                                 "direction", "outbound-api", "date_created", date);
    json_object_set_new(world.taken, id.text, resource);
    return json_incref(resource);
}

static json_t *list(const Job *job)
{
    json_t *found = json_array();
    for (void *at = json_object_iter(world.taken); at; at = json_object_iter_next(world.taken, at))
        if (g_str_equal(json_string_value(json_object_get(json_object_iter_value(at), "to")),
                        job->to))
            json_array_append(found, json_object_iter_value(at));
    return json_pack("{s:o}", "messages", found);
}

static Response ask_twilio(const Job *job, Post post)
{
    static const Response faults[] = {
        {.body = ""}, {.left = true, .body = ""}, {.left = true, .status = 429, .body = ""}};
    if (sim_roll(3) == 0)
        return faults[sim_roll(G_N_ELEMENTS(faults))];
    g_autoptr(json_t) answer = post.body ? take(job)
                               : job->message->state == MESSAGE_SENDING
                                   ? list(job)
                                   : json_pack("{s:s}", "status", "delivered");
    return (Response){.left = true,
                      .status = sim_roll(3) ? 200 : 500,
                      .body = pool_adopt(rig.pool, json_dumps(answer, 0))};
}

/* Whether there is a report to make. */
static bool claim(Rider *rider)
{
    Post post;
    if (!run_call(rider->trip.call))
        return false;
    TripStep step = trip_claimed(&rider->trip, sim.now + sim.server.skew, &post);
    if (step == TRIP_POSTS)
        trip_answered(&rider->trip, ask_twilio(&rider->trip.job, post));
    return step != TRIP_OVER;
}

static void ride(Node *till G_GNUC_UNUSED)
{
    Rider *rider = &world.riders[sim_roll(COURIERS)];
    if (!rider->trip.call) {
        plan(rider);
    } else if (!rider->claimed && claim(rider)) {
        rider->claimed = true;
    } else {
        if (rider->claimed && sim_roll(5))
            run_call(rider->trip.call);
        g_clear_pointer(&rider->trip.call, call_free);
    }
}

static void heal(void)
{
    for (int i = 0; i < COURIERS; i++)
        g_clear_pointer(&world.riders[i].trip.call, call_free);
    sim.now += MINUTES(15);
    machines_fire_deadlines(SIZE_MAX / 2);
}

/* Two texts of other parts may read the same, and so be taken for each other. */
static void audit(Node *till G_GNUC_UNUSED)
{
    const char *id = ledger_draw("SELECT id FROM messages WHERE topic = 'sim.posted'"
                                 " AND state IN ('sent', 'delivered')");
    if (id && !json_object_get(world.taken, id))
        sim.wrong = pool_printf(rig.pool, "\"Twilio has what is called sent\" fails for %s", id);
}

static const Move moves[] = {
    {.name = "post a text", .make = post, .weight = 5, .optional = true},
    {.name = "move a courier", .make = ride, .weight = 60, .optional = true},
    {.name = "audit a text", .make = audit, .weight = 5},
    {0},
};

static const Check checks[] = {
    {.claim = "every message settles",
     .sql = "SELECT id, state FROM messages"
            " WHERE topic = 'sim.posted' AND state IN ('queued', 'sending')"},
    {.claim = "a settled message keeps no recipient",
     .sql = "SELECT id, state FROM messages WHERE state NOT IN ('queued', 'sending')"
            " AND coalesce(recipient, body) IS NOT NULL",
     .throughout = true},
    {0},
};

const Part courier_part = {.venues = VENUE_RESTAURANT | VENUE_SALE,
                           .open = open_part,
                           .moves = moves,
                           .heal = heal,
                           .checks = checks};
