#include "server/trip.h"

#include "model/json.h"
#include "providers/phone.h"
#include "site/replies.h"
#include "site/site.h"

static const char *number_of(Store *store, const Message *due, const Provider *provider, Pool *pool)
{
    const Site *site = site_get(store_txn(store, due->row.site));
    const char *country = site && site->country ? site->country : provider->country;
    return pool_adopt(pool, phone_e164(due->recipient, country));
}

static List provider_ids(List history, Pool *pool)
{
    GPtrArray *ids = g_ptr_array_new();
    for (size_t i = 0; i < history.count; i++) {
        const Message *message = history.items[i];
        if (message->provider_id)
            g_ptr_array_add(ids, pool_text(pool, message->provider_id));
    }
    return shape_list(ids, pool);
}

/* Returns the address at which replies are to find the text; none if it is not to be sent. */
static Id vet_text(Trip *trip, Txn *txn, const char *number)
{
    if (!number) {
        trip->obstacle = "The phone number is not valid";
        return ID_NONE;
    }
    Id address = replies_address(txn_key(txn), number);
    List history = replies_history(txn, address);
    trip->job.others = provider_ids(history, trip->call->pool);
    trip->obstacle = replies_opted_out(history) ? DELIVERY_OPTED_OUT : NULL;
    return trip->obstacle ? ID_NONE : address;
}

Trip trip_plan(Store *store, const Message *due, const Provider *provider, Time timeout)
{
    Trip trip = {.call = call_new(), .provider = provider, .job.timeout = timeout};
    Pool *pool = trip.call->pool;
    const char *number =
        due->recipient && due->to_phone ? number_of(store, due, provider, pool) : NULL;
    trip.job.site = pool_text(pool, due->row.site);
    trip.job.to = number ? number : pool_text(pool, due->recipient);
    ClaimArgs claim = {.id = due->row.id, .lease = timeout * 3 / 2};
    if (due->recipient && due->channel == CHANNEL_SMS)
        claim.address = vet_text(&trip, store_txn(store, ""), number);
    call_set_own(trip.call, trip.job.site, &message_claim, &claim);
    return trip;
}

static void set_report(Trip *trip, Report report)
{
    if (report.trouble)
        g_message("message %s of %s: %s", id_text(trip->job.message->row.id).text, trip->job.site,
                  report.trouble);
    call_set_own(trip->call, trip->job.site, report.type, report.args);
}

static void report(Trip *trip, OutcomeArgs outcome)
{
    outcome.id = trip->job.message->row.id;
    outcome.claim = trip->job.message->claim;
    set_report(trip, (Report){&message_report, &outcome, outcome.trouble});
}

TripStep trip_claimed(Trip *trip, Time now, Post *post)
{
    Pool *pool = trip->call->pool;
    Verdict verdict = call_verdict(trip->call);
    const Message *message =
        verdict_is_accepted(verdict)
            ? json_read_text(&message_shape, verdict.body, JSON_LENIENT, pool, NULL)
            : NULL;
    if (!message || !message->due_at)
        return TRIP_OVER;
    trip->job.message = message;
    trip->job.now = now;
    if (trip->obstacle && delivery_is_attempt(message)) {
        report(trip, (OutcomeArgs){.kind = OUTCOME_FAILED, .trouble = trip->obstacle});
        return TRIP_REPORTS;
    }
    *post = trip->provider->request(trip->provider, &trip->job, pool);
    if (!post->url)
        trip_answered(trip, (Response){.body = ""});
    return post->url ? TRIP_POSTS : TRIP_REPORTS;
}

void trip_answered(Trip *trip, Response response)
{
    const Provider *provider = trip->provider;
    if (provider->report)
        set_report(trip, provider->report(provider, &trip->job, response, trip->call->pool));
    else
        report(trip, provider->outcome(provider, &trip->job, response, trip->call->pool));
}
