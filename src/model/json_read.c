#include "base/error.h"
#include "base/text.h"
#include "model/json.h"
#include "model/json_scan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One member on its way from JSON into a struct. */
typedef struct {
    const Field *field;
    json_t *json;
    void *value;
    JsonReading reading;
    Pool *pool;
    GError **error;
} Member;

json_t *json_parse(const char *text, size_t size, GError **error)
{
    if (!size)
        return json_object();
    if (!json_scan_size(text, size, error))
        return NULL;
    json_error_t fault;
    g_autoptr(json_t) json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);
    if (json_is_object(json))
        return g_steal_pointer(&json);
    if (json)
        error_set(error, ERROR_INPUT, "The JSON must be an object.");
    else
        error_set(error, ERROR_INPUT, "Malformed JSON at line %d, column %d: %s.", fault.line,
                  fault.column, fault.text);
    return NULL;
}

static bool must_be(const Member *member, const char *what)
{
    return error_set(member->error, ERROR_INPUT, "\"%s\" must be %s.", member->field->name, what);
}

static bool within_bounds(const Member *member, int64_t size, const char *unit)
{
    const Field *field = member->field;
    if (member->reading == JSON_LENIENT || (size >= field->min && size <= field->max))
        return true;
    return must_be(member, pool_printf(member->pool, "from %" PRId64 " to %" PRId64 "%s",
                                       field->min, field->max, unit));
}

static bool is_one_line(const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (text_is_control(g_utf8_get_char(at)))
            return false;
    return true;
}

static bool read_text(const Member *member, const char *text)
{
    if (!text)
        return must_be(member, "text");
    FIELD_AT(char *, member->value, member->field) = pool_text(member->pool, text);
    if (member->reading == JSON_LENIENT)
        return true;
    if (!is_one_line(text))
        return must_be(member, "one line of text without control characters");
    return within_bounds(member, text_or_null(text) ? g_utf8_strlen(text, -1) : 0,
                         " characters long");
}

static bool read_enum(const Member *member, const char *name)
{
    int number = shape_enum_value(member->field, name);
    FIELD_AT(int, member->value, member->field) = number;
    if (number >= 0)
        return true;
    g_autofree char *names =
        g_strjoinv(", ", (char **)member->field->names + !member->field->names[0][0]);
    return must_be(member, pool_printf(member->pool, "one of: %s", names));
}

static bool each_once(const Member *member, Seats seats)
{
    if (member->reading == JSON_LENIENT || seats.count < 2)
        return true;
    int32_t *sorted = pool_copy(member->pool, seats.at, seats.count * sizeof *sorted);
    qsort(sorted, seats.count, sizeof *sorted, shape_compare_seats);
    for (size_t i = 1; i < seats.count; i++)
        if (sorted[i] == sorted[i - 1])
            return error_set(member->error, ERROR_INPUT, "Seat %d is listed twice.", sorted[i]);
    return true;
}

static bool read_seats(const Member *member)
{
    static const char what[] = "a list of seats, each a whole number from 0";
    size_t count = json_array_size(member->json);
    if (!json_is_array(member->json))
        return must_be(member, what);
    int32_t *seats = POOL_NEW(member->pool, int32_t, count);
    for (size_t i = 0; i < count; i++) {
        json_t *seat = json_array_get(member->json, i);
        json_int_t number = json_integer_value(seat);
        if (!json_is_integer(seat) || number < 0 || number > INT32_MAX)
            return must_be(member, what);
        seats[i] = (int32_t)number;
    }
    FIELD_AT(Seats, member->value, member->field) = (Seats){seats, count};
    return within_bounds(member, (int64_t)count, " seats") &&
           each_once(member, (Seats){seats, count});
}

static bool read_list(const Member *member)
{
    const Shape *shape = member->field->shape;
    size_t count = json_array_size(member->json);
    if (!json_is_array(member->json))
        return must_be(member, "a list");
    if (!within_bounds(member, (int64_t)count, " items"))
        return false;
    const void **items = POOL_NEW(member->pool, const void *, count);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_array_get(member->json, i);
        if (shape ? !json_is_object(item) : !json_is_string(item))
            return must_be(member, shape ? "a list of objects" : "a list of texts");
        if (!shape && member->reading == JSON_CHECKED && !is_one_line(json_string_value(item)))
            return must_be(member, "a list of texts without control characters");
        items[i] = shape ? json_read(shape, item, member->reading, member->pool, member->error)
                         : pool_text(member->pool, json_string_value(item));
        if (!items[i])
            return false;
    }
    FIELD_AT(List, member->value, member->field) = (List){items, count};
    return true;
}

