/* Ids are UUIDs. New ones are version 7, which sort by time and so keep index writes together. */
#pragma once

#include "base/clock.h"

typedef struct {
    uint8_t bytes[16];
} Id;

#define ID_NONE ((Id){{0}})

/* Text in a struct, so that id_text(id).text needs no buffer and no freeing. */
typedef struct {
    char text[37];
} IdText;

/* Makes a version 7 id for `time` out of random or hashed bytes. */
Id id_stamp(Id bytes, Time time);

/* The id that a text always hashes to. The scope keeps different owners' texts apart. */
Id id_of_text(Id scope, const char *text);

/* The same for all spellings of a name that have one text_key(); none for NULL. */
Id id_of_name(const char *name);

/* The nth id that follows from a parent in a scope. It keeps the parent's time. */
Id id_derive(Id scope, Id parent, uint32_t n);

bool id_equal(Id a, Id b);
bool id_is_none(Id id);
IdText id_text(Id id);
bool id_parse(const char *text, Id *id);

/* For a GHashTable keyed by pointers to ids. */
guint id_hash(const void *id);
gboolean id_equal_at(const void *a, const void *b);

/* Where ids and keys come from; tests and simulations give a seeded one. */
typedef void RandomFill(void *bytes, size_t size);
Id id_new(RandomFill *fill, Time time);
