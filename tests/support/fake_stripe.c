#include "tests/support/fake_stripe.h"

#include <string.h>

enum { LEAST_CHARGE = 50, REFUNDS_PER_PAGE = 2 };

static GMutex lock;

#define LOCKED() g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock)
#define IS(object, name, text) g_str_equal(provider_text(object, name), text)

static json_t *part(json_t *stripe, const char *name)
{
    if (!json_object_get(stripe, name))
        json_object_set_new(stripe, name, json_object());
    return json_object_get(stripe, name);
}

static void put(json_t *object, const char *name, const char *text)
{
    json_object_set_new(object, name, json_string(text));
}

static json_t *find(json_t *stripe, const char *id)
{
    return json_object_get(part(stripe, "objects"), id);
}

static int64_t amount_of(const json_t *object)
{
    return json_integer_value(json_object_get(object, "amount"));
}

static json_t *refuse(const char *code)
{
    return json_pack("{s:{s:s,s:s}}", "error", "type", "invalid_request_error", "code", code);
}

/* Takes its metadata from the form's fields under `scope`. */
static json_t *make(json_t *stripe, const char *prefix, const char *status, const char *amount,
                    const json_t *form, const char *scope)
{
    g_autofree char *id =
        g_strdup_printf("%s_%zu", prefix, json_object_size(part(stripe, "objects")));
    json_t *made = json_pack("{s:s,s:s,s:I}", "id", id, "status", status, "amount",
                             (json_int_t)g_ascii_strtoll(amount, NULL, 10));
    for (const char *const *name =
             (const char *const[]){"usher_site", "usher_card", "usher_order", NULL};
         *name; name++) {
        g_autofree char *field = g_strdup_printf("%s[%s]", scope, *name);
        put(part(made, "metadata"), *name, provider_text(form, field));
    }
    json_object_set_new(part(stripe, "objects"), id, made);
    return made;
}

static const char unit_amount[] = "line_items[0][price_data][unit_amount]";

static json_t *create(json_t *stripe, json_t *form, bool is_session)
{
    const char *amount = provider_text(form, is_session ? unit_amount : "amount");
    if (g_ascii_strtoll(amount, NULL, 10) < LEAST_CHARGE)
        return refuse("amount_too_small");
    if (!IS(form, is_session ? "payment_intent_data[capture_method]" : "capture_method",
            "manual") ||
        !IS(form, "allowed_payment_method_types[0]", is_session ? "card" : "card_present"))
        return refuse("parameter_missing");
    if (!is_session)
        return json_incref(make(stripe, "pi", "requires_payment_method", amount, form, "metadata"));
    json_t *session = make(stripe, "cs", "open", amount, form, "metadata");
    json_object_set_new(session, "url",
                        json_sprintf("https://checkout.invalid/%s", provider_text(session, "id")));
    json_object_set(session, "form", form);
    return json_incref(session);
}

static json_t *reader_of(json_t *stripe, const char *id)
{
    json_t *reader = part(part(stripe, "readers"), id);
    put(reader, "id", id);
    return reader;
}

static json_t *use_reader(json_t *stripe, const char *id, const char *verb, const json_t *form)
{
    json_t *reader = reader_of(stripe, id), *action = json_object_get(reader, "action");
    const char *intent = provider_text(form, "payment_intent");
    if (verb && g_str_equal(id, FAKE_STRIPE_OFFLINE))
        return refuse("terminal_reader_offline");
    if (!g_strcmp0(verb, "cancel_action")) {
        if (json_object_get(action, "stuck"))
            return refuse("terminal_reader_busy");
        json_object_del(reader, "action");
    } else if (verb && !IS(find(stripe, intent), "status", "requires_payment_method")) {
        return refuse("intent_invalid_state");
    } else if (verb) {
        json_object_set_new(reader, "action",
                            json_pack("{s:s,s:{s:s}}", "status", "in_progress",
                                      "process_payment_intent", "payment_intent", intent));
    }
    return json_incref(reader);
}

static json_t *use_object(json_t *object, const char *verb)
{
    static const char *const moves[][3] = {{"capture", "requires_capture", "succeeded"},
                                           {"cancel", "requires_capture", "canceled"},
                                           {"cancel", "requires_payment_method", "canceled"},
                                           {"expire", "open", "expired"}};
    if (!object || !verb)
        return object ? json_incref(object) : refuse("resource_missing");
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        if (g_str_equal(verb, moves[i][0]) && IS(object, "status", moves[i][1])) {
            put(object, "status", moves[i][2]);
            return json_incref(object);
        }
    return refuse("payment_intent_unexpected_state");
}

static json_t *refund(json_t *stripe, const json_t *form)
{
    json_t *intent = find(stripe, provider_text(form, "payment_intent"));
    if (!IS(intent, "status", "succeeded"))
        return refuse("payment_intent_unexpected_state");
    const char *status = provider_text(stripe, "re_");
    json_t *made = make(stripe, "re", status[0] ? status : "succeeded",
                        provider_text(form, "amount"), form, "metadata");
    json_object_set(part(part(stripe, "refunds"), provider_text(intent, "id")),
                    provider_text(made, "id"), made);
    return json_incref(made);
}

