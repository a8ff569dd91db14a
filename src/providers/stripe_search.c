/* Listing an account's payments and refunds since a time, and picking out one site's. */
#include "cards/stray.h"
#include "model/json.h"
#include "providers/stripe.h"

enum { MAX_UNITS = 999999999 };

static const StraySearch *search_of(const Job *job, Pool *pool)
{
    return json_read_text(&stray_search_shape, job->message->body, JSON_LENIENT, pool, NULL);
}

const char *stripe_search_path(const Job *job, Pool *pool)
{
    const StraySearch *search = search_of(job, pool);
    return pool_printf(pool, "%s?limit=100&created%%5Bgte%%5D=%" G_GINT64_FORMAT "%s%s",
                       search->of_refunds ? "refunds" : "payment_intents",
                       search->since / SECONDS(1), search->cursor ? "&starting_after=" : "",
                       search->cursor ? search->cursor : "");
}

/* NULL for another's, and for one by which no money has moved or is about to. */
static Stray *read_stray(const Job *job, const json_t *object, bool is_refund, Pool *pool)
{
    static const char *const live[] = {"succeeded", "requires_capture", "pending", NULL};
    const json_t *metadata = json_object_get(object, "metadata");
    json_int_t created = json_integer_value(json_object_get(object, "created"));
    json_int_t units = json_integer_value(json_object_get(object, "amount"));
    Stray stray = {.reference = stripe_word(object, "id", pool),
                   .is_refund = is_refund,
                   .amount = CLAMP(units, 0, MAX_UNITS * 1000L),
                   .at = SECONDS(CLAMP(created, 1, G_MAXUINT32))};
    return stray.reference && g_str_equal(provider_text(metadata, "usher_site"), job->site) &&
                   g_strv_contains(live, provider_text(object, "status")) &&
                   id_parse(provider_text(metadata, "usher_card"), &stray.card) &&
                   id_parse(provider_text(metadata, "usher_order"), &stray.order_id)
               ? pool_copy(pool, &stray, sizeof stray)
               : NULL;
}

Report stripe_search_report(const Job *job, const Response *response, Pool *pool)
{
    StrayNews news = {.id = job->message->row.id, .claim = job->message->claim};
    g_autoptr(json_t) json =
        response && response->status == 200 ? json_loads(response->body, 0, NULL) : NULL;
    const json_t *data = json_object_get(json, "data");
    if (response && !json_is_array(data))
        news.trouble = "Stripe has not listed its payments";
    bool of_refunds = search_of(job, pool)->of_refunds;
    GPtrArray *found = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(data); i++) {
        Stray *stray = read_stray(job, json_array_get(data, i), of_refunds, pool);
        if (stray)
            g_ptr_array_add(found, stray);
    }
    news.found = shape_list(found, pool);
    if (json_is_true(json_object_get(json, "has_more")))
        news.cursor = stripe_word(json_array_get(data, json_array_size(data) - 1), "id", pool);
    return (Report){&stray_report, pool_copy(pool, &news, sizeof news), news.trouble};
}
