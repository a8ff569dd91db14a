#include "files/table.h"

#include "base/error.h"

#include <csv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SEPARATORS ",;\t|"

enum { MAX_HEADER_LINE = 100, MAX_CELLS = 16384, ABSENT = -1 };

/* One pass over the text with one separator. */
typedef struct {
    const TableColumn *columns;
    size_t column_count;
    TableVisit *visit;
    void *context;
    GPtrArray *cells;   /* of the record being read */
    GPtrArray *header;  /* NULL until it is found */
    int *places;        /* for each column, its cell or ABSENT */
    size_t line;        /* being read */
    size_t record_line; /* where the record began, or 0 between records */
    size_t most_known;  /* columns in the line that came nearest to being a header */
    char *near_miss;    /* what that line lacks */
    GError *error;
} Reader;

char *table_tidy(const char *text)
{
    GString *out = g_string_sized_new(strlen(text));
    bool space = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character)) {
            space = out->len > 0;
        } else if (character != 0xfeff && character != 0x200b) {
            if (space)
                g_string_append_c(out, ' ');
            g_string_append_unichar(out, character);
            space = false;
        }
    }
    return g_string_free(out, FALSE);
}

static const char *line_end(const char *at, const char *end)
{
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    if (end - at >= 2 && at[0] == '\r' && at[1] == '\n')
        at++;
    return at < end ? at + 1 : end;
}

static bool check_text(const char *bytes, size_t size, GError **error)
{
    const char *bad;
    if (g_utf8_validate_len(bytes, size, &bad))
        return true;
    size_t line = 1;
    for (const char *at = bytes; (at = line_end(at, bad + 1)) <= bad;)
        line++;
    return error_set(error, ERROR_INPUT, "line %zu: not UTF-8 text; save the file as CSV UTF-8",
                     line);
}

static char *heading_key(const char *cell)
{
    g_autofree char *lower = g_utf8_strdown(cell, -1);
    return table_tidy(g_strdelimit(lower, "_-.:", ' '));
}

/* The first cell from `from` on that is `name`, or ABSENT. */
static int find_heading(const GPtrArray *keys, const char *name, int from)
{
    for (int i = from; i < (int)keys->len; i++)
        if (g_str_equal(keys->pdata[i], name))
            return i;
    return ABSENT;
}

static int find_column(const GPtrArray *keys, const TableColumn *column)
{
    g_auto(GStrv) names = g_strsplit(column->names, "|", -1);
    int place = ABSENT;
    for (char **name = names; *name && place == ABSENT; name++)
        place = find_heading(keys, *name, 0);
    return place;
}

static char *missing_column(const TableColumn *column, size_t line)
{
    return g_strdup_printf("line %zu: the header has no column \"%.*s\"", line,
                           (int)strcspn(column->names, "|"), column->names);
}

static void refuse_twin_columns(Reader *reader, const GPtrArray *keys)
{
    for (size_t i = 0; i < reader->column_count && !reader->error; i++) {
        int place = reader->places[i];
        if (place != ABSENT && find_heading(keys, keys->pdata[place], place + 1) != ABSENT)
            error_set(&reader->error, ERROR_INPUT, "two columns are called \"%s\"",
                      (char *)keys->pdata[place]);
    }
}

static void try_header(Reader *reader)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < reader->cells->len; i++)
        g_ptr_array_add(keys, heading_key(reader->cells->pdata[i]));
    const TableColumn *missing = NULL;
    size_t known = 0;
    for (size_t i = 0; i < reader->column_count; i++) {
        reader->places[i] = find_column(keys, &reader->columns[i]);
        known += reader->places[i] != ABSENT;
        if (reader->places[i] == ABSENT && reader->columns[i].required && !missing)
            missing = &reader->columns[i];
    }
    if (!missing && known >= MIN(2, reader->column_count)) {
        refuse_twin_columns(reader, keys);
        reader->header = g_steal_pointer(&reader->cells);
        reader->cells = g_ptr_array_new_with_free_func(g_free);
    } else if (missing && known > reader->most_known) {
        reader->most_known = known;
        g_free(reader->near_miss);
        reader->near_miss = missing_column(missing, reader->record_line);
    }
}

/* At most two zeros, since 1.000 may be a thousand. */
static void drop_zero_fraction(char *cell)
{
    char *point = cell + strspn(cell, "0123456789");
    if (point > cell && (*point == '.' || *point == ',') &&
        (g_str_equal(point + 1, "0") || g_str_equal(point + 1, "00")))
        *point = '\0';
}

static bool repeats_header(const Reader *reader)
{
    for (guint i = 0; i < reader->cells->len; i++)
        if (!g_str_equal(reader->cells->pdata[i], reader->header->pdata[i]))
            return false;
    return reader->cells->len > 1;
}

