#include "server/crowd/asset.h"

#include <event2/buffer.h>
#include <sodium.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, MEMORY_LEVEL = 8 };

static GBytes *compress_bytes(const uint8_t *plain, size_t size)
{
    uint8_t *packed = g_malloc(size + 1);
    z_stream stream = {
        .next_in = plain, .avail_in = (uInt)size, .next_out = packed, .avail_out = (uInt)size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        g_error("out of memory for compressing");
    bool is_smaller = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    GBytes *gzip = is_smaller ? g_bytes_new(packed, stream.total_out) : NULL;
    deflateEnd(&stream);
    g_free(packed);
    return gzip;
}

Asset *asset_new(const char *media_type, GBytes *plain)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(plain, &size);
    Asset *asset = g_atomic_rc_box_new(Asset);
    *asset = (Asset){.media_type = media_type, .plain = plain, .gzip = compress_bytes(bytes, size)};
    uint8_t digest[crypto_generichash_BYTES];
    crypto_generichash(digest, sizeof digest, bytes, size, NULL, 0);
    sodium_bin2hex(asset->hash, sizeof asset->hash, digest, ASSET_HASH_CHARS / 2);
    g_snprintf(asset->etag, sizeof asset->etag, "W/\"%s\"", asset->hash);
    return asset;
}

Asset *asset_ref(Asset *asset)
{
    return g_atomic_rc_box_acquire(asset);
}

static void clear(void *memory)
{
    Asset *asset = memory;
    g_bytes_unref(asset->plain);
    g_bytes_unref(asset->gzip);
}

void asset_unref(Asset *asset)
{
    g_atomic_rc_box_release_full(asset, clear);
}

size_t asset_memory(const Asset *asset)
{
    return sizeof *asset + g_bytes_get_size(asset->plain) +
           (asset->gzip ? g_bytes_get_size(asset->gzip) : 0);
}

static bool is_known(const Asset *asset, const char *tags)
{
    return tags && (g_str_equal(tags, "*") || strstr(tags, asset->etag + strlen("W/")));
}

/* "gzip;q=0" turns it down. */
static bool takes_gzip(const char *codings)
{
    const char *named = codings ? strcasestr(codings, "gzip") : NULL;
    if (!named)
        return false;
    const char *weight = named + strcspn(named, ",=");
    return *weight != '=' || g_ascii_strtod(weight + 1, NULL) > 0;
}

static void release(const void *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED, void *body)
{
    g_bytes_unref(body);
}

int asset_answer(const Asset *asset, struct evhttp_request *request)
{
    const struct evkeyvalq *asked = evhttp_request_get_input_headers(request);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "ETag", asset->etag);
    evhttp_add_header(headers, "Vary", "Accept-Encoding");
    if (is_known(asset, evhttp_find_header(asked, "If-None-Match")))
        return HTTP_NOTMODIFIED;
    GBytes *body = asset->gzip && takes_gzip(evhttp_find_header(asked, "Accept-Encoding"))
                       ? asset->gzip
                       : asset->plain;
    size_t size;
    const void *bytes = g_bytes_get_data(body, &size);
    evhttp_add_header(headers, "Content-Type", asset->media_type);
    if (body == asset->gzip)
        evhttp_add_header(headers, "Content-Encoding", "gzip");
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) {
        g_autofree char *length = g_strdup_printf("%zu", size);
        evhttp_add_header(headers, "Content-Length", length);
    } else {
        evbuffer_add_reference(evhttp_request_get_output_buffer(request), bytes, size, release,
                               g_bytes_ref(body));
    }
    return HTTP_OK;
}
