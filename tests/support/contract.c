#include "tests/support/contract.h"

#include "base/clock.h"
#include "model/json.h"

#include <string.h>

static GMutex lock;
static json_t *seen;

static void *load(void *unused G_GNUC_UNUSED)
{
    json_t *loaded = json_load_file("share/openapi.json", 0, NULL);
    if (!loaded)
        g_error("cannot read share/openapi.json; run this from the top of the source tree");
    seen = json_object();
    return loaded;
}

static json_t *document(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load, NULL);
}

static const char *text_at(json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

static json_t *resolve(json_t *node)
{
    const char *pointer = text_at(node, "$ref");
    if (!pointer)
        return node;
    node = document();
    for (const char *at = pointer + 1; *at; at += 1 + strcspn(at + 1, "/"))
        node = json_object_getn(node, at + 1, strcspn(at + 1, "/"));
    if (!node)
        g_error("share/openapi.json has no %s", pointer);
    return node;
}

static bool is_among(json_t *value, json_t *one_or_list)
{
    for (size_t i = 0; i < json_array_size(one_or_list); i++)
        if (json_equal(value, json_array_get(one_or_list, i)))
            return true;
    return json_equal(value, one_or_list);
}

static bool has_type(json_t *schema, json_t *value)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "object",   [JSON_ARRAY] = "array", [JSON_STRING] = "string",
        [JSON_INTEGER] = "integer", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
        [JSON_FALSE] = "boolean",   [JSON_NULL] = "null"};
    g_autoptr(json_t) name = json_string(names[json_typeof(value)]);
    json_t *type = json_object_get(schema, "type");
    return !type || is_among(name, type);
}

static bool has_format(const char *format, const char *text)
{
    if (!format || !text)
        return true;
    if (g_str_equal(format, "uuid"))
        return id_parse(text, &(Id){0});
    if (g_str_equal(format, "date-time"))
        return clock_parse(text, &(Time){0});
    return !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_")];
}

static bool is_within(json_t *schema, const char *least, const char *most, json_int_t size)
{
    json_t *low = json_object_get(schema, least), *high = json_object_get(schema, most);
    return (!low || size >= json_integer_value(low)) && (!high || size <= json_integer_value(high));
}

static bool has_bounds(json_t *schema, json_t *value)
{
    if (json_is_string(value))
        return is_within(schema, "minLength", "maxLength",
                         g_utf8_strlen(json_string_value(value), -1));
    if (json_is_array(value))
        return is_within(schema, "minItems", "maxItems", (json_int_t)json_array_size(value));
    return !json_is_integer(value) ||
           is_within(schema, "minimum", "maximum", json_integer_value(value));
}

static char *fault_of(json_t *schema, json_t *value);

static char *fault_within(const char *name, char *fault)
{
    g_autofree char *inner = fault;
    return inner ? g_strconcat(".", name, inner, NULL) : NULL;
}

static char *fault_of_members(json_t *schema, json_t *object)
{
    const char *name;
    json_t *member, *required = json_object_get(schema, "required");
    json_object_foreach(object, name, member) {
        json_t *declared = json_object_get(json_object_get(schema, "properties"), name);
        if (!declared && json_is_false(json_object_get(schema, "additionalProperties")))
            return g_strdup_printf(".%s is not declared", name);
        char *fault = declared ? fault_within(name, fault_of(declared, member)) : NULL;
        if (fault)
            return fault;
    }
    for (size_t i = 0; i < json_array_size(required); i++)
        if (!json_object_get(object, name = json_string_value(json_array_get(required, i))))
            return g_strdup_printf(".%s is missing", name);
    return NULL;
}

/* The longest fault is most likely that of the choice that was meant. */
static char *fault_of_choices(json_t *choices, json_t *value)
{
    g_autofree char *longest = NULL;
    for (size_t i = 0; i < json_array_size(choices); i++) {
        g_autofree char *fault = fault_of(json_array_get(choices, i), value);
        if (!fault)
            return NULL;
        if (!longest || strlen(fault) > strlen(longest)) {
            g_free(longest);
            longest = g_steal_pointer(&fault);
        }
    }
    return g_steal_pointer(&longest);
}

