/* Notations that stand for a whole upload: a file's path, or a plain block of seats. */
#include "base/error.h"
#include "files/upload.h"
#include "setup/term.h"
#include "tickets/plan.h"

enum { LETTERS = 26, MOST_ROWS = 1000 };

static bool read_file(const Typing *typing, const char *text, GError **error)
{
    g_autofree char *path = g_str_has_prefix(text, "~/")
                                ? g_build_filename(g_get_home_dir(), text + 1, NULL)
                                : g_strdup(text);
    if (upload_add_file(typing->args, typing->type, path, error))
        return true;
    g_prefix_error(error, "\"%s\": ", text);
    return false;
}

const Notation notation_file = {.placeholder = "FILE", .read = read_file};

static bool read_block(const Typing *typing, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_regex_split_simple(" *(?:[xX*]|×) *", text, 0, 0);
    int64_t rows, seats;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, 1, MOST_ROWS, &rows, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, 1, PLAN_MAX_SEATS / rows, &seats, NULL))
        return error_set(error, ERROR_INPUT,
                         "is not rows by seats, such as 10x14, with at most %d rows and %d seats",
                         MOST_ROWS, PLAN_MAX_SEATS);
    g_autoptr(GString) csv = g_string_new("row,start,end\n");
    for (int row = 0; row < rows; row++)
        g_string_append_printf(csv, rows <= LETTERS ? "%c,1,%d\n" : "%d,1,%d\n",
                               row + (rows <= LETTERS ? 'A' : 1), (int)seats);
    return upload_reader(typing->type)("text/csv", csv->str, csv->len, typing->args, error);
}

const Notation notation_block = {.placeholder = "ROWSxSEATS", .read = read_block};
