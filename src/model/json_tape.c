#include "model/json_tape.h"

#include "model/json_node.h"
#include "model/json_scan.h"

#include <string.h>

static void copy_tree(JsonTape *tape, const char *name, json_t *json)
{
    size_t start = tape->count, i;
    JsonNode *node = json_tape_add(tape, name, json ? json_typeof(json) : JSON_NULL);
    if (json_is_string(json))
        node->text = json_string_value(json);
    else if (json_is_integer(json))
        node->number = json_integer_value(json);
    else if (json_is_real(json))
        node->real = json_real_value(json);
    else
        node->count = json_object_size(json) + json_array_size(json);
    const char *key;
    json_t *inner;
    json_object_foreach(json, key, inner)
        copy_tree(tape, key, inner);
    json_array_foreach(json, i, inner)
        copy_tree(tape, NULL, inner);
    tape->nodes[start].span = (uint32_t)(tape->count - start);
}

JsonTape *json_tape_of(json_t *tree)
{
    JsonTape *tape = g_new0(JsonTape, 1);
    tape->tree = json_incref(tree);
    copy_tree(tape, NULL, tree);
    return tape;
}

JsonTape *json_tape_parse(const char *text, size_t size, GError **error)
{
    /* A shorter text has no room for too many values. */
    if (size > (size_t)2 * JSON_MAX_VALUES && !json_scan_size(text, size, error))
        return NULL;
    g_autoptr(JsonTape) tape = g_new0(JsonTape, 1);
    if (size && json_quick_parse(tape, text, size) && tape->nodes->type == JSON_OBJECT)
        return g_steal_pointer(&tape);
    /* This one says what is wrong, and where. */
    g_autoptr(json_t) tree = json_parse(text, size, error);
    return tree ? json_tape_of(tree) : NULL;
}

void json_tape_free(JsonTape *tape)
{
    json_decref(tape->tree);
    json_quick_free(tape->document);
    g_free(tape->nodes);
    g_free(tape);
}

const JsonNode *json_tape_member(const JsonNode *object, const char *name, json_type type)
{
    if (object->type != JSON_OBJECT)
        return NULL;
    JSON_EACH(member, object)
        if (strcmp(member->name, name) == 0)
            return member->type == type ? member : NULL;
    return NULL;
}

const char *json_tape_text(const JsonNode *node)
{
    return node && node->type == JSON_STRING ? node->text : NULL;
}

static void write_group(GString *out, const JsonNode *group, const char brackets[2])
{
    g_string_append_c(out, brackets[0]);
    JSON_EACH(node, group) {
        if (node != group + 1)
            g_string_append_c(out, ',');
        if (node->name) {
            json_write_text(out, node->name);
            g_string_append_c(out, ':');
        }
        json_tape_write(out, node);
    }
    g_string_append_c(out, brackets[1]);
}

static void write_real(GString *out, double real)
{
    g_autoptr(json_t) json = json_real(real);
    g_autofree char *text = json_dumps(json, JSON_ENCODE_ANY);
    g_string_append(out, text);
}

void json_tape_write(GString *out, const JsonNode *node)
{
    static const char *const words[] = {
        [JSON_TRUE] = "true", [JSON_FALSE] = "false", [JSON_NULL] = "null"};
    if (node->type == JSON_OBJECT || node->type == JSON_ARRAY)
        write_group(out, node, node->type == JSON_OBJECT ? "{}" : "[]");
    else if (node->type == JSON_STRING)
        json_write_text(out, node->text);
    else if (node->type == JSON_INTEGER)
        json_write_int(out, node->number);
    else if (node->type == JSON_REAL)
        write_real(out, node->real);
    else
        g_string_append(out, words[node->type]);
}
