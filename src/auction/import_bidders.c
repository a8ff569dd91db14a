#include "auction/bidder.h"
#include "auction/import.h"
#include "auction/numbers.h"

#include <inttypes.h>

typedef struct {
    int64_t line;
    const char *paddle, *name, *contact;
} Cells;

static const Field cell_fields[] = {IMPORT_LINE(Cells), IMPORT_CELL(Cells, paddle),
                                    IMPORT_CELL(Cells, name),
                                    IMPORT_CELL(Cells, contact, PERSONAL)};
static const Shape cells_shape = SHAPE(Cells, cell_fields);

static const Field args_fields[] = {IMPORT_FIELDS(cells_shape),
                                    FIELD(ImportArgs, allow_repeats, BOOL)};
static const Shape args_shape = SHAPE(ImportArgs, args_fields);

static bool read_row(ImportRow *row, const void *given, void *context G_GNUC_UNUSED)
{
    const Cells *cells = given;
    row->line = cells->line;
    import_add_text(row, "name", cells->name);
    import_add_text(row, "contact", cells->contact);
    return import_add_number(row, "paddle", cells->paddle);
}

static ImportLabel label(const void *stored)
{
    const Bidder *bidder = stored;
    return (ImportLabel){bidder->paddle, bidder->name};
}

static const void *store(Txn *txn, const void *draft, Id id)
{
    return bidder_register(txn, draft, id);
}

static const char *describe_bidder(Txn *txn, const void *stored)
{
    const Bidder *bidder = stored;
    return pool_printf(txn_pool(txn), "Paddle %" PRId64 ": %s; %s contact", bidder->paddle,
                       bidder->name, bidder->contact ? "has a" : "no");
}

static const void *run(Txn *txn, const void *args)
{
    static const ImportKind kind = {.create = &bidder_create,
                                    .number_noun = "paddle",
                                    .present = &bidders_with_paddle,
                                    .by_number = &bidders_with_paddle,
                                    .highest = numbers_highest_paddle,
                                    .label = label,
                                    .read = read_row,
                                    .store = store,
                                    .describe = describe_bidder};
    return import_run(txn, &kind, args, NULL);
}

static const char *describe(Txn *txn, const void *args)
{
    return import_describe(txn, args, "bidder");
}

const MutationType bidder_import = {
    .action = {.name = "bidder.import",
               .method = "POST",
               .route = "/bidder-imports",
               .roles = ROLES_DESK,
               .args = &args_shape,
               .result = &imported_shape,
               .run = run},
    .creates = true,
    .describe = describe,
};