/* Knows the part of JSON Schema that the document uses. */
static char *fault_of(json_t *schema, json_t *value)
{
    schema = resolve(schema);
    json_t *values = json_object_get(schema, "enum"), *items = json_object_get(schema, "items");
    if (!has_type(schema, value))
        return g_strdup(" has another type");
    if (values && !is_among(value, values))
        return g_strdup(" is unknown");
    if (!has_format(text_at(schema, "format"), json_string_value(value)))
        return g_strdup(" has another format");
    if (!has_bounds(schema, value))
        return g_strdup(" is out of bounds");
    char *fault = json_is_object(value) ? fault_of_members(schema, value) : NULL;
    for (size_t i = 0; items && !fault && i < json_array_size(value); i++)
        fault = fault_within("[]", fault_of(items, json_array_get(value, i)));
    return fault ? fault : fault_of_choices(json_object_get(schema, "anyOf"), value);
}

static bool matches(const char *pattern, const char *path)
{
    while (*pattern)
        if (*pattern == '{') {
            pattern = strchr(pattern, '}') + 1;
            path += strcspn(path, "/?");
        } else if (*pattern++ != *path++) {
            return false;
        }
    return !*path || *path == '?';
}

static json_t *operation_of(Exchange exchange)
{
    g_autofree char *method = g_ascii_strdown(exchange.method, -1);
    const char *pattern;
    json_t *item;
    json_object_foreach(json_object_get(document(), "paths"), pattern, item)
        if (matches(pattern, exchange.path) && json_object_get(item, method))
            return json_object_get(item, method);
    return NULL;
}

static char *fault_of_events(json_t *schema, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    char *fault = NULL;
    for (char **line = lines; !fault && *line && line[1]; line++)
        if (g_str_has_prefix(*line, "data: ") && !g_str_equal(*line, "data: {}")) {
            g_autoptr(json_t) data = json_loads(*line + strlen("data: "), 0, NULL);
            fault = data ? fault_of(schema, data) : g_strdup(" has data that is not JSON");
        }
    return fault;
}

static char *fault_of_content(json_t *holder, Exchange exchange)
{
    json_t *types = json_object_get(resolve(holder), "content");
    if (!types)
        return exchange.text[0] ? g_strdup(" is not declared") : NULL;
    const char *type = exchange.media_type ? exchange.media_type : "";
    json_t *media = json_object_getn(types, type, strcspn(type, ";"));
    if (!media)
        return g_strdup_printf(" may not be \"%s\"", type);
    if (json_object_get(media, "x-data"))
        return fault_of_events(json_object_get(media, "x-data"), exchange.text);
    if (!strstr(type, "json"))
        return NULL;
    return exchange.json ? fault_of(json_object_get(media, "schema"), exchange.json)
                         : g_strdup(" is not JSON");
}

static char *explain(Exchange exchange, char *fault)
{
    g_autofree char *own = fault;
    return own ? g_strdup_printf("against share/openapi.json (is it stale? make openapi), in %s "
                                 "%.200s with status %ld, body%s: %.600s",
                                 exchange.method, exchange.path, exchange.status, own,
                                 exchange.text)
               : NULL;
}

char *contract_check_reply(Exchange exchange)
{
    json_t *operation = operation_of(exchange);
    g_autofree char *status = g_strdup_printf("%ld", exchange.status);
    /* What is not in the document can only be turned away. */
    json_t *holder = operation ? operation : json_object_get(document(), "components");
    json_t *response = operation || exchange.status >= 400
                           ? json_object_get(json_object_get(holder, "responses"), status)
                           : NULL;
    if (!response)
        return explain(exchange, g_strdup(" comes with a status that is not declared"));
    if (operation && exchange.status < 300) {
        g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
        json_object_set_new(seen, text_at(operation, "operationId"), json_true());
    }
    return explain(exchange, fault_of_content(response, exchange));
}

char *contract_check_request(Exchange exchange)
{
    json_t *body = json_object_get(operation_of(exchange), "requestBody");
    return explain(exchange, fault_of_content(body, exchange));
}

char *contract_unseen(size_t *total)
{
    GString *unseen = g_string_new(NULL);
    const char *path, *method;
    json_t *item, *operation;
    *total = 0;
    json_object_foreach(json_object_get(document(), "paths"), path, item)
        json_object_foreach(item, method, operation) {
            g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
            ++*total;
            if (!json_object_get(seen, text_at(operation, "operationId")))
                g_string_append_printf(unseen, " %s", text_at(operation, "operationId"));
        }
    return g_string_free(unseen, FALSE);
}
