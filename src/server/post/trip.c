#include "server/post/trip.h"

#include "model/json.h"
#include "providers/phone.h"
#include "server/meter.h"
#include "site/replies.h"
#include "site/site.h"

#include <string.h>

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

static bool is_open_country(const Caps *caps, const char *home, const char *number)
{
    g_autofree char *country = phone_country(number);
    const char *const *others = caps->guest_countries;
    return (country && g_strcmp0(country, home) == 0) ||
           (others &&
            (g_strv_contains(others, "*") || (country && g_strv_contains(others, country))));
}

/* Like those below, it returns the obstacle. */
static const char *vet_history(Trip *trip, Txn *txn, const Message *due, const Caps *caps,
                               const char *recipient)
{
    Id address = replies_address(txn_key(txn), recipient);
    List history = replies_history(txn_visit(txn, ""), address);
    trip->job.others = provider_ids(history, trip->call->pool);
    const char *obstacle =
        replies_opted_out(history) ? DELIVERY_OPTED_OUT : caps_obstacle(txn, caps, due, history);
    trip->address = obstacle ? ID_NONE : address;
    return obstacle;
}

static const char *vet_text(Trip *trip, Txn *txn, const Message *due, const Caps *caps)
{
    const Site *site = site_get(txn);
    const char *home = site && site->country ? site->country : trip->provider->country;
    const char *number = pool_adopt(trip->call->pool, phone_e164(due->recipient, home));
    if (!number)
        return due->channel == CHANNEL_SMS || due->unvouched ? "The phone number is not valid"
                                                             : NULL;
    trip->job.to = number;
    if (phone_is_premium(number))
        return "Held back: a premium-rate number";
    if (due->unvouched && !is_open_country(caps, home, number))
        return home ? "Held back: a foreign number that the guest typed"
                    : "Held back: the site has no country";
    return vet_history(trip, txn, due, caps, number);
}

/* Case, dots and a "+tag" often lead to one mailbox. */
static const char *mailbox_of(const char *address, Pool *pool)
{
    GString *mailbox = g_string_new_len(address, (gssize)strcspn(address, "+@"));
    g_string_replace(mailbox, ".", "", 0);
    g_string_ascii_down(g_string_append(mailbox, strchr(address, '@')));
    return pool_adopt(pool, g_string_free(mailbox, FALSE));
}

static const char *vet(Trip *trip, Txn *txn, const Message *due, const Caps *caps)
{
    Pool *pool = trip->call->pool;
    if (due->channel == CHANNEL_MAIL)
        return vet_history(trip, txn, due, caps, mailbox_of(due->recipient, pool));
    if (due->channel != CHANNEL_PUSH)
        return due->to_phone ? vet_text(trip, txn, due, caps) : NULL;
    const Subscription *subscription = subscription_find(txn, due->subscriber, due->recipient);
    if (!subscription)
        return DELIVERY_UNSUBSCRIBED;
    trip->job.subscription = shape_copy(&subscription_shape, subscription, pool);
    return NULL;
}

Trip trip_plan(Store *store, const Message *due, const Provider *provider, const Caps *caps,
               Time timeout)
{
    Trip trip = {.call = call_new(), .provider = provider, .job.timeout = timeout};
    Pool *pool = trip.call->pool;
    Txn *txn = store_txn(store, due->row.site);
    const Site *site = due->channel == CHANNEL_MAIL ? site_get(txn) : NULL;
    trip.job.site = pool_text(pool, due->row.site);
    trip.job.site_name = site ? pool_text(pool, site->name) : trip.job.site;
    trip.job.to = pool_text(pool, due->recipient);
    trip.obstacle = due->recipient ? vet(&trip, txn, due, caps) : NULL;
    ClaimArgs claim = {due->row.id, timeout * 3 / 2, trip.address};
    call_set_own(trip.call, trip.job.site, &message_claim, &claim);
    return trip;
}

static void set_report(Trip *trip, Report report)
{
    meter_provider_call(trip->job.message->channel, report.trouble);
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
    *post = trip->obstacle && delivery_is_attempt(message)
                ? (Post){.obstacle = trip->obstacle}
                : trip->provider->request(trip->provider, &trip->job, pool);
    if (post->obstacle) {
        report(trip, (OutcomeArgs){.kind = OUTCOME_FAILED, .trouble = post->obstacle});
        return TRIP_REPORTS;
    }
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
