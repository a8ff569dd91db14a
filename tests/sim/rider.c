#include "tests/sim/rider.h"

#include "tests/sim/sim.h"

/* Under an id that follows from the seed. False when the server died of it. */
static bool run_call(const Call *call)
{
    Mutation *mutation = call->mutations->pdata[0];
    node_enter(&sim.server);
    mutation->id = store_new_id(rig.server);
    rig_run(mutation);
    return node_leave(&sim.server);
}

static Time due_at(List messages)
{
    return ((const Message *)messages.items[0])->due_at;
}

static void plan(const Riders *riders, Rider *rider)
{
    node_enter(&sim.server);
    Txn *txn = rig_begin(ACTOR_OWNER);
    List pending = delivery_pending(txn, riders->channel, 2);
    List later = delivery_pending_later(txn, riders->channel, 2);
    if (later.count && (!pending.count || due_at(later) < due_at(pending)))
        pending = later;
    *rider = (Rider){0};
    if (pending.count)
        rider->trip = trip_plan(rig.server, pending.items[sim_roll((int)pending.count)],
                                riders->provider, &CAPS_DEFAULT, SECONDS(10));
    bool sound = store_end(rig.server, NULL);
    if (!node_leave(&sim.server) || !sound)
        g_clear_pointer(&rider->trip.call, call_free);
}

/* Whether there is a report to make. */
static bool claim(const Riders *riders, Rider *rider)
{
    Post post;
    if (!run_call(rider->trip.call))
        return false;
    TripStep step = trip_claimed(&rider->trip, sim.now + sim.server.skew, &post);
    if (step == TRIP_POSTS)
        trip_answered(&rider->trip, riders->ask(&rider->trip.job, post));
    return step != TRIP_OVER;
}

void riders_move(Riders *riders)
{
    Rider *rider = &riders->each[sim_roll(RIDER_COUNT)];
    if (!rider->trip.call) {
        plan(riders, rider);
    } else if (!rider->claimed && claim(riders, rider)) {
        rider->claimed = true;
    } else {
        if (rider->claimed && sim_roll(5))
            run_call(rider->trip.call);
        g_clear_pointer(&rider->trip.call, call_free);
    }
}

void riders_stop(Riders *riders)
{
    for (int i = 0; i < RIDER_COUNT; i++)
        g_clear_pointer(&riders->each[i].trip.call, call_free);
}

void riders_open(Riders *riders, Channel channel, const Provider *provider, RiderAsk *ask)
{
    riders_stop(riders);
    *riders = (Riders){.channel = channel, .provider = provider, .ask = ask};
}
