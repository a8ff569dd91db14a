#include "tests/support/schema.h"

#include <string.h>

json_t *schema_reference(const char *name)
{
    return json_pack("{s:s+}", "$ref", "#/components/schemas/", name);
}

void schema_remove(json_t *object, const char *name)
{
    json_t *required = json_object_get(object, "required");
    json_object_del(json_object_get(object, "properties"), name);
    for (size_t i = json_array_size(required); i-- > 0;)
        if (g_str_equal(json_string_value(json_array_get(required, i)), name))
            json_array_remove(required, i);
}

void schema_add(json_t *object, const char *name, json_t *member, bool is_required)
{
    schema_remove(object, name);
    json_object_set_new(json_object_get(object, "properties"), name, member);
    if (is_required)
        json_array_append_new(json_object_get(object, "required"), json_string(name));
}

static void add_bounds(json_t *schema, const Field *field)
{
    static const char *const words[FIELD_LIST + 1][2] = {[FIELD_INT] = {"minimum", "maximum"},
                                                         [FIELD_TEXT] = {"minLength", "maxLength"},
                                                         [FIELD_SEATS] = {"minItems", "maxItems"},
                                                         [FIELD_LIST] = {"minItems", "maxItems"}};
    if (!words[field->kind][0])
        return;
    if (field->min || field->kind == FIELD_INT)
        json_object_set_new(schema, words[field->kind][0], json_integer(field->min));
    json_object_set_new(schema, words[field->kind][1], json_integer(field->max));
    if (field->fallback && field->fallback != INT_NONE)
        json_object_set_new(schema, "default", json_integer(field->fallback));
}

static bool may_be_null(const Field *field, bool is_input)
{
    if (field->required || is_input)
        return !field->required;
    if (field->kind == FIELD_ENUM)
        return !field->names[0][0];
    return field->kind == FIELD_LIST ? field->min > 0
                                     : field->kind != FIELD_BOOL && field->kind != FIELD_SEATS;
}

static json_t *values_of(const Field *field, bool has_null)
{
    json_t *values = json_array();
    for (const char *const *name = field->names; *name; name++)
        if (**name)
            json_array_append_new(values, json_string(*name));
    if (has_null)
        json_array_append_new(values, json_null());
    return values;
}

json_t *schema_field(Schemas *schemas, const Field *field, bool is_input, const char *name)
{
    static const struct {
        const char *type, *format;
    } kinds[] = {
        [FIELD_INT] = {"integer", "int64"},     [FIELD_BOOL] = {"boolean", NULL},
        [FIELD_TIME] = {"string", "date-time"}, [FIELD_ID] = {"string", "uuid"},
        [FIELD_TEXT] = {"string", NULL},        [FIELD_ENUM] = {"string", NULL},
        [FIELD_SEATS] = {"array", NULL},        [FIELD_BYTES] = {"string", "base64url"},
        [FIELD_LIST] = {"array", NULL},
    };
    if (field->kind == FIELD_JSON)
        return json_object();
    const char *type = kinds[field->kind].type;
    bool has_null = may_be_null(field, is_input);
    json_t *schema = json_pack("{s:o,s:s*}", "type",
                               has_null ? json_pack("[ss]", type, "null") : json_string(type),
                               "format", kinds[field->kind].format);
    g_autofree char *inner = g_strconcat(name, ".", field->name, NULL);
    if (field->kind == FIELD_ENUM)
        json_object_set_new(schema, "enum", values_of(field, has_null));
    if (field->kind == FIELD_SEATS)
        json_object_set_new(schema, "items", schema_reference("seat"));
    if (field->kind == FIELD_LIST)
        json_object_set_new(schema, "items",
                            field->shape ? schema_shared(schemas, field->shape, is_input, inner)
                                         : json_pack("{s:s}", "type", "string"));
    if (is_input)
        add_bounds(schema, field);
    return schema;
}

json_t *schema_object(Schemas *schemas, const Shape *shape, bool is_input, const char *name)
{
    json_t *object = shape->base
                         ? schema_object(schemas, shape->base, is_input, name)
                         : json_pack("{s:s,s:b,s:[],s:{}}", "type", "object",
                                     "additionalProperties", false, "required", "properties");
    for (size_t i = 0; i < shape->count; i++) {
        const Field *field = &shape->fields[i];
        bool is_hidden = field->hidden_from & ROLES_BUT_OWNER;
        schema_add(object, field->name, schema_field(schemas, field, is_input, name),
                   is_input ? field->required : !is_hidden);
    }
    return object;
}

json_t *schema_shared(Schemas *schemas, const Shape *shape, bool is_input, const char *name)
{
    g_autofree char *key = g_strdup_printf("%p %d", (const void *)shape, is_input);
    if (!g_hash_table_contains(schemas->by_key, key)) {
        g_assert(!json_object_get(schemas->named, name));
        g_hash_table_insert(schemas->by_key, g_strdup(key), g_strdup(name));
        json_object_set_new(schemas->named, name, schema_object(schemas, shape, is_input, name));
    }
    return schema_reference(g_hash_table_lookup(schemas->by_key, key));
}
