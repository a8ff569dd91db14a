#include "auction/import.h"
#include "auction/lot.h"
#include "auction/numbers.h"
#include "base/amount.h"
#include "base/calendar.h"
#include "base/error.h"
#include "base/excerpt.h"
#include "base/text.h"
#include "site/site.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    int64_t line;
    const char *number, *title, *description, *starting_price, *reserve, *currency, *ends_at;
    const char *bidding, *increments, *soft_close, *soft_close_cap, *seller;
} Cells;

static const Field cell_fields[] = {
    IMPORT_LINE(Cells),
    IMPORT_CELL(Cells, number),
    IMPORT_CELL(Cells, title),
    IMPORT_CELL(Cells, description),
    IMPORT_CELL(Cells, starting_price),
    IMPORT_CELL(Cells, reserve),
    IMPORT_CELL(Cells, currency),
    IMPORT_CELL(Cells, ends_at),
    IMPORT_CELL(Cells, bidding),
    IMPORT_CELL(Cells, increments),
    IMPORT_CELL(Cells, soft_close),
    IMPORT_CELL(Cells, soft_close_cap),
    IMPORT_CELL(Cells, seller),
};
static const Shape cells_shape = SHAPE(Cells, cell_fields);

typedef struct {
    ImportArgs import;
    DateOrder date_order;
    DecimalMark decimal_mark;
    const char *ends_at; /* this and the rest stand in for an empty cell */
    Bidding bidding;
    Increments increments;
    Money step;
    int64_t soft_close_seconds, soft_close_cap_seconds;
} Args;

static const Field args_fields[] = {
    IMPORT_FIELDS(cells_shape),
    FIELD(ImportArgs, allow_repeats, BOOL),
    FIELD(Args, date_order, ENUM, .names = date_order_names),
    FIELD(Args, decimal_mark, ENUM, .names = decimal_mark_names),
    IMPORT_CELL(Args, ends_at),
    FIELD(Args, bidding, ENUM, .names = bidding_names),
    FIELD(Args, increments, ENUM, .names = increments_names),
    FIELD(Args, step, INT, .max = MONEY_MAX_PRICE),
    FIELD(Args, soft_close_seconds, INT, .max = INT32_MAX),
    FIELD(Args, soft_close_cap_seconds, INT, .max = INT32_MAX),
};
static const Shape args_shape = SHAPE(Args, args_fields);

typedef struct {
    Args args;           /* with the order and the mark that the file shows, unless given */
    Time default_end;    /* or 0 */
    GHashTable *sellers; /* Bidder by paddle; empty until one is wanted */
} Reading;

static const char *excerpt(Txn *txn, const char *text)
{
    return pool_adopt(txn_pool(txn), excerpt_of(text));
}

static bool says_no(const char *cell)
{
    g_autofree char *lower = g_ascii_strdown(cell, -1);
    return g_strv_contains((const char *const[]){"no", "none", "off", "no reserve", NULL}, lower);
}

static bool add_prices(const ImportRow *row, const Cells *cells, DecimalMark mark)
{
    return import_check_currency(row, cells->currency) &&
           import_add_money(row, "starting_price", cells->starting_price, mark) &&
           (!cells->reserve || says_no(cells->reserve) ||
            import_add_money(row, "reserve", cells->reserve, mark));
}

static bool read_end(Txn *txn, const char *text, DateOrder order, Time *end, GError **error)
{
    return calendar_read(text, site_zone(txn), order, end, error) &&
           (*end > txn_now(txn) || error_set(error, ERROR_INPUT, "has passed"));
}

static bool add_end(const ImportRow *row, const char *cell, const Reading *reading)
{
    g_autoptr(GError) error = NULL;
    Time end = reading->default_end;
    if (cell && !read_end(row->txn, cell, reading->args.date_order, &end, &error))
        return import_refuse_cell(row, "ends_at", cell, error->message);
    if (!end)
        return txn_refuse(row->txn, &reason_invalid,
                          "line %" PRId64 ": the lot has no end; add a column \"Ends\", or "
                          "give the import one end for all its lots",
                          row->line);
    char text[TIME_TEXT_SIZE];
    clock_format(end, text);
    import_add_text(row, "ends_at", text);
    return true;
}

static void add_choice(const ImportRow *row, const char *column, const char *cell,
                       const char *fallback)
{
    g_autofree char *lower = g_ascii_strdown(cell ? cell : fallback, -1);
    import_add_text(row, column, text_or_null(lower));
}

/* The cell names a ladder, or has the amount of a fixed step. */
static bool add_steps(const ImportRow *row, const char *cell, const Args *args)
{
    if (cell && strpbrk(cell, G_CSET_DIGITS))
        return import_add_money(row, "step", cell, args->decimal_mark);
    add_choice(row, "increments", cell, increments_names[args->increments]);
    return cell || args->step == INT_NONE ||
           json_object_set_new(row->members, "step", json_integer(args->step)) == 0;
}

static bool add_seconds(const ImportRow *row, const char *column, const char *cell, int64_t seconds)
{
    if (cell && says_no(cell))
        seconds = 0;
    else if (cell && !calendar_read_seconds(cell, &seconds))
        return import_refuse_cell(row, column, cell,
                                  "is not a length of time with its unit, such as 2 min or 90 s");
    g_autofree char *member = g_strconcat(column, "_seconds", NULL);
    return seconds == INT_NONE ||
           json_object_set_new(row->members, member, json_integer(seconds)) == 0;
}

