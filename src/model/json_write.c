#include "model/json.h"

#include <string.h>

static int append(const char *bytes, size_t size, void *out)
{
    g_string_append_len(out, bytes, (gssize)size);
    return 0;
}

void json_write_text(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(json_t) string = json_string_nocheck(valid);
    json_dump_callback(string, append, out, JSON_ENCODE_ANY);
}

static void write_int(GString *out, int64_t number)
{
    char digits[24];
    g_string_append_len(out, digits, snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, number));
}

/* For text that we made, and that needs no escapes. */
static void write_word(GString *out, const char *word)
{
    g_string_append_c(out, '"');
    g_string_append(out, word);
    g_string_append_c(out, '"');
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
            g_string_append(out, "null");
        else
            json_write_list(out, field->shape, FIELD_AT(List, value, field), role);
        break;
    }
}

static void write_fields(GString *out, const Shape *shape, const void *value, Role role)
{
    if (shape->base)
        write_fields(out, shape->base, value, role);
    for (const Field *field = shape->fields; field && field != shape->fields + shape->count;
         field++) {
        if (role_in(role, field->hidden_from))
            continue;
        write_name(out, field->name);
        if (shape_is_null(field, value))
            g_string_append(out, "null");
        else
            write_value(out, field, value, role);
    }
}

void json_write(GString *out, const Shape *shape, const void *value, Role role)
{
    g_string_append_c(out, '{');
    write_fields(out, shape, value, role);
    g_string_append_c(out, '}');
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
