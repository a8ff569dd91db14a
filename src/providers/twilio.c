#include "providers/twilio.h"

#include "model/json.h"
#include "providers/phone.h"

#include <curl/curl.h>
#include <string.h>

enum { MAX_VALIDITY_SECONDS = 36000, SID_LENGTH = 34, ERROR_OPTED_OUT = 21610 };

static const Time callback_patience = SECONDS(30), clock_slack = MINUTES(1);

static const char unconfirmed[] = "Twilio has not confirmed it";

static bool is_sid(const char *text)
{
    return text && strlen(text) == SID_LENGTH &&
           strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS) == SID_LENGTH;
}

static const char *send_form(const Twilio *twilio, const Job *job, Pool *pool)
{
    const Message *message = job->message;
    int validity = (int)CLAMP((message->stale_at - job->now) / SECONDS(1), 1, MAX_VALIDITY_SECONDS);
    bool is_service = is_sid(twilio->from) && g_str_has_prefix(twilio->from, "MG");
    GString *form = g_string_new(NULL);
    form_add(form, "To", job->to);
    form_add(form, is_service ? "MessagingServiceSid" : "From", twilio->from);
    form_add(form, "Body", message->body);
    form_add(form, "ValidityPeriod", pool_printf(pool, "%d", validity));
    if (twilio->public_url)
        form_add(form, "StatusCallback",
                 pool_printf(pool, "%s" TWILIO_STATUS_PATH "%s/%s/%s", twilio->public_url,
                             job->site, id_text(message->row.id).text,
                             id_text(message->attempt).text));
    return pool_adopt(pool, g_string_free(form, FALSE));
}

/* Its URL has yet to get an ending. */
static Post to_messages(const Twilio *twilio, Pool *pool)
{
    const char *login = pool_printf(pool, "%s:%s", twilio->account_sid, twilio->auth_token);
    g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
    return (Post){.url = pool_printf(pool, "%s/2010-04-01/Accounts/%s/Messages", twilio->url,
                                     twilio->account_sid),
                  .headers = {pool_printf(pool, "Authorization: Basic %s", encoded)}};
}

Post twilio_probe(const Twilio *twilio, Pool *pool)
{
    Post post = to_messages(twilio, pool);
    post.url = pool_printf(pool, "%s.json?PageSize=1", post.url);
    return post;
}

static Post request(const Provider *provider, const Job *job, Pool *pool)
{
    const Twilio *twilio = (const Twilio *)provider;
    Post post = to_messages(twilio, pool);
    const char *messages = post.url;
    if (delivery_is_attempt(job->message)) {
        post.url = pool_printf(pool, "%s.json", messages);
        post.body = send_form(twilio, job, pool);
    } else if (job->message->state == MESSAGE_SENDING) {
        g_autofree char *to = g_uri_escape_string(job->to, NULL, FALSE);
        post.url = pool_printf(pool, "%s.json?To=%s&PageSize=100", messages, to);
    } else {
        post.url = pool_printf(pool, "%s/%s.json", messages, job->message->provider_id);
    }
    return post;
}

