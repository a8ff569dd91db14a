#include "providers/web_push.h"

#include "model/json.h"
#include "providers/webhook.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

/* JSON takes up to six bytes for a character, and all must fit in one record. */
enum { TITLE_CHARACTERS = 100, BODY_CHARACTERS = 500 };

enum { TOPIC_BYTES = 24, KEPT_TOKENS = 64, HEADER_SIZE = 2048 };

static const Time token_period = HOURS(6);

/* Apple asks that a token be used for at least an hour. */
struct WebPushToken {
    char header[HEADER_SIZE];
};

typedef struct {
    const char *aud, *sub;
    int64_t exp;
} Claims;

static const Field claims_fields[] = {FIELD(Claims, aud, TEXT), FIELD(Claims, exp, INT),
                                      FIELD(Claims, sub, TEXT)};
static const Shape claims_shape = SHAPE(Claims, claims_fields);

static const char *encode(const char *text, Pool *pool)
{
    return pool_adopt(pool, secret_encode((Bytes){(const uint8_t *)text, strlen(text)}));
}

static const char *authorization(const WebPush *push, const char *origin, Time now, Pool *pool)
{
    Claims claims = {origin, push->contact, (now / token_period + 2) * token_period / SECONDS(1)};
    const char *token =
        pool_printf(pool, "%s.%s", encode("{\"typ\":\"JWT\",\"alg\":\"ES256\"}", pool),
                    encode(json_text(&claims_shape, &claims, ROLE_OWNER, pool), pool));
    const char *start = pool_printf(pool, "Authorization: vapid t=%s.", token);
    char *kept = push->tokens[g_str_hash(origin) % KEPT_TOKENS].header;
    if (!g_str_has_prefix(kept, start))
        g_snprintf(kept, HEADER_SIZE, "%s%s, k=%s", start,
                   push_crypto_sign(&push->key, token, pool), push->setup.public_key);
    return pool_text(pool, kept);
}

/* As share/pages/worker.js reads it. */
typedef struct {
    Id subscriber;
    const char *title, *body, *tag;
} Alert;

static const Field alert_fields[] = {FIELD(Alert, subscriber, ID), FIELD(Alert, title, TEXT),
                                     FIELD(Alert, body, TEXT), FIELD(Alert, tag, TEXT)};
static const Shape alert_shape = SHAPE(Alert, alert_fields);

static const char *cut(const char *text, glong most, Pool *pool)
{
    return pool_adopt(pool, g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), most)));
}

/* The service sees it, and cannot tell from it which guests bid on one lot. */
static const char *topic_of(const WebPush *push, const Message *message, Pool *pool)
{
    Id about = id_of_text(message->subscriber, id_text(message->subject).text);
    Key topic = secret_derive(&push->key.secret, "topic", about);
    return pool_adopt(pool, secret_encode((Bytes){topic.bytes, TOPIC_BYTES}));
}

static Bytes seal(const Subscription *to, const Alert *alert, Pool *pool)
{
    Key secret;
    uint8_t salt[PUSH_SALT_SIZE];
    randombytes_buf(&secret, sizeof secret);
    randombytes_buf(salt, sizeof salt);
    PushKey key = push_crypto_key(secret);
    return push_crypto_seal(to, json_text(&alert_shape, alert, ROLE_OWNER, pool), &key, salt, pool);
}

static Post request(const Provider *provider, const Job *job, Pool *pool)
{
    const WebPush *push = (const WebPush *)provider;
    const Message *message = job->message;
    const char *origin = push_service_origin(&push->setup, job->subscription->endpoint, pool);
    if (!origin)
        return (Post){.obstacle = "The guest's push service is not known"};
    Alert alert = {message->subscriber, cut(message->title, TITLE_CHARACTERS, pool),
                   cut(message->body, BODY_CHARACTERS, pool), topic_of(push, message, pool)};
    Bytes body = seal(job->subscription, &alert, pool);
    if (!body.size)
        return (Post){.obstacle = "The guest's browser gave a key that is not valid"};
    return (Post){
        .url = job->subscription->endpoint,
        .body = (const char *)body.at,
        .size = body.size,
        .headers = {authorization(push, origin, job->now, pool),
                    "Content-Type: application/octet-stream", "Content-Encoding: aes128gcm",
                    pool_printf(pool, "TTL: %" PRId64,
                                MAX(message->stale_at - job->now, 0) / SECONDS(1)),
                    "Urgency: high", pool_printf(pool, "Topic: %s", alert.tag)},
    };
}

static OutcomeArgs outcome(const Provider *provider G_GNUC_UNUSED, const Job *job G_GNUC_UNUSED,
                           Response response, Pool *pool)
{
    return response.status == 404 || response.status == 410
               ? (OutcomeArgs){.kind = OUTCOME_OPTED_OUT, .trouble = DELIVERY_UNSUBSCRIBED}
               : webhook_outcome("The push service", response, pool);
}

const WebPush *web_push_new(const Key *key, const char *contact, const char *const *services,
                            Pool *pool)
{
    WebPush push = {.provider = {.request = request, .outcome = outcome},
                    .setup.services = services,
                    .contact = contact,
                    .key = push_crypto_key(secret_derive(key, "vapid", ID_NONE)),
                    .tokens = POOL_NEW(pool, struct WebPushToken, KEPT_TOKENS)};
    push.setup.public_key =
        pool_adopt(pool, secret_encode((Bytes){push.key.point, sizeof push.key.point}));
    return pool_copy(pool, &push, sizeof push);
}
