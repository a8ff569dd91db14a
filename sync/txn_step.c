/* One run of a rule: who runs it and when, its ids, and how it ends. */
#include "sync/txn.h"

#include "model/csv.h"
#include "model/json.h"
#include "site/site.h"

void txn_start_step(Txn *txn, Actor actor, Id mutation, Time now)
{
    txn->actor = actor;
    txn->mutation = mutation;
    txn->now = txn->made_at = now;
    txn->ids_made = 0;
    txn->edits_kept = txn->sensitive = txn->is_echo = txn->brief = false;
    txn->refusal = (Refusal){0};
    g_array_set_size(txn->changes, 0);
    g_array_set_size(txn->followers, 0);
}

bool txn_may(Txn *txn, const Action *action)
{
    Role role = txn->actor.role;
    return role_in(role, action->roles | ROLES_OWNER) ||
           txn_refuse(txn, &reason_forbidden, "The role \"%s\" may not use %s.", role_name(role),
                      action->name);
}

static const char *result_text(Txn *txn, const Action *action, const void *result, Pool *pool)
{
    if (!action->is_csv)
        return json_text(action->result, result, txn->actor.role, pool);
    return csv_text(action->result, *(const List *)result, site_zone(txn), pool);
}

typedef struct {
    bool recorded;
} Mark;

static const Field mark_fields[] = {FIELD(Mark, recorded, BOOL)};
static const Shape mark_shape = SHAPE(Mark, mark_fields);

static Verdict mark_recorded(Verdict refused, Pool *pool)
{
    const char *mark = json_text(&mark_shape, &(Mark){true}, ROLE_OWNER, pool);
    refused.body = json_join(refused.body, mark, pool);
    return refused;
}

bool txn_was_recorded(Verdict refused, Pool *pool)
{
    const Mark *mark = json_read_text(&mark_shape, refused.body, JSON_LENIENT, pool, NULL);
    return mark && mark->recorded;
}

Verdict txn_run(Txn *txn, const Action *action, int accepted_status, const void *args, Pool *pool)
{
    const void *result = txn_may(txn, action) ? action->run(txn, args) : NULL;
    if (result && !txn->refusal.status)
        return (Verdict){accepted_status, result_text(txn, action, result, pool)};
    g_assert(txn->refusal.status || txn->batch->error);
    txn_take_back_step(txn);
    Verdict refused = verdict_of_refusal(&txn->refusal, pool);
    return txn->edits_kept ? mark_recorded(refused, pool) : refused;
}

const char *txn_site(const Txn *txn)
{
    return txn->site;
}

const Actor *txn_actor(const Txn *txn)
{
    return &txn->actor;
}

Actor txn_act_as(Txn *txn, Actor actor)
{
    Actor before = txn->actor;
    txn->actor = actor;
    return before;
}

Time txn_now(const Txn *txn)
{
    return txn->now;
}

Time txn_made_at(const Txn *txn)
{
    return txn->made_at;
}

unsigned txn_channels(const Txn *txn)
{
    return txn->batch->world.channels;
}

const char *txn_public_url(const Txn *txn)
{
    return txn->batch->world.public_url;
}

const PushSetup *txn_push_setup(const Txn *txn)
{
    return txn->batch->world.push;
}

Pool *txn_pool(const Txn *txn)
{
    return txn->batch->pool;
}

Id txn_mutation(const Txn *txn)
{
    return txn->mutation;
}

const Key *txn_key(const Txn *txn)
{
    return &txn->batch->world.key;
}

const Signer *txn_signer(const Txn *txn)
{
    return &txn->batch->signer;
}

const void *txn_need(Txn *txn, const Table *table, Id id)
{
    const void *row = txn_get(txn, table, id);
    return row ? row
               : txn_refuse(txn, &reason_not_found, "There is no %s %s.", table->noun,
                            id_text(id).text);
}

void *txn_edit(Txn *txn, const Table *table, const void *row)
{
    return pool_copy(txn_pool(txn), row, table->shape->size);
}

Id txn_new_id(Txn *txn)
{
    return id_derive(txn->actor.id, txn->mutation, txn->ids_made++);
}

bool txn_claim_id(Txn *txn, const Table *table, Id brought, Id *id)
{
    *id = id_is_none(brought) ? txn_new_id(txn) : brought;
    if (!id_is_none(brought) && txn_get(txn, table, brought))
        return txn_refuse(txn, &reason_exists, "The %s %s is there already.", table->noun,
                          id_text(brought).text);
    return true;
}

const void *txn_refuse(Txn *txn, const Reason *reason, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    txn->refusal = refusal_for(reason, pool_adopt(txn_pool(txn), g_strdup_vprintf(format, values)));
    va_end(values);
    return NULL;
}

void txn_refused_seats(Txn *txn, Seats seats)
{
    txn->refusal.seats = seats;
}

void txn_refused_with(Txn *txn, const Shape *shape, const void *value)
{
    txn->refusal.more = json_text(shape, value, txn->actor.role, txn_pool(txn));
}

void txn_keep_edits(Txn *txn)
{
    txn->edits_kept = true;
    g_array_set_size(txn->changes, 0);
}

void txn_mark_sensitive(Txn *txn)
{
    txn->sensitive = true;
}

bool txn_is_sensitive(const Txn *txn)
{
    return txn->sensitive;
}

bool txn_is_brief(const Txn *txn)
{
    return txn->brief;
}

void txn_then(Txn *txn, const MutationType *type, const void *args)
{
    Follower follower = {type, shape_copy(type->action.args, args, txn_pool(txn))};
    g_array_append_val(txn->followers, follower);
}

List txn_take_followers(Txn *txn, Pool *pool)
{
    if (!txn->followers->len)
        return (List){0};
    GPtrArray *taken = g_ptr_array_new();
    for (guint i = 0; i < txn->followers->len; i++) {
        Follower follower = g_array_index(txn->followers, Follower, i);
        follower.args = shape_copy(follower.type->action.args, follower.args, pool);
        g_ptr_array_add(taken, pool_copy(pool, &follower, sizeof follower));
    }
    g_array_set_size(txn->followers, 0);
    return shape_list(taken, pool);
}

const void *txn_view(Txn *txn, const ViewType *type, Id key)
{
    return views_get(txn->views, txn, type, key);
}

bool txn_view_prepare(Txn *txn, const ViewType *type, Id key)
{
    return views_prepare(txn->views, txn, type, key);
}

void txn_view_drop(Txn *txn, const ViewType *type, Id key)
{
    views_drop(txn->views, type, key);
}
