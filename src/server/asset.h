/* A body that is made once and sent to many: compressed, and tagged by its content. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { ASSET_HASH_CHARS = 24 };

typedef struct {
    const char *media_type; /* static */
    GBytes *plain, *gzip;   /* `gzip` is NULL when it would save nothing */
    char hash[ASSET_HASH_CHARS + 1];
    char etag[ASSET_HASH_CHARS + sizeof "W/\"\""]; /* weak, since both codings share it */
} Asset;

/* Takes over the bytes. An asset never changes, and any thread may hold a reference. */
Asset *asset_new(const char *media_type, GBytes *plain);
Asset *asset_ref(Asset *asset);
void asset_unref(Asset *asset);

size_t asset_memory(const Asset *asset);

/* These take the value of If-None-Match or of Accept-Encoding, or NULL. */
bool asset_is_known(const Asset *asset, const char *tags);
GBytes *asset_body_for(const Asset *asset, const char *codings);
