/* JSON as one array of its values, in the order of the text, which is what shapes are read from.
 * It is many times quicker to make than a tree, but cannot be edited. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef struct {
    const char *name; /* of a member; otherwise NULL */
    union {
        const char *text; /* valid UTF-8 */
        int64_t number;
        double real;
        size_t count; /* of an object's members or a list's items, the first of which is next */
    };
    json_type type;
    uint32_t span; /* how many nodes it has, with all that are in it */
} JsonNode;

typedef struct {
    JsonNode *nodes; /* the first holds the rest */
    size_t count, room;
    json_t *tree; /* owns the texts, or else `document` does */
    void *document;
} JsonTape;

#define JSON_EACH(node, group)                                                                     \
    for (const JsonNode *node = (group) + 1; node < (group) + (group)->span; node += node->span)

/* As json_parse(), except that an object may have a name twice. */
JsonTape *json_tape_parse(const char *text, size_t size, GError **error);

/* Takes a reference to the tree. NULL gives a null. */
JsonTape *json_tape_of(json_t *tree);

void json_tape_free(JsonTape *tape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonTape, json_tape_free)

/* NULL unless the node is an object with a member of this name and type. */
const JsonNode *json_tape_member(const JsonNode *object, const char *name, json_type type);

/* NULL unless there is a node, and it is a text. */
const char *json_tape_text(const JsonNode *node);

/* Appends the node as JSON. */
void json_tape_write(GString *out, const JsonNode *node);

/* The rest is for making tapes. The node is good until the next is added. */
static inline JsonNode *json_tape_add(JsonTape *tape, const char *name, json_type type)
{
    if (tape->count == tape->room) {
        tape->room = 2 * tape->room + 16;
        tape->nodes = g_renew(JsonNode, tape->nodes, tape->room);
    }
    JsonNode *node = &tape->nodes[tape->count++];
    node->name = name;
    node->count = 0;
    node->type = type;
    node->span = 1;
    return node;
}

/* Fills an empty tape by simdjson. False, without a reason, for text that jansson might refuse. */
bool json_quick_parse(JsonTape *tape, const char *text, size_t size);
void json_quick_free(void *document);

G_END_DECLS
