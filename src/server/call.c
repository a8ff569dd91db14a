#include "server/call.h"

#include "base/error.h"
#include "files/upload.h"
#include "site/site.h"
#include "sync/push.h"

#include <event2/event.h>
#include <sodium.h>
#include <string.h>

enum { MAX_KEY_BYTES = 255, LEAST_ANONYMOUS_KEY_BYTES = 22 };

static const Reason too_many = {429, "too_many_requests", "Slow down"};

Call *call_new(void)
{
    Pool *pool = pool_new();
    Call *call = POOL_NEW(pool, Call, 1);
    call->pool = pool;
    call->mutations = g_ptr_array_new();
    return call;
}

void call_free(Call *call)
{
    if (call->timer)
        event_free(call->timer);
    g_ptr_array_unref(call->mutations);
    pool_free(call->pool);
}

/* Asks the kernel once for many ids. */
static void draw_random(void *bytes, size_t size)
{
    static _Thread_local uint8_t stock[1024];
    static _Thread_local size_t left;
    g_assert(size <= sizeof stock);
    if (left < size) {
        randombytes_buf(stock, sizeof stock);
        left = sizeof stock;
    }
    left -= size;
    memcpy(bytes, stock + left, size);
}

void call_refuse_as_too_many(Call *call, Time wait, const char *what)
{
    call->retry_after = wait;
    call->verdict = verdict_refuse(call->pool, &too_many, "%s. Try again in %d s.", what,
                                   call_retry_seconds(call, too_many.status));
}

int call_retry_seconds(const Call *call, int64_t status)
{
    if (status != too_many.status && status != reason_unavailable.status)
        return 0;
    return (int)MAX((call->retry_after + SECONDS(1) - 1) / SECONDS(1), 1);
}

void call_set_actor(Call *call, Actor actor)
{
    actor.origin = call->actor.origin;
    call->actor = actor;
}

static Mutation *add_mutation(Call *call, const MutationType *type, const void *args)
{
    Mutation *mutation = POOL_NEW(call->pool, Mutation, 1);
    *mutation = (Mutation){
        .site = call->route.site,
        .actor = call->actor,
        .name = type->action.name,
        .type = type,
        .args = args,
        .id = id_new(draw_random, clock_now()),
        .pool = call->pool,
    };
    g_ptr_array_add(call->mutations, mutation);
    return mutation;
}

Mutation *call_set_own(Call *call, const char *site, const MutationType *type, const void *args)
{
    call->route.site = pool_text(call->pool, site);
    call->actor = ACTOR_OWNER;
    g_ptr_array_set_size(call->mutations, 0);
    return add_mutation(call, type, pool_copy(call->pool, args, type->action.args->size));
}

Call *call_for_errand(const char *site, void (*run)(Txn *, Call *), void (*then)(Call *),
                      void *sender)
{
    Call *call = call_new();
    call->route.site = pool_text(call->pool, site);
    call->errand = (Errand){.run = run, .then = then};
    call->sender = sender;
    return call;
}

static void read_news(Txn *txn, Call *call)
{
    news_read(txn, call->news, call->pool);
}

Call *call_for_news(const char *site, News wanted, void (*then)(Call *), void *sender)
{
    Call *call = call_for_errand(site, read_news, then, sender);
    call->news = pool_copy(call->pool, &wanted, sizeof wanted);
    return call;
}

Verdict call_verdict(const Call *call)
{
    return call->verdict.status ? call->verdict
                                : ((const Mutation *)call->mutations->pdata[0])->verdict;
}

void call_post_notice(const char *site, Mailbox *done)
{
    Call *notice = call_new();
    notice->route.site = pool_text(notice->pool, site);
    mailbox_post(done, notice);
}

void call_post_notices(GHashTable *sites, Mailbox *done)
{
    g_autoptr(GList) changed = g_hash_table_get_keys(sites);
    for (GList *at = changed; at; at = at->next)
        call_post_notice(at->data, done);
}

size_t call_max_bytes(const Route *route)
{
    if (route->kind == ROUTE_PUSH)
        return PUSH_MAX_BYTES;
    if (route->kind == ROUTE_DESK && g_str_equal(route->action->method, "POST"))
        return CALL_QUICK_BYTES;
    if (route->action->is_public && !route->mutation)
        return 0;
    return upload_reader(route->mutation) ? UPLOAD_MAX_BYTES : CALL_MAX_JSON_BYTES;
}

/* Takes over the value. The body, query and path may repeat an argument, but not disagree. */
static bool add_arg(json_t *args, const char *name, json_t *value, GError **error)
{
    const json_t *earlier = json_object_get(args, name);
    bool agrees = !earlier || json_equal(earlier, value);
    json_object_set_new(args, name, value);
    return agrees ||
           error_set(error, ERROR_INPUT, "\"%.60s\" is given twice, with different values.", name);
}

static json_t *query_value(const Field *field, const char *text)
{
    if (field && field->kind == FIELD_BOOL &&
        (g_str_equal(text, "true") || g_str_equal(text, "false")))
        return json_boolean(g_str_equal(text, "true"));
    gint64 number;
    bool is_number = field && field->kind == FIELD_INT &&
                     g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL);
    return is_number ? json_integer(number) : json_string(text);
}