static OutcomeArgs failure(int64_t code, Pool *pool)
{
    static const struct {
        int64_t code;
        const char *trouble;
    } known[] = {
        {20003, "Twilio refuses our credentials"},
        {21211, "The phone number is not valid"},
        {21408, "Texts to that country are turned off at Twilio"},
        {21614, "The number is not a mobile"},
        {30003, "The phone is off or out of reach"},
        {30005, "The number is not in use"},
        {30006, "The number is not a mobile"},
        {30007, "The carrier blocked it"},
        {30036, "It waited too long at Twilio"},
    };
    OutcomeArgs outcome = {
        .kind = code == ERROR_OPTED_OUT ? OUTCOME_OPTED_OUT : OUTCOME_FAILED,
        .trouble = code ? pool_printf(pool, "Twilio error %" G_GINT64_FORMAT, code)
                        : "Twilio could not deliver it",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (known[i].code == code)
            outcome.trouble = known[i].trouble;
    return outcome;
}

OutcomeArgs twilio_status(const Twilio *twilio, const char *sid, const char *status,
                          int64_t error_code, Pool *pool)
{
    static const char *const arrived[] = {"delivered", "read", NULL};
    static const char *const lost[] = {"failed", "undelivered", "canceled", NULL};
    OutcomeArgs outcome = {.kind = OUTCOME_SENT,
                           .pause = twilio->public_url ? callback_patience : 0};
    if (status && g_strv_contains(arrived, status))
        outcome.kind = OUTCOME_DELIVERED;
    if (status && g_strv_contains(lost, status))
        outcome = failure(error_code, pool);
    outcome.provider_id = is_sid(sid) ? pool_text(pool, sid) : NULL;
    return outcome;
}

static OutcomeArgs of_resource(const Twilio *twilio, const json_t *resource, Pool *pool)
{
    return twilio_status(twilio, provider_text(resource, "sid"), provider_text(resource, "status"),
                         json_integer_value(json_object_get(resource, "error_code")), pool);
}

static OutcomeArgs of_send(const Twilio *twilio, Response response, const json_t *json, Pool *pool)
{
    if (!response.left)
        return (OutcomeArgs){.kind = OUTCOME_RETRY, .trouble = "Twilio cannot be reached"};
    if (response.status == 429)
        return (OutcomeArgs){
            .kind = OUTCOME_RETRY, .trouble = "Twilio is busy", .pause = response.retry_after};
    if (response.status / 100 == 4)
        return failure(json_integer_value(json_object_get(json, "code")), pool);
    if (response.status / 100 == 2 && is_sid(provider_text(json, "sid")))
        return of_resource(twilio, json, pool);
    return (OutcomeArgs){.kind = OUTCOME_UNKNOWN, .trouble = unconfirmed};
}

static const char *letters_of(const char *text, Pool *pool)
{
    char *letters = pool_text(pool, text), *end = letters;
    for (; *text; text++)
        if (g_ascii_isalnum(*text))
            *end++ = *text;
    *end = '\0';
    return letters;
}

/* Twilio may put words before a body, change its punctuation, or redact it whole. */
static bool is_attempt(const json_t *resource, const Job *job, Pool *pool)
{
    for (size_t i = 0; i < job->others.count; i++)
        if (g_str_equal(job->others.items[i], provider_text(resource, "sid")))
            return false;
    const char *body = provider_text(resource, "body");
    Time created_at = SECONDS(curl_getdate(provider_text(resource, "date_created"), NULL));
    return g_str_has_prefix(provider_text(resource, "direction"), "outbound") &&
           created_at >= job->message->attempted_at - clock_slack &&
           (!body[0] ||
            g_str_has_suffix(letters_of(body, pool), letters_of(job->message->body, pool)));
}

static OutcomeArgs of_list(const Twilio *twilio, const Job *job, const json_t *list, Pool *pool)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (is_attempt(json_array_get(list, i), job, pool))
            return of_resource(twilio, json_array_get(list, i), pool);
    /* Until then the request may still be on its way, or the list behind. */
    bool is_absent =
        json_is_array(list) && job->now >= job->message->attempted_at + 2 * job->timeout;
    return (OutcomeArgs){.kind = is_absent ? OUTCOME_RETRY : OUTCOME_UNKNOWN,
                         .trouble = unconfirmed};
}

static OutcomeArgs outcome(const Provider *provider, const Job *job, Response response, Pool *pool)
{
    const Twilio *twilio = (const Twilio *)provider;
    g_autoptr(json_t) json = json_loads(response.body, 0, NULL);
    const json_t *found = response.status == 200 ? json : NULL;
    if (delivery_is_attempt(job->message))
        return of_send(twilio, response, json, pool);
    if (job->message->state == MESSAGE_SENDING)
        return of_list(twilio, job, json_object_get(found, "messages"), pool);
    return of_resource(twilio, found, pool);
}

const Twilio *twilio_new(Twilio twilio, Pool *pool)
{
    twilio.provider = (Provider){.request = request,
                                 .outcome = outcome,
                                 .country = pool_adopt(pool, phone_country(twilio.from))};
    return pool_copy(pool, &twilio, sizeof twilio);
}
