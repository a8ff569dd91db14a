#include "ui/stand/deeds.h"

#include "model/json.h"
#include "ui/stand/party_text.h"

enum { MOST_KEPT = 50 };

typedef struct {
    Pool *pool;
    unsigned request;
    const Shape *result; /* NULL once the answer is that of the way back */
    bool is_spent;
    Move back;
    const char *done;
} Record;

static void free_record(void *record)
{
    pool_free(((Record *)record)->pool);
}

unsigned deeds_do(App *app, Deeds *deeds, Deed deed)
{
    if (!deeds->records)
        deeds->records = g_ptr_array_new_with_free_func(free_record);
    if (deeds->records->len == MOST_KEPT)
        g_ptr_array_remove_index(deeds->records, 0);
    Pool *pool = pool_new();
    Record record = {pool,
                     app_request(app, deed.forward.type, deed.forward.args),
                     deed.forward.type->action.result,
                     false,
                     deed.back,
                     pool_text(pool, deed.done)};
    if (deed.back.type)
        record.back.args = shape_copy(deed.back.type->action.args, deed.back.args, pool);
    g_ptr_array_add(deeds->records, pool_copy(pool, &record, sizeof record));
    return record.request;
}

/* Freeing a table pages a party, which may be far down the list. */
static const char *table_outcome(App *app, const DiningTable *table)
{
    const Party *party =
        table->state == DINING_FREE ? txn_get(app->txn, &party_table, table->party) : NULL;
    if (!party)
        return "";
    bool is_told = (party->phone || party->pager) && app_is_online(app);
    return APP_TEXT(app, is_told ? ", and kept for %s" : ": call %s", party->name);
}

static void tell(App *app, const Record *record, Verdict verdict)
{
    const void *result = record->result ? json_read_text(record->result, verdict.body, JSON_LENIENT,
                                                         txn_pool(app->txn), NULL)
                                        : NULL;
    const Standing *standing = record->result == &standing_outline_shape ? result : NULL;
    const DiningTable *table = record->result == &dining_shape ? result : NULL;
    const char *outcome = standing ? party_text_outcome(app, standing)
                          : table  ? table_outcome(app, table)
                                   : "";
    app_notice(app,
               !app_is_online(app) || (standing && standing->problem) ? STYLE_WARNING : STYLE_GOOD,
               "%s%s.%s", record->done, outcome,
               app_is_online(app) ? "" : " Pending until the link is back.");
}

void deeds_hear(App *app, Deeds *deeds, unsigned request, Answer answer)
{
    for (guint i = 0; deeds->records && i < deeds->records->len; i++) {
        const Record *record = deeds->records->pdata[i];
        if (record->request != request)
            continue;
        if (verdict_is_accepted(answer.verdict))
            tell(app, record, answer.verdict);
        else
            g_ptr_array_remove_index(deeds->records, i);
        return;
    }
}

static Record *last_undoable(const Deeds *deeds)
{
    for (guint i = deeds->records ? deeds->records->len : 0; i > 0; i--)
        if (!((Record *)deeds->records->pdata[i - 1])->is_spent)
            return deeds->records->pdata[i - 1];
    return NULL;
}

bool deeds_can_undo(const Deeds *deeds)
{
    return last_undoable(deeds);
}

void deeds_undo(App *app, Deeds *deeds)
{
    Record *record = last_undoable(deeds);
    if (!record)
        return;
    record->is_spent = true;
    if (!record->back.type) {
        app_notice(app, STYLE_WARNING, "\"%s\" cannot be undone. Undo again to go further back.",
                   record->done);
        return;
    }
    record->request = app_request(app, record->back.type, record->back.args);
    record->done = pool_printf(record->pool, "Undone: \"%s\"", record->done);
    record->result = NULL;
}

void deeds_clear(Deeds *deeds)
{
    g_clear_pointer(&deeds->records, g_ptr_array_unref);
}