static json_t *list_refunds(json_t *stripe, const json_t *form)
{
    json_t *data = json_array(), *each;
    const char *id;
    bool reached = IS(form, "starting_after", ""), has_more = false;
    json_object_foreach(part(part(stripe, "refunds"), provider_text(form, "payment_intent")), id,
                        each) {
        has_more = json_array_size(data) == REFUNDS_PER_PAGE;
        if (reached && !has_more)
            json_array_append(data, each);
        reached |= IS(form, "starting_after", id);
    }
    return json_pack("{s:o,s:b}", "data", data, "has_more", has_more);
}

/* All of a kind, whenever they were made, the newest first. */
static json_t *list_all(json_t *stripe, const char *prefix, const json_t *form)
{
    json_t *data = json_array();
    bool reached = IS(form, "starting_after", ""), has_more = false;
    for (size_t i = json_object_size(part(stripe, "objects")); i > 0 && !has_more; i--) {
        g_autofree char *id = g_strdup_printf("%s_%zu", prefix, i - 1);
        has_more = find(stripe, id) && json_array_size(data) == REFUNDS_PER_PAGE;
        if (find(stripe, id) && reached && !has_more)
            json_array_append(data, find(stripe, id));
        reached |= IS(form, "starting_after", id);
    }
    return json_pack("{s:o,s:b}", "data", data, "has_more", has_more);
}

static json_t *carry_out(json_t *stripe, const char *target, const char *body)
{
    const char *query = strchr(target, '?'), *fields = body ? body : query ? query + 1 : "";
    g_autoptr(GHashTable) table = g_uri_parse_params(fields, -1, "&", G_URI_PARAMS_WWW_FORM, NULL);
    json_t *form = json_object(), *answer;
    g_autoptr(GList) names = g_hash_table_get_keys(table);
    for (GList *name = names; name; name = name->next)
        put(form, name->data, g_hash_table_lookup(table, name->data));
    g_auto(GStrv) parts = g_strsplit(target + strlen("/v1/"), "/", 0);
    if (g_str_has_prefix(target, "/v1/webhook_endpoints?"))
        answer = json_pack("{s:[{s:s,s:s}]}", "data", "url", provider_text(stripe, "webhook"),
                           "status", "enabled");
    else if (g_str_equal(target, "/v1/payment_intents?limit=1"))
        answer = json_pack("{s:[]}", "data");
    else if (json_object_get(form, "created[gte]"))
        answer = list_all(stripe, g_str_has_prefix(target, "/v1/refunds") ? "re" : "pi", form);
    else if (g_str_has_prefix(target, "/v1/refunds"))
        answer = body ? refund(stripe, form) : list_refunds(stripe, form);
    else if (g_str_has_prefix(target, "/v1/terminal/readers/"))
        answer = use_reader(stripe, parts[2], parts[3], form);
    else if (g_str_has_prefix(target, "/v1/checkout/sessions/"))
        answer = use_object(find(stripe, parts[2]), parts[3]);
    else if (g_str_has_prefix(target, "/v1/payment_intents/"))
        answer = use_object(find(stripe, parts[1]), parts[2]);
    else
        answer = create(stripe, form, g_str_equal(target, "/v1/checkout/sessions"));
    json_decref(form);
    return answer;
}

/* Returns the status, and sets the answer, for the caller to release. */
static int serve(json_t *stripe, const char *target, const char *key, const char *body,
                 Spoil spoils, json_t **answer)
{
    LOCKED();
    g_assert_true(key[0] || !body);
    g_autofree char *request = g_strconcat(target, " ", body, NULL);
    json_t *kept = body ? json_object_get(part(stripe, "keys"), key) : NULL;
    if (kept) {
        g_assert_cmpstr(provider_text(kept, "request"), ==, request);
        *answer = json_deep_copy(json_object_get(kept, "answer"));
        return (int)json_integer_value(json_object_get(kept, "status"));
    }
    json_t *truth = spoils == SPOIL_BEFORE ? NULL : carry_out(stripe, target, body);
    *answer = spoils ? json_pack("{s:{s:s}}", "error", "type", "api_error") : json_deep_copy(truth);
    int status = spoils ? 500 : json_object_get(truth, "error") ? 400 : 200;
    json_decref(truth);
    if (body)
        json_object_set_new(part(stripe, "keys"), key,
                            json_pack("{s:s,s:i,s:o}", "request", request, "status", status,
                                      "answer", json_deep_copy(*answer)));
    return status;
}

Response fake_stripe_call(json_t *stripe, Post post, Spoil spoils, Pool *pool)
{
    const char *key = "";
    for (const char *const *header = post.headers; *header; header++)
        key = g_str_has_prefix(*header, "Idempotency-Key: ") ? *header : key;
    json_t *answer;
    Response response = {.left = true,
                         .status = serve(stripe, post.url, key, post.body, spoils, &answer)};
    response.body = pool_adopt(pool, json_dumps(answer, 0));
    json_decref(answer);
    return response;
}

