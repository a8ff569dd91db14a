/* A series of structs as JSON, where each leaves out the members that are as in the one before.
 * `before` is NULL for the first, which has them all. */
#pragma once

#include "model/json.h"

void json_write_next(GString *out, const Shape *shape, const void *value, const void *before,
                     Role role);

/* Reads leniently. The struct may share what `before` points to. */
void *json_read_next(const Shape *shape, json_t *object, const void *before, Pool *pool,
                     GError **error);
