#include "files/schedule_csv.h"

#include "base/error.h"
#include "files/sheet.h"
#include "site/sheet.h"

enum {
    TITLE,
    YEAR,
    CODE,
    RATING,
    RUNNING_TIME,
    SCREEN,
    CAPACITY,
    PRICE,
    CURRENCY,
    PRICE_LIST,
    START,
    DATE,
    TIME,
    COLUMNS
};

static const TableColumn columns[COLUMNS] = {
    [TITLE] = {.names = "title|film title|movie title|film|movie|production|show|event|name",
               .required = true},
    [YEAR] = {.names = "release year|production year|year", .numeric = true},
    [CODE] = {.names = "film code|film id|production code|imdb|imdb id|eidr", .numeric = true},
    [RATING] = {.names = "age rating|certificate|cert|age limit|classification|rating|age",
                .numeric = true},
    [RUNNING_TIME] = {.names = "running time|runtime|duration|length|minutes|mins",
                      .numeric = true,
                      .has_unit = true},
    [SCREEN] = {.names = "screen|screen name|screen no|hall|auditorium|room|stage",
                .numeric = true},
    [CAPACITY] = {.names = "capacity|places", .numeric = true},
    [PRICE] = {.names = "price|ticket price|adult price|adult", .has_unit = true},
    [CURRENCY] = {.names = "currency"},
    [PRICE_LIST] = {.names = "price list|tariff"},
    [START] = {.names = "starts at|start|starts|date and time|date time|when", .has_unit = true},
    [DATE] = {.names = "date|show date|start date|day"},
    [TIME] = {.names = "time|times|start time|show time|show times", .has_unit = true},
};

static bool fill(json_t *row, const char *const *cells, GError **error)
{
    static const char *const members[START] = {[TITLE] = "title",
                                               [YEAR] = "year",
                                               [CODE] = "code",
                                               [RATING] = "rating",
                                               [RUNNING_TIME] = "running_time",
                                               [SCREEN] = "screen",
                                               [CAPACITY] = "capacity",
                                               [PRICE] = "price",
                                               [CURRENCY] = "currency",
                                               [PRICE_LIST] = "price_list"};
    for (size_t i = 0; i < START; i++)
        sheet_set(row, members[i], cells[i]);
    const char *date = cells[DATE] ? cells[DATE] : cells[START];
    const char *time = cells[DATE] && !cells[TIME] ? cells[START] : cells[TIME];
    sheet_set(row, date && time ? "date" : "starts_at", date ? date : time);
    sheet_set(row, "times", date ? time : NULL);
    return sheet_check_not_total(date, cells[TITLE], error);
}

/* A row for each of the times in a cell such as "14:00, 17:30". */
static void add_showings(json_t *rows, json_t *row)
{
    const char *times = json_string_value(json_object_get(row, "times"));
    if (!times) {
        json_array_append(rows, row);
        return;
    }
    g_auto(GStrv) each = g_regex_split_simple(" *[,;/|&] *(?=[0-9]{1,2}\\D)", times, 0, 0);

    const char *date = json_string_value(json_object_get(row, "date"));
    for (char **time = each; *time; time++) {
        json_t *showing = json_copy(row);
        json_object_del(showing, "date");
        json_object_del(showing, "times");
        sheet_set_time(showing, "starts_at", date, *time);
        json_array_append_new(rows, showing);
    }
}

bool schedule_csv_read(const char *media_type G_GNUC_UNUSED, const char *bytes, size_t size,
                       json_t *args, GError **error)
{
    Sheet sheet = {.columns = columns, .column_count = COLUMNS, .fill = fill};
    if (!sheet_read(sheet, bytes, size, args, error))
        return false;
    const json_t *lines = json_object_get(args, "rows");
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < json_array_size(lines); i++) {
        add_showings(rows, json_array_get(lines, i));
        if (json_array_size(rows) > IMPORT_MAX_ROWS)
            return error_set(error, ERROR_TOO_LARGE, "an import has up to %d shows; split the file",
                             IMPORT_MAX_ROWS);
    }
    return json_object_set(args, "rows", rows) == 0;
}
