#include "sync/push.h"

#include "base/error.h"
#include "model/json.h"
#include "sync/pull.h"
#include "sync/registry.h"

#include <string.h>

typedef struct {
    Id terminal;
    const char *cursor;
    List mutations;
} Request;

typedef struct {
    List verdicts;
} Reply;

static const Field label_fields[] = {
    FIELD(Pushed, id, ID, .required = true),
    FIELD(Pushed, name, TEXT, .required = true),
    FIELD(Pushed, made_at, TIME),
    FIELD(Pushed, in_doubt, BOOL),
    FIELD(Pushed, was_accepted, BOOL),
    FIELD(Pushed, brief, BOOL),
    FIELD(Pushed, staff, ID),
    FIELD(Pushed, approver, ID),
};
static const Shape label_shape = SHAPE(Pushed, label_fields);
static const Field pushed_fields[] = {FIELD(Pushed, args, JSON)};
static const Shape pushed_shape = SHAPE(Pushed, pushed_fields, .base = &label_shape);

static const Field sender_fields[] = {FIELD(Request, terminal, ID, .required = true),
                                      FIELD(Request, cursor, TEXT)};
static const Shape sender_shape = SHAPE(Request, sender_fields);
static const Field request_fields[] = {FIELD(Request, mutations, LIST, .shape = &pushed_shape)};
static const Shape request_shape = SHAPE(Request, request_fields, .base = &sender_shape);

static const Field verdict_fields[] = {
    FIELD(PushVerdict, id, ID, .required = true),
    FIELD(PushVerdict, status, INT, .required = true),
    FIELD(PushVerdict, body, JSON, .required = true),
};
static const Shape verdict_shape = SHAPE(PushVerdict, verdict_fields);
static const Field reply_fields[] = {
    FIELD(Reply, verdicts, LIST, .shape = &verdict_shape, .required = true)};
static const Shape reply_shape = SHAPE(Reply, reply_fields);

const char *push_write_request(Id terminal, const char *cursor, List pushed, Pool *pool)
{
    return json_text(&request_shape, &(Request){terminal, cursor, pushed}, ROLE_OWNER, pool);
}

static void read_args(Mutation *mutation, json_t *args)
{
    g_autoptr(GError) error = NULL;
    mutation->type = registry_mutation(mutation->name);
    if (!mutation->type || mutation->type->founds) {
        mutation->type = NULL;
        mutation->name = "A mutation";
        mutation->unreadable = "The server does not know it; it may need an upgrade.";
    } else if (!json_is_object(args)) {
        mutation->unreadable = "\"args\" must be an object.";
    } else if (json_is_string(json_object_get(args, "sealed"))) {
        mutation->sealed =
            pool_text(mutation->pool, json_string_value(json_object_get(args, "sealed")));
    } else {
        mutation->args =
            json_read(mutation->type->action.args, args, JSON_CHECKED, mutation->pool, &error);
        mutation->unreadable = error ? pool_text(mutation->pool, error->message) : NULL;
    }
    engine_digest(mutation);
}

bool push_read_request(const char *body, size_t size, const char *site, Actor actor, Pool *pool,
                       GPtrArray *mutations, GError **error)
{
    g_autoptr(json_t) json = json_parse(body, size, error);
    const Request *request =
        json ? json_read(&sender_shape, json, JSON_LENIENT, pool, error) : NULL;
    if (!request)
        return false;
    json_t *items = json_object_get(json, "mutations");
    if (!id_equal(request->terminal, actor.id))
        return error_set(error, ERROR_INPUT, "\"terminal\" is not the token's terminal.");
    if (request->cursor && strlen(request->cursor) > PULL_MAX_CURSOR)
        return error_set(error, ERROR_INPUT, "\"cursor\" is longer than any that a pull gives.");
    if (!json_is_array(items))
        return error_set(error, ERROR_INPUT, "\"mutations\" must be a list.");
    if (json_array_size(items) > PUSH_MAX_MUTATIONS)
        return error_set(error, ERROR_TOO_LARGE, "A push may have up to %d mutations.",
                         PUSH_MAX_MUTATIONS);

    const Mutation *before = NULL;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        const Pushed *label = json_read(&label_shape, item, JSON_LENIENT, pool, error);
        if (!label)
            return false;
        Mutation *mutation = POOL_NEW(pool, Mutation, 1);
        *mutation = (Mutation){
            .site = site,
            .actor = actor,
            .name = label->name,
            .id = label->id,
            .receipt = id_derive(actor.id, label->id, 0),
            .pushed = true,
            .made_at = label->made_at,
            .in_doubt = label->in_doubt,
            .was_accepted = label->was_accepted,
            .brief = label->brief,
            .cursor = request->cursor,
            .after = before,
            .pool = pool,
        };
        mutation->actor.staff = label->staff;
        mutation->actor.approver = label->approver;
        read_args(mutation, json_object_get(item, "args"));
        g_ptr_array_add(mutations, mutation);
        before = mutation;
    }
    return true;
}

Verdict push_write_reply(const GPtrArray *mutations, Pool *pool)
{
    List verdicts = {POOL_NEW(pool, const void *, mutations->len), 0};
    for (guint i = 0; i < mutations->len; i++) {
        const Mutation *mutation = mutations->pdata[i];
        if (mutation->verdict.status == reason_unavailable.status && i == 0)
            return mutation->verdict;
        if (mutation->verdict.status == reason_unavailable.status)
            break;
        PushVerdict verdict = {mutation->id, mutation->verdict.status, mutation->verdict.body};
        if (mutation->brief && verdict_is_accepted(mutation->verdict))
            verdict.body = "{}";
        verdicts.items[verdicts.count++] = pool_copy(pool, &verdict, sizeof verdict);
    }
    return (Verdict){200, json_text(&reply_shape, &(Reply){verdicts}, ROLE_OWNER, pool)};
}

bool push_read_reply(const char *body, Pool *pool, List *verdicts, GError **error)
{
    const Reply *reply = json_read_text(&reply_shape, body, JSON_LENIENT, pool, error);
    if (!reply)
        return false;
    *verdicts = reply->verdicts;
    return verdicts->count || error_set(error, ERROR_INPUT, "The reply has no verdicts.");
}

bool push_answers(List pushed, List verdicts, GError **error)
{
    for (size_t i = 0; i < verdicts.count; i++)
        if (i == pushed.count || !id_equal(((const Pushed *)pushed.items[i])->id,
                                           ((const PushVerdict *)verdicts.items[i])->id))
            return error_set(error, ERROR_INPUT, "The reply is to another request.");
    return true;
}
