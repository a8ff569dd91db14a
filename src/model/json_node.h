/* Structs from a part of a tape. */
#pragma once

#include "model/json.h"
#include "model/json_tape.h"

/* As json_read(). A node that is no object has no members. */
void *json_read_node(const Shape *shape, const JsonNode *object, JsonReading reading, Pool *pool,
                     GError **error);

void json_write_int(GString *out, int64_t number);
