/* A text is sent at most once, and is called sent only when Twilio has it. The trips and the
 * provider are the real ones; couriers race, die and report late, and Twilio loses its answers. */
#include "providers/twilio.h"
#include "tests/sim/ledger.h"
#include "tests/sim/rider.h"
#include "tests/sim/sim.h"
#include "tests/support/rig_outbox.h"

#include <time.h>

enum { PHONES = 3 };

static struct {
    Riders riders;
    json_t *taken; /* Twilio's resources, by the id of the message */
} world;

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
    letter.contact = pool_printf(rig.pool, "040 123456%d", sim_roll(PHONES));
    node_enter(&sim.server);
    letter.stale_at = rig.now + SECONDS(sim_roll(600));
    rig_outbox_run(&type, &letter);
    node_leave(&sim.server);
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

static void open_part(void)
{
    rig.channels |= CHANNEL_SET(CHANNEL_SMS);
    node_restart(&sim.server, NULL);
    Twilio twilio = {.url = "", .account_sid = "", .auth_token = "", .from = "+358501112222"};
    riders_open(&world.riders, CHANNEL_SMS, &twilio_new(twilio, rig.pool)->provider, ask_twilio);
    world.taken = json_object();
    g_ptr_array_add(rig.json, world.taken);
}

static void ride(Node *till G_GNUC_UNUSED)
{
    riders_move(&world.riders);
}

static void heal(void)
{
    riders_stop(&world.riders);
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
