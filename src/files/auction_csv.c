#include "files/auction_csv.h"

#include "auction/import.h"
#include "base/error.h"
#include "base/excerpt.h"
#include "base/text.h"
#include "files/table.h"

#include <string.h>

enum {
    NUMBER,
    TITLE,
    DESCRIPTION,
    PRICE,
    RESERVE,
    CURRENCY,
    BIDDING,
    INCREMENTS,
    SOFT_CLOSE,
    SOFT_CLOSE_CAP,
    SELLER,
    END,
    END_DATE,
    END_TIME,
    LOT_COLUMNS
};

static const TableColumn lot_columns[LOT_COLUMNS] = {
    [NUMBER] = {.names = "number|lot number|lot no|lot nr|lot|item number|item no|no|nr",
                .numeric = true},
    [TITLE] = {.names = "title|lot title|item title|lot name|item name|item|name",
               .required = true},
    [DESCRIPTION] = {.names = "description|lot description|item description|details"},
    [PRICE] = {.names = "starting price|start price|starting bid|start bid|opening bid|"
                        "opening price|minimum bid|min bid|price",
               .required = true,
               .has_unit = true},
    [RESERVE] = {.names = "reserve|reserve price", .has_unit = true},
    [CURRENCY] = {.names = "currency"},
    [BIDDING] = {.names = "bidding|bidding type|bid type"},
    [INCREMENTS] = {.names = "increments|increment|ladder"},
    [SOFT_CLOSE] = {.names = "soft close", .numeric = true, .has_unit = true},
    [SOFT_CLOSE_CAP] = {.names = "soft close cap", .numeric = true, .has_unit = true},
    [SELLER] = {.names = "seller paddle|seller number|seller no|seller", .numeric = true},
    [END] = {.names = "ends at|end|ends|closes at|closes|close|closing|deadline", .has_unit = true},
    [END_DATE] = {.names = "end date|closing date|close date|date"},
    [END_TIME] = {.names = "end time|closing time|close time|time", .has_unit = true},
};

enum { PADDLE, NAME, FIRST_NAME, LAST_NAME, CONTACT, MOBILE, PHONE, EMAIL, BIDDER_COLUMNS };

static const TableColumn bidder_columns[BIDDER_COLUMNS] = {
    [PADDLE] = {.names = "paddle|paddle number|paddle no|bidder number|bidder no|bid number|"
                         "number|no|nr",
                .numeric = true},
    [NAME] = {.names = "name|full name|bidder name|guest name|bidder|guest", .suffices = true},
    [FIRST_NAME] = {.names = "first name|given name|forename|first"},
    [LAST_NAME] = {.names = "last name|family name|surname|last"},
    [CONTACT] = {.names = "contact", .numeric = true},
    [MOBILE] = {.names = "mobile|mobile phone|mobile number|cell|cell phone", .numeric = true},
    [PHONE] = {.names = "phone|phone number|phone no|telephone|tel", .numeric = true},
    [EMAIL] = {.names = "email|email address"},
};

typedef struct {
    const TableColumn *columns;
    size_t column_count;

    /* Gets NULL for an empty cell too. */
    bool (*fill)(json_t *row, const char *const *cells, GError **error);
    json_t *rows;
} Sheet;

static void set(json_t *row, const char *member, const char *cell)
{
    if (cell)
        json_object_set_new(row, member, json_string(cell));
}

static void set_joined(json_t *row, const char *member, const char *first, const char *second)
{
    g_autofree char *both = first && second ? g_strjoin(" ", first, second, NULL) : NULL;
    set(row, member, both ? both : first ? first : second);
}

static bool check_not_total(const char *number, const char *name, GError **error)
{
    bool is_total = !number && name &&
                    (text_same(name, "total") || text_same(name, "totals") ||
                     text_same(name, "grand total") || text_same(name, "sum"));
    return !is_total || error_set(error, ERROR_INPUT, "this looks like a row of totals; remove it");
}

static bool fill_lot(json_t *row, const char *const *cells, GError **error)
{
    static const char *const members[END] = {[NUMBER] = "number",
                                             [TITLE] = "title",
                                             [DESCRIPTION] = "description",
                                             [PRICE] = "starting_price",
                                             [RESERVE] = "reserve",
                                             [CURRENCY] = "currency",
                                             [BIDDING] = "bidding",
                                             [INCREMENTS] = "increments",
                                             [SOFT_CLOSE] = "soft_close",
                                             [SOFT_CLOSE_CAP] = "soft_close_cap",
                                             [SELLER] = "seller"};
    for (size_t i = 0; i < END; i++)
        set(row, members[i], cells[i]);
    if (cells[END_DATE])
        set_joined(row, "ends_at", cells[END_DATE], cells[END_TIME] ? cells[END_TIME] : cells[END]);
    else
        set_joined(row, "ends_at", cells[END], cells[END_TIME]);
    return check_not_total(cells[NUMBER], cells[TITLE], error);
}

static bool fill_bidder(json_t *row, const char *const *cells, GError **error)
{
    const char *name = cells[NAME], *last = cells[LAST_NAME], *contact = NULL;
    set(row, "paddle", cells[PADDLE]);
    if (name && (!last || cells[FIRST_NAME] || g_str_has_suffix(name, last)))
        set(row, "name", name);
    else
        set_joined(row, "name", name ? name : cells[FIRST_NAME], last);
    for (size_t i = CONTACT; i <= EMAIL && !contact; i++)
        contact = cells[i];
    set(row, "contact", contact);
    size_t digits = contact ? strspn(contact, "0123456789.,") : 0;
    if (digits && g_ascii_strncasecmp(contact + digits, "e+", 2) == 0 && !strchr(contact, '@'))
        return error_set(error, ERROR_INPUT,
                         "a spreadsheet has rounded the phone number; format its column as text");
    return check_not_total(cells[PADDLE], name, error);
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
    if (json_array_size(sheet->rows) == LOTS_AT_ONCE)
        return error_set(error, ERROR_TOO_LARGE, "an import has up to %d rows; split the file",
                         LOTS_AT_ONCE);
    const char *contents[MAX((int)LOT_COLUMNS, (int)BIDDER_COLUMNS)];
    for (size_t i = 0; i < sheet->column_count; i++)
        contents[i] = content(cells[i]);
    json_t *row = json_object();
    json_array_append_new(sheet->rows, row);
    return sheet->fill(row, contents, error) && check_members(row, error) &&
           json_object_set_new(row, "line", json_integer((json_int_t)line)) == 0;
}

static bool read_sheet(Sheet sheet, const char *bytes, size_t size, json_t *args, GError **error)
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

bool auction_csv_read_lots(const char *media_type G_GNUC_UNUSED, const char *bytes, size_t size,
                           json_t *args, GError **error)
{
    Sheet sheet = {.columns = lot_columns, .column_count = LOT_COLUMNS, .fill = fill_lot};
    return read_sheet(sheet, bytes, size, args, error);
}

bool auction_csv_read_bidders(const char *media_type G_GNUC_UNUSED, const char *bytes, size_t size,
                              json_t *args, GError **error)
{
    Sheet sheet = {.columns = bidder_columns, .column_count = BIDDER_COLUMNS, .fill = fill_bidder};
    return read_sheet(sheet, bytes, size, args, error);
}