static bool add_query(const Call *call, json_t *args, GError **error)
{
    g_autoptr(GError) unreadable = NULL;
    GUriParamsIter pairs;
    g_uri_params_iter_init(&pairs, call->query, -1, "&", G_URI_PARAMS_WWW_FORM);
    for (char *name, *text; g_uri_params_iter_next(&pairs, &name, &text, &unreadable);) {
        const Field *field = shape_field(call->route.action->args, pool_adopt(call->pool, name));
        if (!add_arg(args, name, query_value(field, pool_adopt(call->pool, text)), error))
            return false;
    }
    return !unreadable || error_set(error, ERROR_INPUT,
                                    "The query must be name=value pairs in percent-encoded UTF-8.");
}

static bool take_key(Call *call, json_t *args, GError **error)
{
    static const char name[] = "idempotency_key";
    const json_t *given = json_object_get(args, name);
    const char *key = pool_text(call->pool, json_string_value(given));
    if (given && !key && !json_is_null(given))
        return error_set(error, ERROR_INPUT, "\"%s\" must be text.", name);
    if (key && call->idempotency_key && !g_str_equal(key, call->idempotency_key))
        return error_set(error, ERROR_INPUT, "\"%s\" differs from Idempotency-Key.", name);
    call->idempotency_key = key ? key : call->idempotency_key;
    json_object_del(args, name);
    return true;
}

/* All who have no token share one set of keys, and a repeat gives the first answer's secrets. */
static bool check_key(const Call *call, GError **error)
{
    const char *key = call->idempotency_key;
    bool is_anonymous = call->actor.role == ROLE_ANYONE;
    size_t least = is_anonymous ? LEAST_ANONYMOUS_KEY_BYTES : 1;
    return !key || (strlen(key) >= least && strlen(key) <= MAX_KEY_BYTES) ||
           error_set(error, ERROR_INPUT, "%sIdempotency-Key must be from %zu to %d bytes long.",
                     is_anonymous ? "Without a token, send a random UUID: " : "", least,
                     MAX_KEY_BYTES);
}

static const char *take_proof(Call *call, json_t *args)
{
    const char *proof = pool_text(call->pool, json_string_value(json_object_get(args, "proof")));
    json_object_del(args, "proof");
    return proof;
}

static bool pay_toll(Call *call, const char *proof)
{
    const Route *route = &call->route;
    const char *key = call->idempotency_key;
    Id purpose = id_of_text(call->actor.id,
                            pool_printf(call->pool, "%s %s %s %s", route->action->name, route->site,
                                        route->value ? route->value : "", key ? key : ""));
    call->verdict = proof_check(call->toll, purpose, proof, clock_now(), call->pool);
    if (!call->verdict.status && !key)
        call->idempotency_key = proof_challenge(proof, call->pool);
    return !call->verdict.status;
}

bool call_path_id(Call *call, Id *id)
{
    bool is_uuid = id_parse(call->route.value, id);
    if (is_uuid && !id_is_none(*id))
        return true;
    call->verdict = verdict_refuse(call->pool, &reason_not_found,
                                   "There is no such thing: \"%.64s\" is %s UUID.",
                                   call->route.value, is_uuid ? "the nil" : "not a");
    return false;
}

static const void *read_args(Call *call, GError **error)
{
    const Route *route = &call->route;
    UploadReader *read_file = upload_reader(route->mutation);
    Id id;
    if (route->parameter && !call_path_id(call, &id))
        return NULL;
    g_autoptr(GError) malformed = NULL;
    g_autoptr(json_t) args = json_parse(call->body, read_file ? 0 : call->size, &malformed);
    if (!args) {
        call->verdict = verdict_refuse(call->pool, &reason_malformed, "%s", malformed->message);
        return NULL;
    }
    if (route->mutation && !take_key(call, args, error))
        return NULL;
    if ((route->mutation || route->action->needs_proof) && !check_key(call, error))
        return NULL;
    const char *proof = route->action->needs_proof ? take_proof(call, args) : NULL;
    if (call->query && !add_query(call, args, error))
        return NULL;
    if (route->parameter && !add_arg(args, route->parameter, json_string(route->value), error))
        return NULL;
    if (read_file &&
        !read_file(call->media_type ? call->media_type : "", call->body, call->size, args, error))
        return NULL;
    const void *read = json_read(route->action->args, args, JSON_CHECKED, call->pool, error);
    return !read || !call->toll.key || pay_toll(call, proof) ? read : NULL;
}

static void read_mutation(Call *call, GError **error)
{
    const MutationType *type = call->route.mutation;
    const char *key = call->idempotency_key;
    if (type->founds) {
        call->route.site = FIELD_AT(const char *, call->args, shape_field(type->action.args, "id"));
        if (!site_is_slug(call->route.site)) {
            error_set(error, ERROR_INPUT,
                      "\"id\" must be small letters, digits and hyphens, such as \"kino-iiris\".");
            return;
        }
    }
    Mutation *mutation = add_mutation(call, type, call->args);
    mutation->receipt = key ? id_of_text(call->actor.id, key) : mutation->id;
    engine_digest(mutation);
}

void call_read(Call *call)
{
    g_autoptr(GError) error = NULL;
    if (call->route.kind == ROUTE_PUSH)
        push_read_request(call->body, call->size, call->route.site, call->actor, call->pool,
                          call->mutations, &error);
    else
        call->args = read_args(call, &error);
    if (call->args && call->route.kind == ROUTE_MUTATION)
        read_mutation(call, &error);
    if (error)
        call->verdict = verdict_of_error(error, call->pool);
}
