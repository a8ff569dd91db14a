/* A schedule from the cells of a file. */
#include "base/calendar.h"
#include "base/text.h"
#include "catalogue/catalogue.h"
#include "catalogue/schedule.h"
#include "site/site.h"
#include "tickets/hall.h"
#include "tickets/price.h"
#include "tickets/production.h"

#include <inttypes.h>

typedef struct {
    int64_t line;
    const char *title, *year, *code, *rating, *running_time;
    const char *starts_at, *screen, *capacity, *price, *currency, *price_list;
} Cells;

static const Field cell_fields[] = {
    IMPORT_LINE(Cells),
    IMPORT_CELL(Cells, title),
    IMPORT_CELL(Cells, year),
    IMPORT_CELL(Cells, code),
    IMPORT_CELL(Cells, rating),
    IMPORT_CELL(Cells, running_time),
    IMPORT_CELL(Cells, starts_at),
    IMPORT_CELL(Cells, screen),
    IMPORT_CELL(Cells, capacity),
    IMPORT_CELL(Cells, price),
    IMPORT_CELL(Cells, currency),
    IMPORT_CELL(Cells, price_list),
};
static const Shape cells_shape = SHAPE(Cells, cell_fields);

typedef struct {
    ImportArgs import;
    DateOrder date_order;
    DecimalMark decimal_mark;
    const char *screen, *price; /* these stand in for an empty cell */
} Args;

static const Field args_fields[] = {
    IMPORT_FIELDS(cells_shape),
    FIELD(Args, date_order, ENUM, .names = date_order_names),
    FIELD(Args, decimal_mark, ENUM, .names = decimal_mark_names),
    IMPORT_CELL(Args, screen),
    IMPORT_CELL(Args, price),
};
static const Shape args_shape = SHAPE(Args, args_fields);

typedef struct {
    Txn *txn;
    Args args; /* with the order and the mark that the file shows, unless given */
    List halls, price_lists;
    GHashTable *productions; /* by the cells that describe one */
    GPtrArray *warnings;
} Reading;

static bool add_whole(const ImportRow *row, const char *column, const char *cell)
{
    gint64 number;
    if (cell && !g_ascii_string_to_signed(cell, 10, 0, G_MAXINT64, &number, NULL))
        return import_refuse_cell(row, column, cell, "is not a whole number");
    return !cell || json_object_set_new(row->members, column, json_integer(number)) == 0;
}

static bool add_minutes(const ImportRow *row, const char *cell)
{
    int64_t minutes;
    if (cell && !calendar_read_minutes(cell, &minutes))
        return import_refuse_cell(row, "running_time", cell,
                                  "is not a running time, such as 118, 1 h 58 min or 1:58");
    return !cell || json_object_set_new(row->members, "minutes", json_integer(minutes)) == 0;
}

static void warn_if_other(const Reading *reading, int64_t line, const Production *draft,
                          const Production *kept)
{
    if ((draft->rating && !text_same(draft->rating, kept->rating)) ||
        (draft->minutes != INT_NONE && draft->minutes != kept->minutes))
        if (reading->warnings->len < IMPORT_MAX_IGNORED)
            g_ptr_array_add(reading->warnings,
                            pool_printf(txn_pool(reading->txn),
                                        "line %" PRId64 ": %s stays %s, and not %s.", line,
                                        kept->title, production_facts(reading->txn, kept),
                                        production_facts(reading->txn, draft)));
}

static const Production *read_production(const Reading *reading, const Cells *cells)
{
    Cells own = {.title = cells->title,
                 .year = cells->year,
                 .code = cells->code,
                 .rating = cells->rating,
                 .running_time = cells->running_time};
    const char *key = json_text(&cells_shape, &own, ROLE_OWNER, txn_pool(reading->txn));
    const Production *production = g_hash_table_lookup(reading->productions, key);
    if (production)
        return production;
    g_autoptr(json_t) members = json_object();
    ImportRow row = {reading->txn, cells->line, members};
    import_add_text(&row, "title", cells->title);
    import_add_text(&row, "code", cells->code);
    import_add_text(&row, "rating", cells->rating);
    const Production *draft =
        add_whole(&row, "year", cells->year) && add_minutes(&row, cells->running_time)
            ? import_draft(&row, &production_create)
            : NULL;
    if (!draft)
        return NULL;
    production = production_settle(reading->txn, draft);
    warn_if_other(reading, cells->line, draft, production);
    g_hash_table_insert(reading->productions, (void *)key, (void *)production);
    return production;
}

/* "2" means "Screen 2", unless a hall is called just that. */
static bool means(const char *cell, const char *name, bool by_last_word)
{
    const char *last = by_last_word ? strrchr(name, ' ') : name;
    return last && id_equal(id_of_name(last), id_of_name(cell));
}

/* Adds the id of the one row that has the cell as its "name". */
static bool add_named(const ImportRow *row, const char *column, const char *cell,
                      const char *member, const Table *table, List rows)
{
    const Field *name = shape_field(table->shape, "name");
    g_autoptr(GString) known = g_string_new(NULL);
    size_t found = 0;
    for (int by_last_word = 0; by_last_word <= 1 && !found; by_last_word++)
        for (size_t i = 0; i < rows.count; i++) {
            const char *own = FIELD_AT(const char *, rows.items[i], name);
            if (means(cell, own, by_last_word) && ++found)
                import_add_text(row, member, id_text(((const Row *)rows.items[i])->id).text);
            if (by_last_word && known->len < 200)
                g_string_append_printf(known, "%s%s", i ? ", " : "", own);
        }
    const char *why =
        found ? pool_printf(txn_pool(row->txn), "fits more than one %s; rename one", table->noun)
              : pool_printf(txn_pool(row->txn), "is no %s of this site, which has %s", table->noun,
                            rows.count ? known->str : "none");
    return found == 1 || import_refuse_cell(row, column, cell, why);
}

