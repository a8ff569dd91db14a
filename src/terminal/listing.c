#include "terminal/listing.h"

#include "base/error.h"
#include "base/text.h"
#include "ui/paint/canvas.h"

#include <stdio.h>

static void print_line(FILE *out, const char *text)
{
    g_autofree char *line = text_printable(text);
    fprintf(out, "%s\n", g_strchomp(line));
}

void listing_add(GPtrArray *cells, const char *const *texts)
{
    for (; *texts; texts++)
        g_ptr_array_add(cells, (void *)*texts);
}

void listing_print(const GPtrArray *cells, size_t columns)
{
    g_assert(columns > 0);
    g_autofree int *widths = g_new0(int, columns);
    for (size_t i = 0; i < cells->len; i++)
        widths[i % columns] = MAX(widths[i % columns], canvas_text_width(cells->pdata[i]));
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < cells->len; i++) {
        const char *cell = cells->pdata[i];
        g_string_append_printf(line, "%s%*s", cell,
                               widths[i % columns] - canvas_text_width(cell) + 2, "");
        if ((i + 1) % columns)
            continue;
        print_line(stdout, line->str);
        g_string_truncate(line, 0);
    }
}

void listing_print_rows(Txn *txn, const Topic *topic, List rows)
{
    List terms = term_list(topic, topic_shape(topic), topic->columns, txn_pool(txn));
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        g_ptr_array_add(cells, (void *)term->label);
        if (topic->is_single && rows.count)
            g_ptr_array_add(cells, (void *)term_cell(txn, term, rows.items[0]));
    }
    for (size_t i = 0; !topic->is_single && i < rows.count * terms.count; i++)
        g_ptr_array_add(cells, (void *)term_cell(txn, terms.items[i % terms.count],
                                                 rows.items[i / terms.count]));
    listing_print(cells, topic->is_single ? 2 : terms.count);
}

void listing_print_outcome(Outcome outcome)
{
    FILE *out = outcome.secret ? stderr : stdout;
    for (size_t i = 0; i < outcome.notes.count; i++)
        print_line(out, outcome.notes.items[i]);
    print_line(out, outcome.headline);
    if (!outcome.secret)
        return;
    print_line(out, outcome.secret_use);
    print_line(stdout, outcome.secret);
}

bool listing_flush(GError **error)
{
    if (fflush(stdout) != 0)
        return error_set_errno(error, "cannot write the output");
    return !ferror(stdout) || error_set(error, ERROR_SYSTEM, "cannot write the output");
}
