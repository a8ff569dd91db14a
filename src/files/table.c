#include "files/table.h"

#include "base/error.h"
#include "base/excerpt.h"

#include <csv.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SEPARATORS ",;\t|"

enum { MAX_HEADER_LINE = 100, MAX_CELLS = 16384, MAX_CELL_MIB = 1 };

/* One pass over the text with one separator. */
typedef struct {
    const TableColumn *columns;
    size_t column_count;
    TableVisit *visit;
    void *context;
    GPtrArray *cells;  /* of the record being read */
    GPtrArray *header; /* NULL until it is found */
    GArray *headings;
    int *places;                     /* for each column, its cell or HEADING_ABSENT */
    size_t line;                     /* being read */
    size_t record_line;              /* where the record began, or 0 between records */
    size_t most_known;               /* columns in the line that came nearest to being a header */
    char *near_miss;                 /* what that line lacks */
    bool saw_one_suffice, takes_one; /* a header with one known column */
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

size_t table_mark_size(const char *bytes, size_t size)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    return size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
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

static char *missing_column(const TableColumn *column, size_t line)
{
    return g_strdup_printf("line %zu: the header has no column \"%.*s\"", line,
                           (int)strcspn(column->names, "|"), column->names);
}

static void take_header(Reader *reader, GArray *headings)
{
    for (size_t i = 0; i < reader->column_count && !reader->error; i++) {
        int place = reader->places[i];
        if (place == HEADING_ABSENT || !heading_has_twin(headings, place))
            continue;
        g_autofree char *lower = g_utf8_strdown(reader->cells->pdata[place], -1);
        g_autofree char *shown = excerpt_of(lower);
        error_set(&reader->error, ERROR_INPUT, "two columns are called \"%s\"", shown);
    }
    reader->headings = g_array_ref(headings);
    reader->header = g_steal_pointer(&reader->cells);
    reader->cells = g_ptr_array_new_with_free_func(g_free);
}

static void try_header(Reader *reader)
{
    g_autoptr(GArray) headings = heading_read_all(reader->cells);
    const TableColumn *missing = NULL;
    size_t known = 0;
    bool suffices = false;
    for (size_t i = 0; i < reader->column_count; i++) {
        const TableColumn *column = &reader->columns[i];
        reader->places[i] = heading_find(headings, column);
        if (reader->places[i] != HEADING_ABSENT) {
            known++;
            suffices |= column->suffices;
        } else if (column->required && !missing) {
            missing = column;
        }
    }
    reader->saw_one_suffice |= suffices;
    if (!missing && (known >= MIN(2, reader->column_count) || (suffices && reader->takes_one))) {
        take_header(reader, headings);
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

static void add_unit(char **cell, const char *unit)
{
    if (!unit || !g_ascii_isdigit(**cell) || !g_ascii_isdigit(strchr(*cell, '\0')[-1]))
        return;
    g_autofree char *bare = *cell;
    *cell = g_strjoin(" ", bare, unit, NULL);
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
        if (place == HEADING_ABSENT)
            continue;
        bool filled = place < (int)reader->cells->len;
        if (filled && reader->columns[i].numeric)
            drop_zero_fraction(reader->cells->pdata[place]);
        if (filled && reader->columns[i].has_unit)
            add_unit((char **)&reader->cells->pdata[place],
                     g_array_index(reader->headings, Heading, place).unit);
        cells[i] = filled ? reader->cells->pdata[place] : "";
    }
    reader->visit(cells, reader->record_line, reader->context, &reader->error);
}

static void on_cell(void *text, size_t size, void *data)
{
    Reader *reader = data;
    if (reader->error)
        return;
    if (reader->cells->len == MAX_CELLS)
        error_set(&reader->error, ERROR_TOO_LARGE, "more than %d columns", MAX_CELLS);
    else if (size > MAX_CELL_MIB << 20)
        error_set(&reader->error, ERROR_TOO_LARGE, "a cell is larger than %d MiB", MAX_CELL_MIB);
    else
        g_ptr_array_add(reader->cells, table_tidy(size ? text : ""));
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
    g_autofree char *separators = declared ? g_strndup(text + 4, 1) : g_strdup(SEPARATORS);
    for (const char *each = separators; *each && !reader->header; each++) {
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

static void list_ignored(const Reader *reader, GPtrArray *ignored)
{
    for (guint place = 0; place < reader->header->len; place++) {
        const char *heading = reader->header->pdata[place];
        bool used = false;
        for (size_t i = 0; i < reader->column_count; i++)
            used |= reader->places[i] == (int)place;
        if (!used && *heading)
            g_ptr_array_add(ignored, g_strdup(heading));
    }
}

bool table_read(const char *bytes, size_t size, const TableColumn *columns, size_t column_count,
                TableVisit *visit, void *context, GPtrArray *ignored, GError **error)
{
    if (!check_text(bytes, size, error))
        return false;
    Reader reader = {
        .columns = columns,
        .column_count = column_count,
        .visit = visit,
        .context = context,
        .cells = g_ptr_array_new_with_free_func(g_free),
        .places = g_new(int, column_count),
    };
    const char *text = bytes + table_mark_size(bytes, size);
    read_with_any(&reader, text, bytes + size);
    reader.takes_one = !reader.header && reader.saw_one_suffice;
    if (reader.takes_one)
        read_with_any(&reader, text, bytes + size);
    bool done = report(&reader, error);
    if (reader.header && ignored)
        list_ignored(&reader, ignored);
    g_clear_pointer(&reader.headings, g_array_unref);
    g_clear_pointer(&reader.header, g_ptr_array_unref);
    g_clear_error(&reader.error);
    g_ptr_array_unref(reader.cells);
    g_free(reader.near_miss);
    g_free(reader.places);
    return done;
}
