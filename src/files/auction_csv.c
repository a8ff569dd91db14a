#include "files/auction_csv.h"

#include "base/error.h"
#include "files/sheet.h"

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
    [INCREMENTS] = {.names = "increments|increment|bid increment|minimum increment|minimum raise|"
                             "min raise|step|ladder",
                    .has_unit = true},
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
        sheet_set(row, members[i], cells[i]);
    if (cells[END_DATE])
        sheet_set_time(row, "ends_at", cells[END_DATE],
                       cells[END_TIME] ? cells[END_TIME] : cells[END]);
    else
        sheet_set_time(row, "ends_at", cells[END], cells[END_TIME]);
    return sheet_check_not_total(cells[NUMBER], cells[TITLE], error);
}

static bool fill_bidder(json_t *row, const char *const *cells, GError **error)
{
    const char *name = cells[NAME], *last = cells[LAST_NAME], *contact = NULL;
    sheet_set(row, "paddle", cells[PADDLE]);
    if (name && (!last || cells[FIRST_NAME] || g_str_has_suffix(name, last)))
        sheet_set(row, "name", name);
    else
        sheet_set_joined(row, "name", name ? name : cells[FIRST_NAME], last);
    for (size_t i = CONTACT; i <= EMAIL && !contact; i++)
        contact = cells[i];
    sheet_set(row, "contact", contact);
    size_t digits = contact ? strspn(contact, "0123456789.,") : 0;
    if (digits && g_ascii_strncasecmp(contact + digits, "e+", 2) == 0 && !strchr(contact, '@'))
        return error_set(error, ERROR_INPUT,
                         "a spreadsheet has rounded the phone number; format its column as text");
    return sheet_check_not_total(cells[PADDLE], name, error);
}

bool auction_csv_read_lots(const char *media_type G_GNUC_UNUSED, const char *bytes, size_t size,
                           json_t *args, GError **error)
{
    Sheet sheet = {.columns = lot_columns, .column_count = LOT_COLUMNS, .fill = fill_lot};
    return sheet_read(sheet, bytes, size, args, error);
}

bool auction_csv_read_bidders(const char *media_type G_GNUC_UNUSED, const char *bytes, size_t size,
                              json_t *args, GError **error)
{
    Sheet sheet = {.columns = bidder_columns, .column_count = BIDDER_COLUMNS, .fill = fill_bidder};
    return sheet_read(sheet, bytes, size, args, error);
}
