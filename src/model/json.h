/* Structs to JSON and back, by their shapes. */
#pragma once

#include "model/shape.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Appends an object with the fields that the role may see. Equal structs give equal text. */
void json_write(GString *out, const Shape *shape, const void *value, Role role);
const char *json_text(const Shape *shape, const void *value, Role role, Pool *pool);

void json_write_text(GString *out, const char *text);
void json_write_seats(GString *out, Seats seats);
void json_write_list(GString *out, const Shape *shape, List list, Role role);

/* Adds a text member to the object that `out` ends with. */
void json_add_text(GString *out, const char *name, const char *text);

/* The members of two objects as one. Each must have some, and no space around its braces. */
const char *json_join(const char *first, const char *second, Pool *pool);

/* Parses an object; no text at all is an empty one. Fails with ERROR_INPUT, naming the place. */
json_t *json_parse(const char *text, size_t size, GError **error);

typedef enum {
    JSON_CHECKED, /* input: refuses unknown fields, missing ones and values out of bounds */
    JSON_LENIENT, /* from Usher itself, perhaps a newer one: checks types alone */
} JsonReading;

/* These return a struct in the pool, or fail with ERROR_INPUT, naming the field. */
void *json_read(const Shape *shape, json_t *object, JsonReading reading, Pool *pool,
                GError **error);
void *json_read_text(const Shape *shape, const char *text, JsonReading reading, Pool *pool,
                     GError **error);

/* A series of structs, where each leaves out the members that are as in the one `before`. That is
 * NULL for the first, which has them all. Reading is lenient, and the struct may share what
 * `before` points to. */
void json_write_next(GString *out, const Shape *shape, const void *value, const void *before,
                     Role role);
void *json_read_next(const Shape *shape, json_t *object, const void *before, Pool *pool,
                     GError **error);

/* Reads what json_write_list() wrote into a struct's list, which must be empty. */
bool json_read_list(const Field *field, const char *text, void *value, Pool *pool);