static bool read_member(const Member *member)
{
    const Field *field = member->field;
    void *value = member->value;
    const char *text = json_string_value(member->json);
    switch (field->kind) {
    case FIELD_INT:
        FIELD_AT(int64_t, value, field) = json_integer_value(member->json);
        return json_is_integer(member->json)
                   ? within_bounds(member, json_integer_value(member->json), "")
                   : must_be(member, "a whole number");
    case FIELD_BOOL:
        FIELD_AT(bool, value, field) = json_is_true(member->json);
        return json_is_boolean(member->json) || must_be(member, "true or false");
    case FIELD_TIME:
        return (text && clock_parse(text, &FIELD_AT(Time, value, field))) ||
               must_be(member, "a time with its offset, such as 2027-03-01T19:30:00+02:00");
    case FIELD_ID:
        return (text && id_parse(text, &FIELD_AT(Id, value, field))) || must_be(member, "a UUID");
    case FIELD_TEXT:
        return read_text(member, text);
    case FIELD_ENUM:
        return read_enum(member, text);
    case FIELD_SEATS:
        return read_seats(member);
    case FIELD_BYTES:
        return text && secret_decode(text, member->pool, &FIELD_AT(Bytes, value, field))
                   ? within_bounds(member, (int64_t)FIELD_AT(Bytes, value, field).size, " bytes")
                   : must_be(member, "base64url");
    case FIELD_JSON:
        FIELD_AT(char *, value, field) =
            pool_adopt(member->pool, json_dumps(member->json, JSON_COMPACT | JSON_ENCODE_ANY));
        return true;
    case FIELD_LIST:
        return read_list(member);
    }
    g_assert_not_reached();
}

/* The nil UUID, the first instant of 1970 and an empty name are how a struct says null. */
static bool has_value_if_required(const Member *member)
{
    return !member->field->required || !shape_is_null(member->field, member->value) ||
           must_be(member, "more than an empty or zero value");
}

static bool read_field(const Member *member)
{
    const Field *field = member->field;
    /* json_write() gives an empty list for seats that were left out. */
    bool no_seats =
        field->kind == FIELD_SEATS && json_is_array(member->json) && !json_array_size(member->json);
    if (member->json && !json_is_null(member->json) && !no_seats)
        return read_member(member) && has_value_if_required(member);
    if (field->kind == FIELD_INT)
        FIELD_AT(int64_t, member->value, field) = field->fallback ? field->fallback : INT_NONE;
    return !field->required ||
           error_set(member->error, ERROR_INPUT, "\"%s\" is missing.", field->name);
}

void *json_read(const Shape *shape, json_t *object, JsonReading reading, Pool *pool, GError **error)
{
    for (void *at = json_object_iter(object); at && reading == JSON_CHECKED;
         at = json_object_iter_next(object, at))
        if (!shape_field(shape, json_object_iter_key(at))) {
            error_set(error, ERROR_INPUT, "There is no field \"%.60s\" here.",
                      json_object_iter_key(at));
            return NULL;
        }
    Member member = {.value = pool_alloc(pool, 1, shape->size),
                     .reading = reading,
                     .pool = pool,
                     .error = error};
    for (; shape; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++) {
            member.field = &shape->fields[i];
            member.json = json_object_get(object, member.field->name);
            if (!read_field(&member))
                return NULL;
        }
    return member.value;
}

void *json_read_next(const Shape *shape, json_t *object, const void *before, Pool *pool,
                     GError **error)
{
    if (!before)
        return json_read(shape, object, JSON_LENIENT, pool, error);
    Member member = {.value = pool_copy(pool, before, shape->size),
                     .reading = JSON_LENIENT,
                     .pool = pool,
                     .error = error};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        member.field = shape_field(shape, json_object_iter_key(at));
        member.json = json_object_iter_value(at);
        if (!member.field)
            continue;
        memset(&FIELD_AT(char, member.value, member.field), 0, shape_field_size(member.field));
        if (!read_field(&member))
            return NULL;
    }
    return member.value;
}

void *json_read_text(const Shape *shape, const char *text, JsonReading reading, Pool *pool,
                     GError **error)
{
    g_autoptr(json_t) object = json_parse(text, strlen(text), error);
    return object ? json_read(shape, object, reading, pool, error) : NULL;
}

bool json_read_list(const Field *field, const char *text, void *value, Pool *pool)
{
    if (g_str_equal(text, "[]"))
        return true;
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    return read_list(&(Member){field, json, value, JSON_LENIENT, pool, NULL});
}
