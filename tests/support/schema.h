/* Shapes as JSON Schema, for an OpenAPI document. Each function gives a new reference. */
#pragma once

#include "model/json.h"

typedef struct {
    json_t *named;      /* the document's components.schemas */
    GHashTable *by_key; /* the name that each shape has there, as input and as output */
} Schemas;

/* Input has bounds, and may leave out what is not required. Output has every field but those that
 * some role does not see. Neither has other members. `name` is for the shapes within. */
json_t *schema_object(Schemas *schemas, const Shape *shape, bool is_input, const char *name);
json_t *schema_field(Schemas *schemas, const Field *field, bool is_input, const char *name);

/* A reference to the shape's object, which takes this name if it has none yet. */
json_t *schema_shared(Schemas *schemas, const Shape *shape, bool is_input, const char *name);

/* To one that is in the document already. */
json_t *schema_reference(const char *name);

/* Takes over the member's schema. */
void schema_add(json_t *object, const char *name, json_t *member, bool is_required);
void schema_remove(json_t *object, const char *name);
