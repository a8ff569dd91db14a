/* Reading Stripe's answers. Nothing of the card is read, and none of Stripe's prose is kept. */
#include "model/json.h"
#include "providers/stripe.h"

static const char unreadable[] = "Stripe's answer could not be read";

const char *stripe_word(const json_t *object, const char *name, Pool *pool)
{
    const char *text = provider_text(object, name);
    return g_regex_match_simple("^[A-Za-z0-9_]{1,255}\\z", text, 0, 0) ? pool_text(pool, text)
                                                                       : NULL;
}

static const char *words_for(const char *code, Pool *pool)
{
    static const struct {
        const char *code, *words;
    } known[] = {
        {"card_declined", "The card was declined"},
        {"expired_card", "The card has expired"},
        {"customer_canceled", "The guest cancelled on the reader"},
        {"connection_error", "The reader lost its connection"},
        {"terminal_reader_busy", "The reader is busy"},
        {"terminal_reader_offline", "The reader is offline"},
        {"terminal_reader_timeout", "The reader did not answer"},
        {"amount_too_small", "The amount is below Stripe's least charge"},
        {"amount_too_large", "The amount is above Stripe's greatest charge"},
        {"resource_missing", "The Stripe account does not know this reader or payment"},
    };
    for (size_t i = 0; code && i < G_N_ELEMENTS(known); i++)
        if (g_str_equal(known[i].code, code))
            return known[i].words;
    return code ? pool_printf(pool, "Stripe says %s", code) : "Stripe refused it";
}

static CardNews of_failure(Response response, const json_t *json, Pool *pool)
{
    const json_t *error = json_object_get(json, "error");
    const char *code = stripe_word(error, "code", pool);
    long status = response.status;
    if (status == 401 || status == 403)
        return (CardNews){.found = FOUND_BARRED, .words = "Stripe refuses our key"};
    if (status == 429 || status == 409)
        return (CardNews){.words = "Stripe is busy", .pause = response.retry_after};
    if (status == 500)
        return (CardNews){.found = FOUND_DOUBT, .words = "Stripe is in trouble"};
    if (status / 100 != 4 || !error)
        return (CardNews){.words = "Stripe does not answer"};
    bool is_unsure = !g_strcmp0(code, "terminal_reader_timeout");
    return (CardNews){.found = is_unsure ? FOUND_DOUBT : FOUND_REFUSED,
                      .words = words_for(code, pool)};
}

/* Of an intent, a session, a reader's action or a refund. */
static CardFinding of_status(const json_t *object)
{
    static const char *const done[] = {"succeeded", "complete", NULL};
    static const char *const ended[] = {"canceled", "expired", "failed", NULL};
    const char *status = provider_text(object, "status");
    if (g_str_equal(status, "requires_capture"))
        return FOUND_APPROVED;
    if (g_strv_contains(done, status))
        return FOUND_DONE;
    return g_strv_contains(ended, status) ? FOUND_ENDED : FOUND_OPEN;
}

static CardNews of_reader(const Card *card, const json_t *reader, Pool *pool)
{
    const json_t *action = json_object_get(reader, "action");
    const json_t *process = json_object_get(action, "process_payment_intent");
    if (!g_str_equal(provider_text(process, "payment_intent"), card->intent))
        return (CardNews){.found = FOUND_ENDED};
    const char *code = stripe_word(action, "failure_code", pool);
    return (CardNews){.found = of_status(action), .words = code ? words_for(code, pool) : NULL};
}

static CardNews of_session(CardCall step, const json_t *session, Pool *pool)
{
    CardNews news = {.found = of_status(session),
                     .session = stripe_word(session, "id", pool),
                     .intent = stripe_word(session, "payment_intent", pool),
                     .url = pool_text(pool, provider_text(session, "url"))};
    bool is_whole = step == CALL_CREATE ? g_regex_match_simple("^https://[!-~]+\\z", news.url, 0, 0)
                                        : news.found != FOUND_DONE || news.intent;
    return is_whole ? news : (CardNews){.words = unreadable};
}

static CardNews of_refunds(const Card *card, const json_t *list, Pool *pool)
{
    const json_t *refunds = json_object_get(list, "data"), *refund = NULL;
    if (!json_is_array(refunds))
        return (CardNews){.words = unreadable};
    for (size_t i = 0; i < json_array_size(refunds); i++) {
        refund = json_array_get(refunds, i);
        if (g_str_equal(provider_text(json_object_get(refund, "metadata"), "usher_card"),
                        id_text(card->row.id).text))
            return (CardNews){.found = of_status(refund)};
    }
    bool has_more = json_is_true(json_object_get(list, "has_more"));
    return (CardNews){.found = FOUND_ABSENT,
                      .cursor = has_more ? stripe_word(refund, "id", pool) : NULL};
}

static CardNews of_success(const Card *card, CardCall step, const json_t *json, Pool *pool)
{
    if (step == CALL_LIST)
        return of_refunds(card, json, pool);
    const char *id = stripe_word(json, "id", pool);
    if (!id)
        return (CardNews){.words = unreadable};
    if (step < CALL_LOOK && card->kind == CARD_CHECKOUT)
        return of_session(step, json, pool);
    if (step < CALL_LOOK && step != CALL_CREATE)
        return of_reader(card, json, pool);
    return (CardNews){.found = of_status(json), .intent = id};
}

CardNews stripe_read_answer(const Card *card, CardCall step, Response response, Pool *pool)
{
    g_autoptr(json_t) json = json_loads(response.body, 0, NULL);
    CardNews news = response.status == 200 ? of_success(card, step, json, pool)
                                           : of_failure(response, json, pool);
    news.step = step;
    return news;
}
