/* One request to a provider, as a libcurl handle. It is sent at most once. */
#pragma once

#include "providers/provider.h"

#include <curl/curl.h>

typedef struct {
    CURL *curl;
    struct curl_slist *headers;
    GString *answer;
    bool left;
} Transfer;

/* A handle for any protocol, that uses no proxy or signal and follows no redirect. */
CURL *transfer_handle(const char *url, Time timeout);

/* The transfer must not move, and the post's texts must outlive it. */
void transfer_open(Transfer *transfer, Post post, Time timeout);

/* Frees what it holds. The response's body is in the pool. */
Response transfer_close(Transfer *transfer, Pool *pool);
