#include "terminal/https.h"

#include "base/error.h"
#include "model/json_scan.h"

#include <string.h>

enum { MAX_REPLY_BYTES = 128 << 20 };

static size_t collect(char *bytes, size_t size, size_t count, void *context)
{
    Https *https = context;
    if (https->reply->len > MAX_REPLY_BYTES)
        return 0;
    g_string_append_len(https->reply, bytes, (gssize)(size * count));
    return size * count;
}

/* A slow link is waited for as long as it moves, but a reply must come at a byte a millisecond. */
static int watch(void *context, curl_off_t to_get G_GNUC_UNUSED, curl_off_t got,
                 curl_off_t to_send G_GNUC_UNUSED, curl_off_t sent)
{
    Https *https = context;
    if (got + sent != https->moved && https->is_replying)
        https->gives_up_at =
            MIN(clock_steady() + HTTPS_PATIENCE, https->gives_up_at + got + sent - https->moved);
    else if (got + sent != https->moved)
        https->gives_up_at = clock_steady() + (got ? HTTPS_PATIENCE : https->patience);
    https->is_replying = got > 0;
    https->moved = got + sent;
    return clock_steady() >= https->gives_up_at;
}

Https *https_new(const Link *link)
{
    Https *https = g_new(Https, 1);
    *https = (Https){.curl = curl_easy_init(),
                     .link = link,
                     .addresses = link_split_addresses(link->address),
                     .reply = g_string_new(NULL)};
    g_autofree char *hash = g_base64_encode(link->key_hash.at, link->key_hash.size);
    g_autofree char *pin = g_strconcat("sha256//", hash, NULL);
    CURL *curl = https->curl;
    /* The pinned key is the whole check: no authority vouches for it, and no name matters. */
    if (curl_easy_setopt(curl, CURLOPT_PINNEDPUBLICKEY, pin) != CURLE_OK)
        g_error("this libcurl cannot pin a key");
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
    curl_easy_setopt(curl, CURLOPT_CAINFO, NULL);
    curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise giving up on a name lookup that hangs would wait for it. */
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, https);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, watch);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, https);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    return https;
}

void https_free(Https *https)
{
    curl_easy_cleanup(https->curl);
    curl_slist_free_all(https->headers);
    curl_slist_free_all(https->connect_to);
    g_strfreev(https->addresses);
    g_string_free(https->reply, TRUE);
    g_free(https);
}

static void add_header(Https *https, const char *name, const char *value)
{
    g_autofree char *line = g_strconcat(name, value, NULL);
    https->headers = curl_slist_append(https->headers, line);
}

const char *https_address(const Https *https)
{
    return https->addresses[https->current];
}

static void aim(Https *https, bool afresh)
{
    g_autofree char *destination = g_strconcat("::", https_address(https), NULL);
    curl_slist_free_all(https->connect_to);
    https->connect_to = curl_slist_append(NULL, destination);
    curl_slist_free_all(g_steal_pointer(&https->headers));
    add_header(https, "Host: ", https_address(https));
    add_header(https, "Authorization: Bearer ", https->link->token);
    add_header(https, "Content-Type: ", https->media_type ? https->media_type : "application/json");
    add_header(https, "Expect:", "");
    curl_easy_setopt(https->curl, CURLOPT_CONNECT_TO, https->connect_to);
    curl_easy_setopt(https->curl, CURLOPT_HTTPHEADER, https->headers);
    /* A connection kept from an earlier visit to the address may have died unnoticed. */
    curl_easy_setopt(https->curl, CURLOPT_FRESH_CONNECT, (long)afresh);
    g_string_free(https->reply, TRUE);
    https->reply = g_string_new(NULL);
    https->moved = 0;
    https->is_replying = false;
    https->gives_up_at = clock_steady() + HTTPS_PATIENCE;
}

void https_turn_to(Https *https, const char *address)
{
    for (guint i = 0; https->addresses[i]; i++)
        if (g_str_equal(https->addresses[i], address))
            https->current = i;
    https->untried = g_strv_length(https->addresses) - 1;
    aim(https, true);
}

void https_prepare(Https *https, HttpsPost post)
{
    g_autofree char *url = g_strconcat("https://" LINK_SERVER_NAME, post.path, NULL);
    curl_easy_setopt(https->curl, CURLOPT_URL, url);
    curl_easy_setopt(https->curl, CURLOPT_HTTPGET, 1L);
    curl_easy_setopt(https->curl, CURLOPT_CUSTOMREQUEST, post.method);
    if (post.body) {
        curl_easy_setopt(https->curl, CURLOPT_POSTFIELDSIZE_LARGE,
                         (curl_off_t)(post.size ? post.size : strlen(post.body)));
        curl_easy_setopt(https->curl, CURLOPT_POSTFIELDS, post.body);
    }
    https->media_type = post.media_type;
    https->patience = HTTPS_PATIENCE + SECONDS(post.wait_seconds);
    https->untried = g_strv_length(https->addresses) - 1;
    aim(https, false);
}

static long status_of(const Https *https)
{
    long status = 0;
    curl_easy_getinfo(https->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

bool https_fail_over(Https *https, CURLcode code)
{
    if (!https->untried || (code == CURLE_OK && status_of(https) < 500))
        return false;
    https->untried--;
    https->current = (https->current + 1) % g_strv_length(https->addresses);
    aim(https, true);
    return true;
}

static const char *cause_of(CURLcode code)
{
    if (code == CURLE_ABORTED_BY_CALLBACK)
        return "It does not answer";
    if (code == CURLE_SSL_PINNEDPUBKEYNOTMATCH)
        return "Something with another key answers there, such as a network's sign-in page";
    if (code == CURLE_SSL_CONNECT_ERROR)
        return "No secure connection can be made; the network may want a sign-in";
    return curl_easy_strerror(code);
}

bool https_result(Https *https, CURLcode code, Verdict *reply, GError **error)
{
    json_scan_make_printable(https->reply);
    *reply = (Verdict){status_of(https), https->reply->str};
    return code == CURLE_OK ||
           error_set(error, ERROR_UNREACHABLE, "The server at %s cannot be reached. %s.",
                     https->link->address, cause_of(code));
}

const char *https_post(Https *https, HttpsPost post, GError **error)
{
    Verdict reply;
    https_prepare(https, post);
    CURLcode code;
    do
        code = curl_easy_perform(https->curl);
    while (https_fail_over(https, code));
    if (!https_result(https, code, &reply, error))
        return NULL;
    if (verdict_is_accepted(reply))
        return reply.body;
    g_autoptr(Pool) pool = pool_new();
    error_set(error, reply.status >= 500 ? ERROR_UNREACHABLE : ERROR_INPUT, "%s",
              verdict_refusal(reply, pool)->detail);
    return NULL;
}