static bool add_seller(const ImportRow *row, const char *cell, GHashTable *sellers)
{
    int64_t paddle;
    if (!cell)
        return true;
    if (!import_read_number(row, "seller", cell, &paddle))
        return false;
    if (!g_hash_table_size(sellers)) {
        List all = txn_list(row->txn, (Scan){.index = &bidders_with_paddle});
        for (size_t i = 0; i < all.count; i++) {
            const Bidder *bidder = all.items[i];
            g_hash_table_insert(sellers, (void *)&bidder->paddle, (void *)bidder);
        }
    }
    const Bidder *seller = g_hash_table_lookup(sellers, &paddle);
    if (!seller)
        return import_refuse_cell(row, "seller", cell, "is nobody's paddle; import bidders first");
    import_add_text(row, "seller", id_text(seller->row.id).text);
    return true;
}

static bool read_row(ImportRow *row, const void *given, void *context)
{
    const Cells *cells = given;
    const Reading *reading = context;
    const Args *args = &reading->args;
    row->line = cells->line;
    import_add_text(row, "title", cells->title);
    import_add_text(row, "description", cells->description);
    add_choice(row, "bidding", cells->bidding, bidding_names[args->bidding]);
    return import_add_number(row, "number", cells->number) &&
           add_prices(row, cells, args->decimal_mark) && add_steps(row, cells->increments, args) &&
           add_end(row, cells->ends_at, reading) &&
           add_seconds(row, "soft_close", cells->soft_close, args->soft_close_seconds) &&
           add_seconds(row, "soft_close_cap", cells->soft_close_cap,
                       args->soft_close_cap_seconds) &&
           add_seller(row, cells->seller, reading->sellers);
}

static ImportLabel label(const void *stored)
{
    const Lot *lot = stored;
    return (ImportLabel){lot->number, lot->title};
}

static const void *store(Txn *txn, const void *draft, Id id)
{
    return lot_register(txn, draft, id);
}

static const char *describe_lot(Txn *txn, const void *stored)
{
    const Lot *lot = stored;
    g_autofree char *end = clock_local(lot->ends_at, site_zone(txn), "%a %-d %b %Y %T %Z");
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Lot %" PRId64 ": %s; from %s; ends %s; %s; increments %s", lot->number,
                    lot->title, site_money(txn, lot->starting_price), end,
                    bidding_names[lot->bidding],
                    lot->step > 0 ? site_money(txn, lot->step) : increments_names[lot->increments]);
    if (lot->reserve != INT_NONE)
        g_string_append_printf(out, "; reserve %s", site_money(txn, lot->reserve));
    if (lot->soft_close_seconds)
        g_string_append_printf(out, "; soft close %" PRId64 " s, up to %" PRId64 " s",
                               lot->soft_close_seconds, lot->soft_close_cap_seconds);
    const Bidder *seller =
        id_is_none(lot->seller) ? NULL : txn_get(txn, &bidder_table, lot->seller);
    if (seller)
        g_string_append_printf(out, "; sold by %s", seller->name);
    if (lot->description)
        g_string_append_printf(out, "; \"%s\"", excerpt(txn, lot->description));
    return pool_adopt(txn_pool(txn), g_string_free(out, FALSE));
}

static void learn_spelling(Args *args)
{
    DateOrder order = ORDER_UNKNOWN;
    DecimalMark mark = MARK_UNKNOWN;
    for (size_t i = 0; i < args->import.rows.count; i++) {
        const Cells *cells = args->import.rows.items[i];
        order |= cells->ends_at ? calendar_order(cells->ends_at) : ORDER_UNKNOWN;
        const char *amounts[] = {cells->starting_price, cells->reserve, cells->increments};
        for (size_t k = 0; k < G_N_ELEMENTS(amounts); k++)
            mark |= amounts[k] ? amount_mark(amounts[k]) : MARK_UNKNOWN;
    }
    args->date_order = args->date_order ? args->date_order : order;
    args->decimal_mark = args->decimal_mark ? args->decimal_mark : mark;
}

static const void *run(Txn *txn, const void *given)
{
    static const ImportKind kind = {.create = &lot_create,
                                    .number_noun = "lot",
                                    .present = &lots_open,
                                    .by_number = &lots_open_by_number,
                                    .highest = numbers_highest_lot,
                                    .label = label,
                                    .read = read_row,
                                    .store = store,
                                    .describe = describe_lot};
    const Args *args = given;
    g_autoptr(GHashTable) sellers = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GError) error = NULL;
    Reading reading = {.args = *args, .sellers = sellers};
    if (args->ends_at &&
        !read_end(txn, args->ends_at, args->date_order, &reading.default_end, &error))
        return txn_refuse(txn, &reason_invalid, "the default end \"%s\" %s",
                          excerpt(txn, args->ends_at), error->message);
    learn_spelling(&reading.args);
    return import_run(txn, &kind, &args->import, &reading);
}

static const char *describe(Txn *txn, const void *args)
{
    return import_describe(txn, args, "lot");
}

const MutationType lot_import = {
    .action = {.name = "lot.import",
               .method = "POST",
               .route = "/lot-imports",
               .roles = ROLES_DESK,
               .args = &args_shape,
               .result = &imported_shape,
               .run = run},
    .creates = true,
    .describe = describe,
};
