#include "model/json.h"
#include "model/likeness.h"

#include <string.h>

/* Lengthens the text, and returns the new part. */
static char *extend(GString *out, size_t size)
{
    if (out->len + size < out->allocated_len)
        out->str[out->len += size] = 0;
    else
        g_string_set_size(out, out->len + size);
    return out->str + out->len - size;
}

static int append(const char *bytes, size_t size, void *out)
{
    memcpy(extend(out, size), bytes, size);
    return 0;
}

/* For text that needs no escapes. */
static void write_word(GString *out, const char *word)
{
    size_t size = strlen(word);
    char *at = extend(out, size + 2);
    memcpy(at + 1, word, size + 1);
    at[0] = at[size + 1] = '"';
}

static bool is_plain(const char *text)
{
    while ((signed char)*text >= ' ' && *text != '"' && *text != '\\')
        text++;
    return !*text;
}

void json_write_text(GString *out, const char *text)
{
    if (is_plain(text)) {
        write_word(out, text);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(json_t) string = json_string_nocheck(valid);
    json_dump_callback(string, append, out, JSON_ENCODE_ANY);
}

/* Without printf(), which would take a tenth of a pull's time. */
static void write_int(GString *out, int64_t number)
{
    char digits[24], *end = digits + sizeof digits, *at = end;
    for (uint64_t left = number < 0 ? -(uint64_t)number : (uint64_t)number; left || at == end;
         left /= 10)
        *--at = (char)('0' + left % 10);
    if (number < 0)
        *--at = '-';
    append(at, (size_t)(end - at), out);
}

static void write_name(GString *out, const char *name)
{
    if (out->str[out->len - 1] != '{')
        g_string_append_c(out, ',');
    write_word(out, name);
    g_string_append_c(out, ':');
}

void json_write_seats(GString *out, Seats seats)
{
    g_string_append_c(out, '[');
    for (size_t i = 0; i < seats.count; i++) {
        if (i)
            g_string_append_c(out, ',');
        write_int(out, seats.at[i]);
    }
    g_string_append_c(out, ']');
}

void json_write_list(GString *out, const Shape *shape, List list, Role role)
{
    g_string_append_c(out, '[');
    for (size_t i = 0; i < list.count; i++) {
        if (i)
            g_string_append_c(out, ',');
        if (shape)
            json_write(out, shape, list.items[i], role);
        else
            json_write_text(out, list.items[i]);
    }
    g_string_append_c(out, ']');
}

static void write_value(GString *out, const Field *field, const void *value, Role role)
{
    switch (field->kind) {
    case FIELD_INT:
        write_int(out, FIELD_AT(int64_t, value, field));
        break;
    case FIELD_BOOL:
        g_string_append(out, FIELD_AT(bool, value, field) ? "true" : "false");
        break;
    case FIELD_TIME: {
        char text[TIME_TEXT_SIZE];
        clock_format(FIELD_AT(Time, value, field), text);
        write_word(out, text);
        break;
    }
    case FIELD_ID:
        write_word(out, id_text(FIELD_AT(Id, value, field)).text);
        break;
    case FIELD_TEXT:
        json_write_text(out, FIELD_AT(char *, value, field));
        break;
    case FIELD_ENUM:
        write_word(out, field->names[FIELD_AT(int, value, field)]);
        break;
    case FIELD_SEATS:
        json_write_seats(out, FIELD_AT(Seats, value, field));
        break;
    case FIELD_BYTES: {
        g_autofree char *text = secret_encode(FIELD_AT(Bytes, value, field));
        write_word(out, text);
        break;
    }
    case FIELD_JSON:
        g_string_append(out, FIELD_AT(char *, value, field));
        break;
    case FIELD_LIST:
        /* Where a list may not be empty, an empty one was left out. */
        if (field->min && !FIELD_AT(List, value, field).count)
            append("null", 4, out);
        else
            json_write_list(out, field->shape, FIELD_AT(List, value, field), role);
        break;
    }
}

static void write_fields(GString *out, const Shape *shape, const void *value, const void *before,
                         Role role)
{
    if (shape->base)
        write_fields(out, shape->base, value, before, role);
    for (const Field *field = shape->fields; field && field != shape->fields + shape->count;
         field++) {
        if (role_in(role, field->hidden_from) ||
            (before && likeness_of_field(field, value, before, role)))
            continue;
        write_name(out, field->name);
        if (shape_is_null(field, value))
            append("null", 4, out);
        else
            write_value(out, field, value, role);
    }
}

void json_write_next(GString *out, const Shape *shape, const void *value, const void *before,
                     Role role)
{
    g_string_append_c(out, '{');
    write_fields(out, shape, value, before, role);
    g_string_append_c(out, '}');
}

void json_write(GString *out, const Shape *shape, const void *value, Role role)
{
    json_write_next(out, shape, value, NULL, role);
}

const char *json_text(const Shape *shape, const void *value, Role role, Pool *pool)
{
    GString *out = g_string_sized_new(500);
    json_write(out, shape, value, role);
    return pool_adopt(pool, g_string_free(out, FALSE));
}

void json_add_text(GString *out, const char *name, const char *text)
{
    g_string_truncate(out, out->len - 1);
    write_name(out, name);
    json_write_text(out, text);
    g_string_append_c(out, '}');
}

const char *json_join(const char *first, const char *second, Pool *pool)
{
    return pool_printf(pool, "%.*s,%s", (int)strlen(first) - 1, first, second + 1);
}
