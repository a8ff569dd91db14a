/* Which reader stands at which till. */
#include "base/text.h"
#include "cards/card.h"
#include "model/page.h"
#include "site/terminal.h"

static const Field reader_fields[] = {ROW_ID, FIELD(Reader, reader, TEXT)};
static const Shape reader_shape = SHAPE(Reader, reader_fields);

const Table reader_table = {
    .name = "readers",
    .noun = "reader",
    .shape = &reader_shape,
    .pulled_by = ROLES_SELLERS | ROLE_SET(ROLE_KIOSK),
    .changes = TABLE_CHANGES(reader_table, "readers"),
};

const char *reader_of(Txn *txn, Id terminal)
{
    const Reader *row = txn_get(txn, &reader_table, terminal);
    return row ? row->reader : NULL;
}

static const void *set(Txn *txn, const void *given)
{
    const ReaderArgs *args = given;
    const Terminal *terminal = txn_need(txn, &terminal_table, args->id);
    if (!terminal)
        return NULL;
    if (!g_regex_match_simple("^(tmr_[A-Za-z0-9]+)?$", args->reader, 0, 0))
        return txn_refuse(txn, &reason_invalid,
                          "A reader's id starts with tmr_, as in Stripe's Dashboard.");
    if (args->reader[0] && !role_in(terminal->role, ROLES_SELLERS | ROLE_SET(ROLE_KIOSK)))
        return txn_refuse(txn, &reason_invalid, "%s does not sell tickets.", terminal->name);
    const Reader *old = txn_get(txn, &reader_table, args->id);
    Reader *row = old ? txn_edit(txn, &reader_table, old) : TXN_NEW(txn, Reader);
    row->row.id = args->id;
    row->reader = pool_text(txn_pool(txn), text_or_null(args->reader));
    return txn_put(txn, &reader_table, row);
}

static const Field set_fields[] = {FIELD(ReaderArgs, id, ID, .required = true),
                                   FIELD(ReaderArgs, reader, TEXT, .required = true, .max = 64)};
static const Shape set_shape = SHAPE(ReaderArgs, set_fields);

const MutationType reader_set = {
    .action = {.name = "reader.set",
               .method = "POST",
               .route = "/terminals/{id}/reader",
               .roles = ROLES_MANAGERS,
               .args = &set_shape,
               .result = &reader_shape,
               .run = set},
};

static const void *list(Txn *txn, const void *args)
{
    static const Index all_readers = {.table = &reader_table};
    return page_scan(txn, (Scan){.index = &all_readers}, args);
}

PAGE_SHAPE(readers_shape, reader_shape);

const Action readers_query = {.name = "readers",
                              .method = "GET",
                              .route = "/readers",
                              .roles = ROLES_SELLERS,
                              .args = &page_args_shape,
                              .result = &readers_shape,
                              .run = list};
