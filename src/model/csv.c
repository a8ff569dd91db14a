#include "model/csv.h"

#include "base/text.h"

#include <csv.h>
#include <inttypes.h>
#include <string.h>

static bool starts_formula(const char *text)
{
    char first = text[strspn(text, " \"")];
    return first && strchr("=+-@", first);
}

/* A spreadsheet that expects semicolons starts a new cell after one, in spite of the quotes. */
static void write_text(GString *out, const char *given)
{
    g_autofree char *text = text_printable(given);
    g_autoptr(GString) safe = g_string_new(NULL);
    for (const char *at = text; *at; g_string_append_c(safe, *at++))
        if ((at == text || at[-1] == ';') && starts_formula(at))
            g_string_append_c(safe, '\'');
    size_t start = out->len, size = csv_write(NULL, 0, safe->str, safe->len);
    csv_write(g_string_set_size(out, start + size)->str + start, size, safe->str, safe->len);
}

static void write_json(GString *out, const char *json)
{
    const char *digits = json + (*json == '-');
    if (digits[strspn(digits, G_CSET_DIGITS ".")])
        write_text(out, json);
    else
        g_string_append(out, json);
}

static void write_cell(GString *out, const Field *field, const void *item, const char *zone_name)
{
    g_autofree char *time = NULL;
    switch (field->kind) {
    case FIELD_INT:
        g_string_append_printf(out, "%" PRId64, FIELD_AT(int64_t, item, field));
        break;
    case FIELD_BOOL:
        g_string_append(out, FIELD_AT(bool, item, field) ? "yes" : "no");
        break;
    case FIELD_TIME:
        time = clock_local(FIELD_AT(Time, item, field), zone_name, "%F %T");
        g_string_append(out, time);
        break;
    case FIELD_ID:
        g_string_append(out, id_text(FIELD_AT(Id, item, field)).text);
        break;
    case FIELD_ENUM:
        g_string_append(out, field->names[FIELD_AT(int, item, field)]);
        break;
    case FIELD_TEXT:
        write_text(out, FIELD_AT(const char *, item, field));
        break;
    case FIELD_JSON:
        write_json(out, FIELD_AT(const char *, item, field));
        break;
    default:
        g_assert_not_reached();
    }
}

const char *csv_text(const Shape *shape, List items, const char *zone_name, Pool *pool)
{
    GString *out = g_string_new("\uFEFF");
    for (size_t column = 0; column < shape->count; column++)
        g_string_append_printf(out, "%s%s", column ? "," : "", shape->fields[column].name);
    for (size_t i = 0; i < items.count; i++)
        for (size_t column = 0; column < shape->count; column++) {
            g_string_append_c(out, column ? ',' : '\n');
            if (!shape_is_null(&shape->fields[column], items.items[i]))
                write_cell(out, &shape->fields[column], items.items[i], zone_name);
        }
    return pool_adopt(pool, g_string_free(out, FALSE));
}
