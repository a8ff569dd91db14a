#include "base/error.h"
#include "base/text.h"
#include "model/json_node.h"
#include "model/json_scan.h"

#include <inttypes.h>
#include <string.h>

/* One member on its way from JSON into a struct. */
typedef struct {
    const Field *field;
    const JsonNode *json;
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

static bool read_seats(const Member *member)
{
    static const char what[] = "a list of seats, each a whole number from 0";
    if (member->json->type != JSON_ARRAY)
        return must_be(member, what);
    int32_t *seats = POOL_NEW(member->pool, int32_t, member->json->count);
    size_t count = 0;
    JSON_EACH(seat, member->json) {
        if (seat->type != JSON_INTEGER || seat->number < 0 || seat->number > INT32_MAX)
            return must_be(member, what);
        seats[count++] = (int32_t)seat->number;
    }
    FIELD_AT(Seats, member->value, member->field) = (Seats){seats, count};
    return within_bounds(member, (int64_t)count, " seats");
}

static bool read_list(const Member *member)
{
    const Shape *shape = member->field->shape;
    if (member->json->type != JSON_ARRAY)
        return must_be(member, "a list");
    if (!within_bounds(member, (int64_t)member->json->count, " items"))
        return false;
    List list = {POOL_NEW(member->pool, const void *, member->json->count), 0};
    JSON_EACH(item, member->json) {
        if (item->type != (shape ? JSON_OBJECT : JSON_STRING))
            return must_be(member, shape ? "a list of objects" : "a list of texts");
        if (!shape && member->reading == JSON_CHECKED && !is_one_line(item->text))
            return must_be(member, "a list of texts without control characters");
        list.items[list.count] =
            shape ? json_read_node(shape, item, member->reading, member->pool, member->error)
                  : pool_text(member->pool, item->text);
        if (!list.items[list.count++])
            return false;
    }
    FIELD_AT(List, member->value, member->field) = list;
    return true;
}

static bool read_json(const Member *member)
{
    g_autoptr(GString) text = g_string_sized_new(1000);
    json_tape_write(text, member->json);
    FIELD_AT(char *, member->value, member->field) = pool_text(member->pool, text->str);
    if (member->reading == JSON_LENIENT)
        return true;
    g_autoptr(json_t) tree = json_loads(text->str, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    return tree || must_be(member, "JSON without duplicate names");
}

static bool read_member(const Member *member)
{
    const Field *field = member->field;
    void *value = member->value;
    const char *text = json_tape_text(member->json);
    json_type type = member->json->type;
    switch (field->kind) {
    case FIELD_INT:
        FIELD_AT(int64_t, value, field) = member->json->number;
        return type == JSON_INTEGER ? within_bounds(member, member->json->number, "")
                                    : must_be(member, "a whole number");
    case FIELD_BOOL:
        FIELD_AT(bool, value, field) = type == JSON_TRUE;
        return type == JSON_TRUE || type == JSON_FALSE || must_be(member, "true or false");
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
        return read_json(member);
    case FIELD_LIST:
        return read_list(member);
    }
    g_assert_not_reached();
}

/* Starts at *next and goes round, since members mostly come in the order of the fields. */
static const JsonNode *find_member(const JsonNode *object, const char *name, const JsonNode **next)
{
    const JsonNode *at = *next;
    for (size_t left = object->type == JSON_OBJECT ? object->count : 0; left; left--) {
        at = at == object + object->span ? object + 1 : at;
        if (at->name[0] == name[0] && strcmp(at->name, name) == 0) {
            *next = at + at->span;
            return at;
        }
        at += at->span;
    }
    return NULL;
}

static bool read_field(const Member *member)
{
    const Field *field = member->field;
    const JsonNode *json = member->json;
    /* json_write() gives an empty list for seats that were left out. */
    if (json && json->type != JSON_NULL &&
        !(field->kind == FIELD_SEATS && json->type == JSON_ARRAY && !json->count))
        return read_member(member);
    if (field->kind == FIELD_INT)
        FIELD_AT(int64_t, member->value, field) = field->fallback ? field->fallback : INT_NONE;
    return !field->required ||
           error_set(member->error, ERROR_INPUT, "\"%s\" is missing.", field->name);
}

static bool check_names(const Shape *shape, const JsonNode *object, GError **error)
{
    JSON_EACH(member, object) {
        if (!shape_field(shape, member->name))
            return error_set(error, ERROR_INPUT, "There is no field \"%.60s\" here.", member->name);
        if (find_member(object, member->name, &(const JsonNode *){object + 1}) != member)
            return error_set(error, ERROR_INPUT, "\"%s\" has a duplicate.", member->name);
    }
    return true;
}

void *json_read_node(const Shape *shape, const JsonNode *object, JsonReading reading, Pool *pool,
                     GError **error)
{
    if (reading == JSON_CHECKED && object->type == JSON_OBJECT &&
        !check_names(shape, object, error))
        return NULL;
    Member member = {.value = pool_alloc(pool, 1, shape->size),
                     .reading = reading,
                     .pool = pool,
                     .error = error};
    for (const JsonNode *next = object + 1; shape; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++) {
            member.field = &shape->fields[i];
            member.json = find_member(object, member.field->name, &next);
            if (!read_field(&member))
                return NULL;
        }
    return member.value;
}

void *json_read(const Shape *shape, json_t *object, JsonReading reading, Pool *pool, GError **error)
{
    g_autoptr(JsonTape) tape = json_tape_of(object);
    return json_read_node(shape, tape->nodes, reading, pool, error);
}

void *json_read_text(const Shape *shape, const char *text, JsonReading reading, Pool *pool,
                     GError **error)
{
    g_autoptr(JsonTape) tape = json_tape_parse(text, strlen(text), error);
    return tape ? json_read_node(shape, tape->nodes, reading, pool, error) : NULL;
}

bool json_read_list(const Field *field, const char *text, void *value, Pool *pool)
{
    if (g_str_equal(text, "[]"))
        return true;
    g_autoptr(JsonTape) tape = g_new0(JsonTape, 1);
    return json_quick_parse(tape, text, strlen(text)) &&
           read_list(&(Member){field, tape->nodes, value, JSON_LENIENT, pool, NULL});
}
