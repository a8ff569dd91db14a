#include "server/post/callback.h"

#include "providers/twilio_callback.h"
#include "site/replies.h"
#include "site/site.h"
#include "sync/receipt.h"
#include "sync/registry.h"

#include <string.h>

/* TwiML that asks for nothing. */
static const Verdict noted = {200, "<Response/>"};

static const Verdict received = {200, "{}"};

static bool is_stripes(const Call *call)
{
    return g_str_equal(call->route.value, STRIPE_EVENTS_PATH);
}

const char *callback_signature_header(const Call *call)
{
    return is_stripes(call) ? "Stripe-Signature" : "X-Twilio-Signature";
}

const char *callback_media_type(const Call *call)
{
    return is_stripes(call) ? "application/json" : "text/xml";
}

static void read_status(Call *call, OutcomeArgs outcome)
{
    g_auto(GStrv) parts = g_strsplit(call->route.value + strlen(TWILIO_STATUS_PATH), "/", 0);
    if (g_strv_length(parts) == 3 && site_is_slug(parts[0]) && id_parse(parts[1], &outcome.id) &&
        id_parse(parts[2], &outcome.claim))
        call_set_own(call, parts[0], &message_report, &outcome);
    else
        call->verdict = route_no_such_path(call->pool);
}

/* By the time that a text is repeated, another site may have written to its sender. */
static bool was_heard(Store *store, List history, Id receipt)
{
    for (size_t i = 0; i < history.count; i++)
        if (txn_get(store_txn(store, ((const Row *)history.items[i])->site), &receipt_table,
                    receipt))
            return true;
    return false;
}

static void read_inbound(Call *call, Store *store, Inbound inbound)
{
    Txn *txn = store_txn(store, "");
    List history = replies_history(txn, replies_address(txn_key(txn), inbound.from));
    const Message *answered = replies_answered(history);
    Id receipt = id_of_text(id_of_text(ID_NONE, TWILIO_INBOUND_PATH), inbound.sid);
    if (!answered || was_heard(store, history, receipt)) {
        call->verdict = noted;
        return;
    }
    HearArgs args = {
        .id = answered->row.id,
        .text = inbound.text,
        .consent = inbound.consent,
        .reply_to = answered->reply_to ? registry_mutation(answered->reply_to) : NULL,
    };
    Mutation *mutation = call_set_own(call, answered->row.site, &message_hear, &args);
    mutation->receipt = receipt;
    engine_digest(mutation);
}

/* An event only hastens the card's next call, so repeats and their order do not matter. */
static void read_stripe(Call *call, const Store *store, const Stripe *stripe)
{
    const char *site = NULL;
    ById card;
    if (!stripe)
        call->verdict = route_no_such_path(call->pool);
    else if (!stripe_read_event(stripe, call->token,
                                (Bytes){(const uint8_t *)call->body, call->size}, store_now(store),
                                &site, &card.id, call->pool))
        call->verdict = verdict_refuse(call->pool, &reason_forbidden,
                                       "Stripe-Signature is not right, or is too old.");
    else if (site)
        call_set_own(call, site, &card_hasten, &card);
    else
        call->verdict = received;
}

static void read_twilio(Call *call, Store *store, const Twilio *twilio)
{
    const char *path = call->route.value;
    bool is_inbound = g_str_equal(path, TWILIO_INBOUND_PATH);
    if (!twilio || !twilio->public_url ||
        !(is_inbound || g_str_has_prefix(path, TWILIO_STATUS_PATH))) {
        call->verdict = route_no_such_path(call->pool);
        return;
    }
    const char *target = call->query ? pool_printf(call->pool, "%s?%s", path, call->query) : path;
    g_autoptr(GHashTable) fields = twilio_read_callback(
        twilio, target, call->token, (Bytes){(const uint8_t *)call->body, call->size});
    if (!fields)
        call->verdict = verdict_refuse(call->pool, &reason_forbidden,
                                       "X-Twilio-Signature is not right for the public URL.");
    else if (is_inbound)
        read_inbound(call, store, twilio_callback_inbound(fields, call->pool));
    else
        read_status(call, twilio_callback_outcome(twilio, fields, call->pool));
}

void callback_read(Call *call, Store *store, const Carriers *carriers)
{
    if (is_stripes(call))
        read_stripe(call, store, carriers->stripe);
    else
        read_twilio(call, store, carriers->twilio);
}

Verdict callback_verdict(const Call *call)
{
    Verdict verdict = call_verdict(call);
    if (verdict.status == reason_unavailable.status)
        return verdict;
    return is_stripes(call) ? received : noted;
}
