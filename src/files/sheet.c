#include "files/sheet.h"

#include "base/error.h"
#include "base/excerpt.h"
#include "base/text.h"
#include "site/sheet.h"

#include <string.h>

void sheet_set(json_t *row, const char *member, const char *cell)
{
    if (cell)
        json_object_set_new(row, member, json_string(cell));
}

void sheet_set_joined(json_t *row, const char *member, const char *first, const char *second)
{
    g_autofree char *both = first && second ? g_strjoin(" ", first, second, NULL) : NULL;
    sheet_set(row, member, both ? both : first ? first : second);
}

/* A spreadsheet gives a date a time of its own, which says nothing. */
void sheet_set_time(json_t *row, const char *member, const char *date, const char *time)
{
    static GRegex *midnight;
    if (g_once_init_enter(&midnight))
        g_once_init_leave(&midnight,
                          g_regex_new("[ T](?:0?0:00(?::00)?|12:00(?::00)? AM)$", 0, 0, NULL));
    g_autofree char *day =
        date && time ? g_regex_replace_literal(midnight, date, -1, 0, "", 0, NULL) : NULL;
    sheet_set_joined(row, member, day ? day : date, time);
}

bool sheet_check_not_total(const char *number, const char *name, GError **error)
{
    bool is_total = !number && name &&
                    (text_same(name, "total") || text_same(name, "totals") ||
                     text_same(name, "grand total") || text_same(name, "sum"));
    return !is_total || error_set(error, ERROR_INPUT, "this looks like a row of totals; remove it");
}

/* Without the apostrophe that keeps a spreadsheet from running it; NULL if it says nothing. */
static const char *content(const char *cell)
{
    static const char *const blanks[] = {"", "-", "–", "—", "n/a", "N/A", NULL};
    if (!cell || g_strv_contains(blanks, cell))
        return NULL;
    return cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1]));
}

static bool check_members(json_t *row, GError **error)
{
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
        const char *column = json_object_iter_key(at);
        const char *cell = json_string_value(json_object_iter_value(at));
        if (g_utf8_strlen(cell, -1) > IMPORT_MAX_CELL)
            return error_set(error, ERROR_INPUT, "\"%s\" is longer than %d characters", column,
                             IMPORT_MAX_CELL);
        for (; *cell; cell = g_utf8_next_char(cell))
            if (text_is_control(g_utf8_get_char(cell)))
                return error_set(error, ERROR_INPUT, "\"%s\" has the control character U+%04X",
                                 column, g_utf8_get_char(cell));
    }
    return true;
}

static bool add_row(const char *const *cells, size_t line, void *context, GError **error)
{
    const Sheet *sheet = context;
    if (json_array_size(sheet->rows) == IMPORT_MAX_ROWS)
        return error_set(error, ERROR_TOO_LARGE, "an import has up to %d rows; split the file",
                         IMPORT_MAX_ROWS);
    g_autofree const char **contents = g_new(const char *, sheet->column_count);
    for (size_t i = 0; i < sheet->column_count; i++)
        contents[i] = content(cells[i]);
    json_t *row = json_object();
    json_array_append_new(sheet->rows, row);
    return sheet->fill(row, contents, error) && check_members(row, error) &&
           json_object_set_new(row, "line", json_integer((json_int_t)line)) == 0;
}

bool sheet_read(Sheet sheet, const char *bytes, size_t size, json_t *args, GError **error)
{
    if (!size)
        return error_set(error, ERROR_INPUT, "the file is empty");
    sheet.rows = json_array();
    json_object_set_new(args, "rows", sheet.rows);
    g_autoptr(GPtrArray) ignored = g_ptr_array_new_with_free_func(g_free);
    if (!table_read(bytes, size, sheet.columns, sheet.column_count, add_row, &sheet, ignored,
                    error))
        return false;
    json_t *headings = json_array();
    for (guint i = 0; i < MIN(ignored->len, IMPORT_MAX_IGNORED); i++) {
        g_autofree char *start = excerpt_of(ignored->pdata[i]);
        json_array_append_new(headings, json_string(start));
    }
    json_object_set_new(args, "ignored_columns", headings);
    return json_array_size(sheet.rows) ||
           error_set(error, ERROR_INPUT, "there are no rows below the header");
}
