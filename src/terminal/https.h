/* Requests to usherd, which must show the key that the enrolment link named. */
#pragma once

#include "model/refusal.h"
#include "sync/link.h"

#include <curl/curl.h>

/* A server that sends nothing for this long, beyond any wait that was asked for, is out of reach.
 */
#define HTTPS_PATIENCE SECONDS(3)

/* One request at a time, over a connection that is kept, to one of the link's addresses. Every
 * request must be safe to repeat, since one that fails is sent to the next address. */
typedef struct {
    CURL *curl;
    struct curl_slist *headers, *connect_to;
    const Link *link;
    GStrv addresses;
    guint current, untried;
    const char *media_type;
    GString *reply;
    curl_off_t moved;
    bool is_replying;
    Time patience, gives_up_at;
} Https;

/* The link must outlive it. */
Https *https_new(const Link *link);
void https_free(Https *https);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Https, https_free)

/* The address in use. */
const char *https_address(const Https *https);

/* Goes to this address if the link has it, and readies the last request for it. `curl` must be
 * outside its multi handle. */
void https_turn_to(Https *https, const char *address);

typedef struct {
    const char *path;
    const char *media_type; /* NULL for JSON */
    const char *body;       /* NULL for a GET; it and the media type must last until the end */
    size_t size;            /* 0 for text that ends in a NUL */
    int wait_seconds;
    const char *method; /* in place of POST; may be NULL */
} HttpsPost;

/* Readies `curl` for a multi handle. */
void https_prepare(Https *https, HttpsPost post);

/* Whether the request failed and has been readied for an address that it has not tried. */
bool https_fail_over(Https *https, CURLcode code);

/* The reply, valid until the next request; or ERROR_UNREACHABLE. */
bool https_result(Https *https, CURLcode code, Verdict *reply, GError **error);

/* Makes a whole request, and gives an accepted reply's body; a refusal is an ERROR_INPUT. */
const char *https_post(Https *https, HttpsPost post, GError **error);
