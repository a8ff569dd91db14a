#include "server/post/transfer.h"

enum { MAX_ANSWER_BYTES = 1 << 20, MAX_IDLE_SECONDS = 30, MAX_RETRY_AFTER_SECONDS = 3600 };

static size_t collect(char *bytes, size_t size, size_t count, void *answer)
{
    g_string_append_len(answer, bytes, (gssize)(size * count));
    return ((GString *)answer)->len > MAX_ANSWER_BYTES ? 0 : size * count;
}

/* When a connection that it had kept closes without an answer, libcurl sends the request again on a
 * new one, although the first may have been carried out. */
static int let_leave_once(void *context, char *remote G_GNUC_UNUSED, char *local G_GNUC_UNUSED,
                          int remote_port G_GNUC_UNUSED, int local_port G_GNUC_UNUSED)
{
    Transfer *transfer = context;
    bool again = transfer->left;
    transfer->left = true;
    return again ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

CURL *transfer_handle(const char *url, Time timeout)
{
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise giving up on a name lookup that hangs would wait for it. */
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)timeout);
    return curl;
}

void transfer_open(Transfer *transfer, Post post, Time timeout)
{
    CURL *curl = transfer_handle(post.url, timeout);
    *transfer = (Transfer){
        .curl = curl, .headers = curl_slist_append(NULL, "Expect:"), .answer = g_string_new(NULL)};
    for (const char *const *header = post.headers; *header; header++)
        transfer->headers = curl_slist_append(transfer->headers, *header);
    if (curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, let_leave_once) != CURLE_OK)
        g_error("this libcurl cannot be kept from repeating a request");
    curl_easy_setopt(curl, CURLOPT_PREREQDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, transfer->headers);
    if (post.body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, post.body);
    if (post.size)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)post.size);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "usherd");
    curl_easy_setopt(curl, CURLOPT_MAXAGE_CONN, (long)MAX_IDLE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer->answer);
}

Response transfer_close(Transfer *transfer, Pool *pool)
{
    Response response = {.left = transfer->left,
                         .body = pool_adopt(pool, g_string_free(transfer->answer, FALSE))};
    curl_off_t retry_after = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &response.status);
    curl_easy_getinfo(transfer->curl, CURLINFO_RETRY_AFTER, &retry_after);
    response.retry_after = SECONDS(CLAMP(retry_after, 0, MAX_RETRY_AFTER_SECONDS));
    curl_easy_cleanup(transfer->curl);
    curl_slist_free_all(transfer->headers);
    return response;
}
