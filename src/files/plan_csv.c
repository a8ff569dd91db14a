#include "base/error.h"
#include "base/excerpt.h"
#include "files/plan_formats.h"
#include "files/plan_layout.h"
#include "files/table.h"

enum { SECTION, ROW, SEAT, START, END, CATEGORY, COLUMN_COUNT };
enum { MAX_NUMBER = 2000000000 };

static const TableColumn columns[COLUMN_COUNT] = {
    [SECTION] = {.names = "section|sector|zone|block|section name|zone name|area", .numeric = true},
    [ROW] = {.names = "row|row number|row no|row name|row label",
             .required = true,
             .numeric = true},
    [SEAT] = {.names = "seat|seat number|seat no|number", .numeric = true},
    [START] = {.names = "start|first seat|first|from", .numeric = true},
    [END] = {.names = "end|last seat|last|to", .numeric = true},
    [CATEGORY] = {.names = "category|price category|seat category", .numeric = true},
};

/* What a spreadsheet makes of a number: 1,001 or 1E+3 or #REF! or n/a. */
#define MANGLED_NUMBER "^(\\d{1,3}[., ]\\d{3}|[\\d.,]+e[+-]\\d+|#.*[!?]|#?n/a|nan|inf)$"

typedef struct {
    PlanDraft *draft;
    GRegex *mangled;
    GHashTable *rows; /* the keys of those seen */
    const char *row;  /* the key of the last line's */
} Import;

static bool filled(const char *cell)
{
    return cell && *cell;
}

static bool enter_row(Import *import, const char *const *cells, const char *where, GError **error)
{
    if (cells[SECTION] && !*cells[SECTION])
        return error_set(error, ERROR_INPUT, "the section is empty; name it on every line");
    if (!*cells[ROW])
        return error_set(error, ERROR_INPUT, "the row is empty; name it on every line");
    const char *section = cells[SECTION] ? cells[SECTION] : "", *row = cells[ROW];
    if (!plan_draft_label(import->draft, section, "section's name", &section, error) ||
        !plan_draft_label(import->draft, row, "row's label", &row, error))
        return false;
    g_autofree char *section_key = plan_draft_key(section);
    g_autofree char *row_key = plan_draft_key(row);
    g_autofree char *key = g_strconcat(section_key, "\n", row_key, NULL);
    if (g_strcmp0(key, import->row) == 0)
        return true;
    if (!plan_draft_row(import->draft, section, row, error))
        return false;
    import->row = key;
    if (!g_hash_table_add(import->rows, g_steal_pointer(&key)))
        plan_draft_warn(import->draft,
                        "%s: row %s goes on after other rows; a party is seated together only "
                        "within one part of it",
                        where, row);
    return true;
}

static bool read_number(const char *cell, const char *what, guint64 *number, GError **error)
{
    if (g_ascii_string_to_unsigned(cell, 10, 0, MAX_NUMBER, number, NULL))
        return true;
    g_autofree char *shown = excerpt_of(cell);
    return error_set(error, ERROR_INPUT, "the %s \"%s\" is not a whole number from 0 to %d", what,
                     shown, MAX_NUMBER);
}

static bool add_range(PlanDraft *draft, const char *const *cells, const char *category,
                      const char *where, GError **error)
{
    guint64 start, end;
    if (!read_number(cells[START], "start", &start, error) ||
        !read_number(cells[END], "end", &end, error))
        return false;
    if (end < start)
        return error_set(error, ERROR_INPUT, "the range ends at %d, before its start at %d",
                         (int)end, (int)start);
    if (!plan_draft_has_room(draft, end - start + 1, error))
        return false;
    for (guint64 number = start; number <= end; number++) {
        char text[sizeof "2000000000"];
        g_snprintf(text, sizeof text, "%d", (int)number);
        if (!plan_draft_seat(draft, text, category, where, error))
            return false;
    }
    return true;
}

static bool add_seat(const Import *import, const char *cell, const char *category,
                     const char *where, GError **error)
{
    PlanDraft *draft = import->draft;
    if (!filled(cell))
        return error_set(error, ERROR_INPUT, "no seat is given");
    if (!plan_draft_seat(draft, cell, category, where, error))
        return false;
    const char *number = draft->plan.seats[draft->plan.seat_count - 1].number;
    if (g_regex_match(import->mangled, number, 0, NULL))
        plan_draft_warn(draft,
                        "%s: the seat will be printed as \"%s\"; write a number as plain digits",
                        where, number);
    return true;
}

static bool read_line(const char *const *cells, size_t line, void *context, GError **error)
{
    Import *import = context;
    bool has_ranges = cells[START] && cells[END];
    if (!has_ranges && !cells[SEAT])
        return error_set(error, ERROR_INPUT,
                         "the header above needs a column \"seat\", or \"start\" and \"end\"");
    g_autofree char *where = g_strdup_printf("line %zu", line);
    const char *category = cells[CATEGORY] ? cells[CATEGORY] : "";
    if (!enter_row(import, cells, where, error))
        return false;
    if (has_ranges && (filled(cells[START]) || filled(cells[END])))
        return add_range(import->draft, cells, category, where, error);
    return add_seat(import, cells[SEAT], category, where, error);
}

bool plan_csv_read(PlanDraft *draft, const char *bytes, size_t size, GError **error)
{
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) mangled = g_regex_new(MANGLED_NUMBER, G_REGEX_CASELESS, 0, NULL);
    Import import = {.draft = draft, .mangled = mangled, .rows = rows};
    if (!table_read(bytes, size, columns, COLUMN_COUNT, read_line, &import, NULL, error))
        return false;
    if (!draft->plan.seat_count)
        return error_set(error, ERROR_INPUT, "there are no seats below the header");
    return plan_layout(&draft->plan, error);
}
