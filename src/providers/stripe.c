#include "providers/stripe.h"

#include "model/json.h"

/* Stripe allows an endpoint 25 requests a second. */
static const Time call_gap = 50;

const StripeAccount *stripe_account(const Stripe *stripe, const char *site)
{
    const StripeAccount *fallback = NULL;
    for (size_t i = 0; i < stripe->accounts.count; i++) {
        const StripeAccount *account = stripe->accounts.items[i];
        if (g_strv_contains(account->sites, site))
            return account;
        fallback = g_strv_contains(account->sites, "*") ? account : fallback;
    }
    return fallback;
}

static const Card *card_of(const Job *job, Pool *pool)
{
    return json_read_text(&card_shape, job->message->body, JSON_LENIENT, pool, NULL);
}

static void add_metadata(GString *form, const char *name, const Job *job, const Card *card,
                         Pool *pool)
{
    form_add(form, pool_printf(pool, "%s[usher_site]", name), job->site);
    form_add(form, pool_printf(pool, "%s[usher_card]", name), id_text(card->row.id).text);
    form_add(form, pool_printf(pool, "%s[usher_order]", name), id_text(card->order_id).text);
}

static const char *units_of(const Card *card, Pool *pool)
{
    return pool_printf(pool, "%" G_GINT64_FORMAT, card_units(card->amount, card->currency));
}

static const char *create(GString *form, const Job *job, const Card *card, Pool *pool)
{
    g_autofree char *currency = g_ascii_strdown(card->currency, -1);
    add_metadata(form, "metadata", job, card, pool);
    if (card->kind == CARD_READER) {
        form_add(form, "amount", units_of(card, pool));
        form_add(form, "currency", currency);
        form_add(form, "description", card->title);
        form_add(form, "capture_method", "manual");
        form_add(form, "allowed_payment_method_types[0]", "card_present");
        return "payment_intents";
    }
    form_add(form, "mode", "payment");
    form_add(form, "line_items[0][quantity]", "1");
    form_add(form, "line_items[0][price_data][unit_amount]", units_of(card, pool));
    form_add(form, "line_items[0][price_data][currency]", currency);
    form_add(form, "line_items[0][price_data][product_data][name]", card->title);
    form_add(form, "allowed_payment_method_types[0]", "card");
    form_add(form, "payment_intent_data[capture_method]", "manual");
    add_metadata(form, "payment_intent_data[metadata]", job, card, pool);
    form_add(form, "success_url", card->success_url);
    if (card->cancel_url)
        form_add(form, "cancel_url", card->cancel_url);
    return "checkout/sessions";
}

/* Fills the form, and returns the path under /v1. */
static const char *compose(GString *form, const Job *job, const Card *card, CardCall step,
                           Pool *pool)
{
    switch (step) {
    case CALL_CREATE:
        return create(form, job, card, pool);
    case CALL_PRESENT:
        form_add(form, "payment_intent", card->intent);
        form_add(form, "process_config[skip_tipping]", "true");
        return pool_printf(pool, "terminal/readers/%s/process_payment_intent", card->reader);
    case CALL_WATCH:
        return card->session ? pool_printf(pool, "checkout/sessions/%s", card->session)
                             : pool_printf(pool, "terminal/readers/%s", card->reader);
    case CALL_CLEAR:
        return card->session ? pool_printf(pool, "checkout/sessions/%s/expire", card->session)
                             : pool_printf(pool, "terminal/readers/%s/cancel_action", card->reader);
    case CALL_CAPTURE:
    case CALL_CANCEL:
        return pool_printf(pool, "payment_intents/%s/%s", card->intent, card_step_names[step]);
    case CALL_LIST:
        return pool_printf(pool, "refunds?limit=100&payment_intent=%s%s%s", card->intent,
                           card->cursor ? "&starting_after=" : "",
                           card->cursor ? card->cursor : "");
    case CALL_REFUND:
        form_add(form, "payment_intent", card->intent);
        form_add(form, "amount", units_of(card, pool));
        add_metadata(form, "metadata", job, card, pool);
        return "refunds";
    default:
        return pool_printf(pool, "payment_intents/%s", card->intent);
    }
}

Post stripe_get(const StripeAccount *account, const char *path, Pool *pool)
{
    return (Post){
        .url = pool_printf(pool, "%s/v1/%s", account->url, path),
        .headers = {pool_printf(pool, "Authorization: Bearer %s", account->secret_key),
                    "Stripe-Version: " STRIPE_VERSION},
    };
}

static Post request(const Provider *provider, const Job *job, Pool *pool)
{
    const StripeAccount *account = stripe_account((const Stripe *)provider, job->site);
    if (!account)
        return (Post){0};
    if (job->message->only_reads)
        return stripe_get(account, stripe_search_path(job, pool), pool);
    const Card *card = card_of(job, pool);
    CardCall step = card_step_at(card, job->now);
    g_autoptr(GString) form = g_string_new(NULL);
    const char *path = compose(form, job, card, step, pool);
    bool only_reads = step == CALL_WATCH || step == CALL_LOOK || step == CALL_LIST;
    Post post = stripe_get(account, path, pool);
    post.body = only_reads ? NULL : pool_text(pool, form->str);
    post.headers[2] = pool_printf(pool, "Idempotency-Key: %s/%s/%s/%" G_GINT64_FORMAT, job->site,
                                  id_text(card->row.id).text, card_step_names[step], card->serial);
    return post;
}

static Report report(const Provider *provider, const Job *job, Response response, Pool *pool)
{
    bool has_account = stripe_account((const Stripe *)provider, job->site);
    if (job->message->only_reads)
        return stripe_search_report(job, has_account ? &response : NULL, pool);
    const Card *card = card_of(job, pool);
    CardCall step = card_step_at(card, job->now);
    CardNews news = {
        .step = step, .found = FOUND_BARRED, .words = "This site has no Stripe account"};
    if (has_account)
        news = stripe_read_answer(card, step, response, pool);
    news.id = job->message->row.id;
    news.claim = job->message->claim;
    return (Report){&card_report, pool_copy(pool, &news, sizeof news),
                    news.found <= FOUND_REFUSED ? news.words : NULL};
}

const Stripe *stripe_new(List accounts, Pool *pool)
{
    Stripe stripe = {{.request = request, .report = report, .gap = call_gap}, accounts};
    return pool_copy(pool, &stripe, sizeof stripe);
}