static bool add_room(const ImportRow *row, const Cells *cells, const Reading *reading)
{
    if (cells->capacity && !cells->screen)
        return add_whole(row, "capacity", cells->capacity);
    const char *screen = cells->screen ? cells->screen : reading->args.screen;
    if (!screen && reading->halls.count == 1)
        screen = ((const Hall *)reading->halls.items[0])->name;
    if (!screen)
        return txn_refuse(row->txn, &reason_invalid,
                          "line %" PRId64 ": the show has no screen; fill in a column \"screen\", "
                          "or \"capacity\" for general admission",
                          row->line);
    return add_named(row, "screen", screen, "hall", &hall_table, reading->halls);
}

static bool add_start(const ImportRow *row, const char *cell, DateOrder order)
{
    g_autoptr(GError) error = NULL;
    Time start;
    if (!cell)
        return txn_refuse(row->txn, &reason_invalid,
                          "line %" PRId64 ": the show has no date and time; fill in the columns "
                          "\"date\" and \"time\"",
                          row->line);
    if (!calendar_read(cell, site_zone(row->txn), order, &start, &error))
        return import_refuse_cell(row, "starts_at", cell, error->message);
    char text[TIME_TEXT_SIZE];
    clock_format(start, text);
    import_add_text(row, "starts_at", text);
    return true;
}

static const Show *read_show(const Reading *reading, const Cells *cells)
{
    const Production *production = read_production(reading, cells);
    if (!production)
        return NULL;
    g_autoptr(json_t) members = json_object();
    ImportRow row = {reading->txn, cells->line, members};
    const char *price = cells->price ? cells->price : reading->args.price;
    import_add_text(&row, "title", cells->title);
    import_add_text(&row, "production", id_text(production->row.id).text);
    bool is_read =
        add_start(&row, cells->starts_at, reading->args.date_order) &&
        add_room(&row, cells, reading) && import_check_currency(&row, cells->currency) &&
        import_add_money(&row, "price", price && text_same(price, "free") ? "0" : price,
                         reading->args.decimal_mark) &&
        (!cells->price_list || add_named(&row, "price_list", cells->price_list, "price_list",
                                         &price_list_table, reading->price_lists));
    const Show *read = is_read ? import_draft(&row, &show_create) : NULL;
    Show *draft = read ? txn_edit(row.txn, &show_table, read) : NULL;
    if (draft && !show_settle_price(row.txn, draft))
        return txn_refuse(row.txn, &reason_invalid,
                          "line %" PRId64 ": the show has no price; fill in a column \"price\", or "
                          "make a default price list with an adult price",
                          row.line);
    return draft;
}

static void learn_spelling(Args *args)
{
    DateOrder order = ORDER_UNKNOWN;
    DecimalMark mark = MARK_UNKNOWN;
    for (size_t i = 0; i < args->import.rows.count; i++) {
        const Cells *cells = args->import.rows.items[i];
        order |= cells->starts_at ? calendar_order(cells->starts_at) : ORDER_UNKNOWN;
        mark |= cells->price ? amount_mark(cells->price) : MARK_UNKNOWN;
    }
    args->date_order = args->date_order ? args->date_order : order;
    args->decimal_mark = args->decimal_mark ? args->decimal_mark : mark;
}

static const Imported *add_all(const Reading *reading, const Show *const *drafts, Time from)
{
    Txn *txn = reading->txn;
    List rows = reading->args.import.rows;
    g_auto(Schedule) schedule;
    schedule_open(txn, from, &schedule);
    g_ptr_array_extend(schedule.warnings, reading->warnings, NULL, NULL);
    for (size_t i = 0; i < rows.count; i++) {
        const Cells *cells = rows.items[i];
        if (drafts[i]->starts_at <= txn_now(txn) && !schedule_knows(&schedule, drafts[i])) {
            import_refuse_cell(&(ImportRow){.txn = txn, .line = cells->line}, "starts_at",
                               cells->starts_at, "has passed");
            return NULL;
        }
        if (!schedule_add(&schedule, drafts[i]))
            return NULL;
    }
    Imported *imported = schedule_report(&schedule);
    imported->ignored_columns = reading->args.import.ignored_columns;
    return imported;
}

static const void *run(Txn *txn, const void *given)
{

    g_autoptr(GHashTable) productions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new();
    Reading reading = {.txn = txn,
                       .args = *(const Args *)given,
                       .halls = txn_list(txn, (Scan){.index = &halls_current}),
                       .price_lists = txn_list(txn, (Scan){.index = &price_lists_all}),
                       .productions = productions,
                       .warnings = warnings};
    learn_spelling(&reading.args);
    List rows = reading.args.import.rows;
    const Show **drafts = POOL_NEW(txn_pool(txn), const Show *, rows.count);
    Time from = TIME_MAX;
    for (size_t i = 0; i < rows.count; i++) {
        drafts[i] = read_show(&reading, rows.items[i]);
        if (!drafts[i])
            return NULL;
        from = MIN(from, drafts[i]->starts_at);
    }
    return import_finish(txn, reading.args.import.dry_run, &imported_shape,
                         add_all(&reading, drafts, from));
}

static const char *describe(Txn *txn, const void *args)
{
    return import_describe(txn, args, "show");
}

const MutationType schedule_import = {
    .action = {.name = "schedule.import",
               .method = "POST",
               .route = "/schedule-imports",
               .roles = ROLES_MANAGERS,
               .args = &args_shape,
               .result = &imported_shape,
               .run = run},
    .creates = true,
    .describe = describe,
};