static void visit_record(Reader *reader)
{
    if (reader->cells->len > reader->header->len) {
        error_set(&reader->error, ERROR_INPUT,
                  "%u cells under %u headings; put quotes round a cell that holds the separator",
                  reader->cells->len, reader->header->len);
        return;
    }
    if (repeats_header(reader))
        return;
    g_autofree const char **cells = g_new0(const char *, reader->column_count);
    for (size_t i = 0; i < reader->column_count; i++) {
        int place = reader->places[i];
        if (place == ABSENT)
            continue;
        bool filled = place < (int)reader->cells->len;
        if (filled && reader->columns[i].numeric)
            drop_zero_fraction(reader->cells->pdata[place]);
        cells[i] = filled ? reader->cells->pdata[place] : "";
    }
    reader->visit(cells, reader->record_line, reader->context, &reader->error);
}

static void on_cell(void *text, size_t size, void *data)
{
    Reader *reader = data;
    if (reader->cells->len < MAX_CELLS)
        g_ptr_array_add(reader->cells, table_tidy(size ? text : ""));
    else if (!reader->error)
        error_set(&reader->error, ERROR_TOO_LARGE, "more than %d columns", MAX_CELLS);
}

static bool is_blank(const GPtrArray *cells, guint from)
{
    for (guint i = from; i < cells->len; i++)
        if (*(char *)cells->pdata[i])
            return false;
    return true;
}

static void on_record(int terminator G_GNUC_UNUSED, void *data)
{
    Reader *reader = data;
    if (reader->header && reader->cells->len > reader->header->len &&
        is_blank(reader->cells, reader->header->len))
        g_ptr_array_set_size(reader->cells, (gint)reader->header->len);
    if (!reader->error && !is_blank(reader->cells, 0))
        (reader->header ? visit_record : try_header)(reader);
    g_ptr_array_set_size(reader->cells, 0);
    if (!reader->error)
        reader->record_line = 0;
}

/* libcsv would take a tab for padding even where it is the separator. */
static int is_padding(unsigned char byte)
{
    return byte == ' ';
}

/* Feeds libcsv a line at a time, since it does not count them. */
static void read_with(Reader *reader, char separator, const char *at, const char *end)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_padding);
    csv_set_blk_size(&parser, (size_t)(end - at) + 2);
    while (at < end && !reader->error && (reader->header || reader->line < MAX_HEADER_LINE)) {
        const char *next = line_end(at, end);
        reader->line++;
        if (!reader->record_line)
            reader->record_line = reader->line;
        csv_parse(&parser, at, (size_t)(next - at), on_cell, on_record, reader);
        at = next;
    }
    if (!reader->error && at == end)
        csv_parse(&parser, "\n", 1, on_cell, on_record, reader);
    if (!reader->error && reader->header && reader->record_line)
        error_set(&reader->error, ERROR_INPUT, "a quote is not closed");
    csv_free(&parser);
}

/* The right separator is the one with which a line reads as the header. */
static void read_with_any(Reader *reader, const char *text, const char *end)
{
    bool declared = end - text > 4 && g_ascii_strncasecmp(text, "sep=", 4) == 0;
    char only[] = {declared ? text[4] : '\0', '\0'};
    for (const char *each = declared ? only : SEPARATORS; *each && !reader->header; each++) {
        g_clear_error(&reader->error);
        g_ptr_array_set_size(reader->cells, 0);
        reader->line = reader->record_line = 0;
        read_with(reader, *each, text, end);
    }
}

static bool report(const Reader *reader, GError **error)
{
    if (reader->error)
        return error_set(error, (ErrorCode)reader->error->code, "line %zu: %s", reader->record_line,
                         reader->error->message);
    if (reader->header)
        return true;
    if (reader->near_miss)
        return error_set(error, ERROR_INPUT, "%s", reader->near_miss);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < reader->column_count; i++) {
        const char *name = reader->columns[i].names;
        g_string_append_printf(names, "%s%.*s", i ? ", " : "", (int)strcspn(name, "|"), name);
    }
    return error_set(error, ERROR_INPUT, "line 1: no header that names the columns (%s)",
                     names->str);
}

bool table_read(const char *bytes, size_t size, const TableColumn *columns, size_t column_count,
                TableVisit *visit, void *context, GError **error)
{
    if (!check_text(bytes, size, error))
        return false;
    size_t mark = strlen(BYTE_ORDER_MARK);
    bool marked = size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0;
    Reader reader = {
        .columns = columns,
        .column_count = column_count,
        .visit = visit,
        .context = context,
        .cells = g_ptr_array_new_with_free_func(g_free),
        .places = g_new(int, column_count),
    };
    read_with_any(&reader, marked ? bytes + mark : bytes, bytes + size);
    bool done = report(&reader, error);
    g_clear_pointer(&reader.header, g_ptr_array_unref);
    g_clear_error(&reader.error);
    g_ptr_array_unref(reader.cells);
    g_free(reader.near_miss);
    g_free(reader.places);
    return done;
}
