#include "site/sheet.h"

#include "base/excerpt.h"
#include "base/text.h"
#include "site/site.h"

#include <inttypes.h>

/* A refusal is what takes a rule's edits back, so a dry run ends in one that is good news. */
static const Reason dry_run = {200, "dry_run", "It can be done"};

static const Field imported_fields[] = {
    FIELD(Imported, count, INT),    FIELD(Imported, numbers, TEXT),
    FIELD(Imported, preview, LIST), FIELD(Imported, ignored_columns, LIST),
    FIELD(Imported, skipped, INT),  FIELD(Imported, warnings, LIST)};
const Shape imported_shape = SHAPE(Imported, imported_fields);

bool import_refuse_cell(const ImportRow *row, const char *column, const char *cell,
                        const char *words)
{
    g_autofree char *start = excerpt_of(cell);
    return txn_refuse(row->txn, &reason_invalid, "line %" PRId64 ", column \"%s\": \"%s\" %s",
                      row->line, column, start, words);
}

void import_add_text(const ImportRow *row, const char *column, const char *cell)
{
    if (cell)
        json_object_set_new(row->members, column, json_string(cell));
}

bool import_add_money(const ImportRow *row, const char *column, const char *cell, DecimalMark mark)
{
    g_autoptr(GError) error = NULL;
    Money amount;
    if (!cell)
        return true;
    if (!amount_read(cell, site_currency(row->txn), mark, &amount, &error))
        return import_refuse_cell(row, column, cell, error->message);
    return json_object_set_new(row->members, column, json_integer(amount)) == 0;
}

bool import_check_currency(const ImportRow *row, const char *cell)
{
    return !cell || amount_is_sign_of(cell, site_currency(row->txn)) ||
           import_refuse_cell(row, "currency", cell, "is not the site's currency");
}

void *import_draft(const ImportRow *row, const MutationType *create)
{
    g_autoptr(GError) error = NULL;
    void *draft =
        json_read(create->action.args, row->members, JSON_CHECKED, txn_pool(row->txn), &error);
    if (!draft)
        txn_refuse(row->txn, &reason_invalid, "line %" PRId64 ": %s", row->line, error->message);
    return draft;
}

static int compare_ids(const void *a, const void *b)
{
    return table_compare((Place){.id = *(const Id *)a}, (Place){.id = *(const Id *)b});
}

const Id *import_new_ids(Txn *txn, size_t count)
{
    Id *ids = POOL_NEW(txn_pool(txn), Id, count);
    for (size_t i = 0; i < count; i++)
        ids[i] = txn_new_id(txn);
    qsort(ids, count, sizeof(Id), compare_ids);
    return ids;
}

const void *import_finish(Txn *txn, bool is_dry_run, const Shape *shape, const void *result)
{
    if (!result || !is_dry_run)
        return result;
    txn_refuse(txn, &dry_run, "This was a dry run, so nothing has changed.");
    txn_refused_with(txn, shape, result);
    return NULL;
}

const char *import_describe(Txn *txn, const ImportArgs *args, const char *noun)
{
    return pool_printf(txn_pool(txn), "%s %zu %s%s", args->dry_run ? "A dry run of" : "Importing",
                       args->rows.count, noun, text_plural((gint64)args->rows.count));
}