static int handle(FakeServer *server, struct evhttp_request *request, const char *body,
                  json_t **answer)
{
    if (!g_str_equal(fake_server_header(request, "Authorization"), "Bearer " FAKE_STRIPE_KEY))
        return 401;
    g_assert_cmpstr(fake_server_header(request, "Stripe-Version"), ==, "2026-09-30.endive");
    bool is_post = evhttp_request_get_command(request) == EVHTTP_REQ_POST;
    const char *target = evhttp_request_get_uri(request), *word = strrchr(target, '/') + 1;
    int status = serve(server->notes, target, fake_server_header(request, "Idempotency-Key"),
                       is_post ? body : NULL, SPOIL_NOTHING, answer);
    LOCKED();
    g_auto(GStrv) hanging = g_strsplit(provider_text(server->notes, "hang"), " ", 0);
    if (!is_post || !g_strv_contains((const char *const *)hanging, word))
        return status;
    put(part(server->notes, "hung"), word, "");
    return FAKE_HANG;
}

FakeServer *fake_stripe_serve(void)
{
    return fake_server_new(handle);
}

const char *fake_stripe_settings(FakeServer *server)
{
    return pool_printf(server->pool,
                       "[stripe]\nsecret_key=" FAKE_STRIPE_KEY
                       "\nwebhook_secret=" FAKE_STRIPE_SECRET "\nsites=*\nurl=%s\n",
                       server->url);
}

void fake_stripe_hang(json_t *stripe, const char *words)
{
    LOCKED();
    put(stripe, "hang", words);
}

bool fake_stripe_has_hung(json_t *stripe, const char *word)
{
    LOCKED();
    return json_object_get(part(stripe, "hung"), word);
}

static json_t *asking_action(json_t *stripe, const char *reader)
{
    json_t *action = json_object_get(reader_of(stripe, reader), "action");
    return IS(action, "status", "in_progress") ? action : NULL;
}

bool fake_stripe_is_asking(json_t *stripe, const char *reader)
{
    LOCKED();
    return asking_action(stripe, reader);
}

bool fake_stripe_present(json_t *stripe, const char *reader, Guest guest)
{
    LOCKED();
    json_t *action = asking_action(stripe, reader);
    json_t *intent = find(
        stripe, provider_text(json_object_get(action, "process_payment_intent"), "payment_intent"));
    if (!IS(intent, "status", "requires_payment_method"))
        return false;
    if (guest != GUEST_IS_DECLINED)
        put(intent, "status", "requires_capture");
    if (guest == GUEST_PAYS_STUCK)
        put(action, "stuck", "");
    else
        put(action, "status", guest == GUEST_PAYS ? "succeeded" : "failed");
    if (IS(action, "status", "failed"))
        put(action, "failure_code",
            guest == GUEST_IS_DECLINED ? "card_declined" : "connection_error");
    return true;
}

bool fake_stripe_check_out(json_t *stripe, const char *url)
{
    LOCKED();
    json_t *session = find(stripe, strrchr(url, '/') + 1), *form = json_object_get(session, "form");
    if (!IS(session, "status", "open"))
        return false;
    json_t *intent = make(stripe, "pi", "requires_capture", provider_text(form, unit_amount), form,
                          "payment_intent_data[metadata]");
    put(session, "payment_intent", provider_text(intent, "id"));
    put(session, "status", "complete");
    return true;
}

void fake_stripe_set(json_t *stripe, const char *id, const char *status)
{
    LOCKED();
    const char *each_id;
    json_t *each;
    put(stripe, id, status);
    json_object_foreach(part(stripe, "objects"), each_id, each) {
        if (g_str_has_suffix(id, "_") ? g_str_has_prefix(each_id, id) : g_str_equal(each_id, id))
            put(each, "status", status);
    }
}

const char *fake_stripe_card(json_t *stripe, const char *id)
{
    LOCKED();
    return provider_text(json_object_get(find(stripe, id), "metadata"), "usher_card");
}

const char *fake_stripe_form(json_t *stripe, const char *id, const char *name)
{
    LOCKED();
    return provider_text(json_object_get(find(stripe, id), "form"), name);
}

void fake_stripe_forget_keys(json_t *stripe)
{
    LOCKED();
    json_object_del(stripe, "keys");
}

FakeBooks fake_stripe_books(json_t *stripe, const char *order)
{
    LOCKED();
    FakeBooks books = {0};
    const char *id;
    json_t *each;
    json_object_foreach(part(stripe, "objects"), id, each) {
        if (order && !IS(json_object_get(each, "metadata"), "usher_order", order))
            continue;
        if (IS(each, "status", "succeeded"))
            *(g_str_has_prefix(id, "re_") ? &books.refunded : &books.captured) += amount_of(each);
        books.authorised += IS(each, "status", "requires_capture") ? amount_of(each) : 0;
        books.open += IS(each, "status", "open") || IS(each, "status", "requires_payment_method");
    }
    return books;
}
