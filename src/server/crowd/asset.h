/* A body that is made once and sent to many: compressed, and tagged by its content. */
#pragma once

#include <event2/http.h>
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

/* Adds its headers and body to the answer, as the request's own headers ask, and returns 200 or
 * 304. The body is not copied, so a slow reader of a large one holds no memory. */
int asset_answer(const Asset *asset, struct evhttp_request *request);
