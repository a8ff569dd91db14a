#include "sync/prediction.h"

#include "model/json.h"
#include "recovery/policy.h"
#include "site/pause.h"
#include "sync/pull.h"
#include "sync/registry.h"
#include "sync/sealed.h"

typedef struct {
    Row row;
    const char *table_name;
    Id target;
    const char *image; /* NULL when the prediction made the row */
} Prediction;

static const Field prediction_fields[] = {
    ROW_ID,
    FIELD(Prediction, table_name, TEXT),
    FIELD(Prediction, target, ID),
    FIELD(Prediction, image, JSON),
};
static const Shape prediction_shape = SHAPE(Prediction, prediction_fields);
static const Table prediction_table = {.name = "predictions", .shape = &prediction_shape};
static const Index all_predictions = {.table = &prediction_table};

static Id image_id(const Table *table, Id row)
{
    return id_derive(id_of_text(ID_NONE, table->name), row, 0);
}

bool prediction_touches(Txn *txn, const Table *table, Id row)
{
    return txn_get(txn, &prediction_table, image_id(table, row));
}

static void keep_image(Txn *txn, Change change)
{
    const Table *table = change.cached->table;
    Id id = image_id(table, change.cached->id);
    /* No pull would put it back. */
    if (!table->pulled_by || txn_get(txn, &prediction_table, id))
        return;
    Prediction *prediction = TXN_NEW(txn, Prediction);
    *prediction =
        (Prediction){.row.id = id, .table_name = table->name, .target = change.cached->id};
    if (change.before)
        prediction->image = json_text(table->shape, change.before, ROLE_OWNER, txn_pool(txn));
    txn_put(txn, &prediction_table, prediction);
}

enum { FOR_ANSWER = 1, FOR_ROWS = 2 };

static Verdict predict(Txn *txn, const Entry *entry, const void *args, unsigned purposes,
                       Pool *pool)
{
    const MutationType *type = registry_mutation(entry->name);
    Time now = txn->now;
    Actor present = txn->actor, maker = present;
    maker.staff = entry->staff;
    maker.approver = entry->approver;
    txn_start_step(txn, maker, entry->row.id, entry->made_at);
    txn->brief = !(purposes & FOR_ANSWER);
    Action action = type->action;
    action.run = type->predict ? type->predict : action.run;
    bool may_be_back = queue_was_accepted(entry) || pause_last(txn);
    Verdict verdict = may_be_back && policy_is_back(txn, type, args)
                          ? (Verdict){200, "{}"}
                          : txn_run(txn, &action, type->creates ? 201 : 200, args, pool);
    if (!(purposes & FOR_ROWS))
        txn_take_back_step(txn);
    for (guint i = 0, count = txn->changes->len; i < count; i++)
        keep_image(txn, g_array_index(txn->changes, Change, i));
    txn_start_step(txn, present, ID_NONE, now);
    return verdict;
}

static Verdict run(Txn *txn, const Entry *entry, unsigned purposes, Pool *pool)
{
    g_autoptr(GError) error = NULL;
    const void *args = json_read_text(registry_mutation(entry->name)->action.args, entry->args,
                                      JSON_CHECKED, txn_pool(txn), &error);
    return args ? predict(txn, entry, args, purposes, pool) : verdict_of_error(error, pool);
}

Verdict prediction_run(Txn *txn, const Entry *entry, Pool *pool)
{
    return run(txn, entry, FOR_ANSWER | FOR_ROWS, pool);
}

Verdict prediction_try(Txn *txn, const Entry *entry, const void *args, Pool *pool)
{
    return predict(txn, entry, args, FOR_ANSWER, pool);
}

/* NULL when the prediction made the row. */
static Row *read_image(Txn *txn, const Table *table, const Prediction *prediction)
{
    if (!table || !prediction->image)
        return NULL;
    return json_read_text(table->shape, prediction->image, JSON_LENIENT, txn_pool(txn), NULL);
}

bool prediction_has_personal(Txn *txn)
{
    List predictions = txn_list(txn, (Scan){.index = &all_predictions});
    for (size_t i = 0; i < predictions.count; i++) {
        const Prediction *prediction = predictions.items[i];
        const Table *table = registry_pulled_table(prediction->table_name);
        const Row *image = read_image(txn, table, prediction);
        if (image && shape_has_personal(table->shape, image))
            return true;
    }
    return false;
}

static void undo(Txn *txn, const Prediction *prediction, Pulled target, GArray *vanished)
{
    Row *image = read_image(txn, target.table, prediction);
    if (image)
        txn_overwrite(txn, target.table, image);
    else if (target.table && txn_erase(txn, target.table, target.id))
        g_array_append_val(vanished, target);
}

GHashTable *prediction_undo_all(Txn *txn, const GArray *pulled, GArray *vanished)
{
    GHashTable *left = pull_new_set(NULL);
    List predictions = txn_list(txn, (Scan){.index = &all_predictions});
    if (!predictions.count)
        return left;
    g_autoptr(GHashTable) coming = pull_new_set(pulled);
    for (size_t i = 0; i < predictions.count; i++) {
        const Prediction *prediction = predictions.items[i];
        Pulled target = {registry_pulled_table(prediction->table_name), NULL, prediction->target};
        Pulled *fresh = g_hash_table_lookup(coming, &target);
        if (fresh && fresh->row)
            g_hash_table_add(left, fresh);
        else
            undo(txn, prediction, target, vanished);
    }
    txn_erase_all(txn, &prediction_table);
    return left;
}

void prediction_redo_all(Txn *txn)
{
    List entries = queue_open_entries(txn);
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = entries.items[i];
        const MutationType *type = registry_mutation(entry->name);
        if (type && type->offline != CLASS_ONLINE && !entry->included &&
            !sealed_is_needed(txn, type))
            run(txn, entry, FOR_ROWS, txn_pool(txn));
    }
}
