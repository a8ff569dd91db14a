#include "providers/webhook.h"

#include "model/json.h"

#include <string.h>

static Post request(const Provider *provider, const Job *job, Pool *pool)
{
    const Webhook *webhook = (const Webhook *)provider;
    const char *body = webhook->body(job, pool);
    const char *stamp = pool_printf(pool, "%" G_GINT64_FORMAT, job->now / SECONDS(1));
    g_autofree char *signature =
        provider_sign(webhook->secret, stamp, (Bytes){(const uint8_t *)body, strlen(body)});
    return (Post){
        .url = webhook->url,
        .body = body,
        .headers = {"Content-Type: application/json",
                    pool_printf(pool, "Usher-Id: %s", id_text(job->message->row.id).text),
                    pool_printf(pool, "Usher-Signature: t=%s,%s", stamp, signature)},
    };
}

OutcomeArgs webhook_outcome(const char *name, Response response, Pool *pool)
{
    long status = response.status;
    if (status / 100 == 2)
        return (OutcomeArgs){.kind = OUTCOME_SENT};
    if (!status)
        return (OutcomeArgs){.kind = OUTCOME_RETRY,
                             .trouble = pool_printf(pool, "%s does not answer", name)};
    bool may_pass = status >= 500 || status == 408 || status == 429;
    return (OutcomeArgs){
        .kind = may_pass ? OUTCOME_RETRY : OUTCOME_FAILED,
        .trouble = pool_printf(pool, "%s %s (HTTP %ld)", name,
                               may_pass ? "is in trouble" : "refused it", status),
        .pause = response.retry_after,
    };
}

static OutcomeArgs outcome(const Provider *provider, const Job *job G_GNUC_UNUSED,
                           Response response, Pool *pool)
{
    return webhook_outcome(((const Webhook *)provider)->name, response, pool);
}

const Provider *webhook_new(Webhook webhook, Pool *pool)
{
    webhook.provider = (Provider){.request = request, .outcome = outcome};
    return pool_copy(pool, &webhook, sizeof webhook);
}

typedef struct {
    Id id, subject;
    const char *site, *topic, *recipient, *text;
    Time stale_at;
} PageBody;

static const Field page_fields[] = {
    FIELD(PageBody, id, ID),         FIELD(PageBody, site, TEXT),      FIELD(PageBody, topic, TEXT),
    FIELD(PageBody, subject, ID),    FIELD(PageBody, recipient, TEXT), FIELD(PageBody, text, TEXT),
    FIELD(PageBody, stale_at, TIME),
};
static const Shape page_shape = SHAPE(PageBody, page_fields);

const char *webhook_page(const Job *job, Pool *pool)
{
    const Message *message = job->message;
    PageBody page = {.id = message->row.id,
                     .site = job->site,
                     .topic = message->topic,
                     .subject = message->subject,
                     .recipient = job->to,
                     .text = message->body,
                     .stale_at = message->stale_at};
    return json_text(&page_shape, &page, ROLE_OWNER, pool);
}

typedef struct {
    Id id, subject;
    const char *site, *topic, *data;
} EventBody;

static const Field event_fields[] = {
    FIELD(EventBody, id, ID),      FIELD(EventBody, site, TEXT), FIELD(EventBody, topic, TEXT),
    FIELD(EventBody, subject, ID), FIELD(EventBody, data, JSON),
};
static const Shape event_shape = SHAPE(EventBody, event_fields);

const char *webhook_event(const Job *job, Pool *pool)
{
    const Message *message = job->message;
    EventBody event = {.id = message->row.id,
                       .site = job->site,
                       .topic = message->topic,
                       .subject = message->subject,
                       .data = message->body};
    return json_text(&event_shape, &event, ROLE_OWNER, pool);
}
