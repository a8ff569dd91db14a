#include "server/post/mailing.h"

#include "providers/smtp.h"
#include "server/post/transfer.h"

#include <string.h>

enum { MAX_THREADS = 32, FIRST_REFUSAL = 400 };

static size_t give(char *buffer, size_t size, size_t count, void *context)
{
    const char **rest = context;
    size_t length = strnlen(*rest, size * count);
    memcpy(buffer, *rest, length);
    *rest += length;
    return length;
}

static CURL *handle_for(const Smtp *smtp, Time timeout)
{
    CURL *curl = transfer_handle(smtp->url, timeout);
    /* The other timeout does not cover QUIT. */
    curl_easy_setopt(curl, CURLOPT_SERVER_RESPONSE_TIMEOUT, (long)(timeout / SECONDS(1) + 1));
    curl_easy_setopt(curl, CURLOPT_USE_SSL,
                     (long)(smtp->needs_tls ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    curl_easy_setopt(curl, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_2);
    if (smtp->ca_file) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, smtp->ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    curl_easy_setopt(curl, CURLOPT_USERNAME, smtp->username);
    curl_easy_setopt(curl, CURLOPT_PASSWORD, smtp->password);
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, smtp->from);
    return curl;
}

static void deliver(void *job, void *unused G_GNUC_UNUSED)
{
    g_autofree Mailing *mailing = job;
    Post post = mailing->post;
    Time timeout = MAX(mailing->ends_at - clock_steady(), 1);
    const char *rest = post.body;
    struct curl_slist *recipients = curl_slist_append(NULL, post.to);
    CURL *curl = handle_for(post.smtp, timeout);
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, give);
    curl_easy_setopt(curl, CURLOPT_READDATA, &rest);
    CURLcode result = curl_easy_perform(curl);
    Response response = {.left = !*rest, .body = curl_easy_strerror(result)};
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
    /* The last reply that it heard may have been to an earlier command. */
    if (result != CURLE_OK && (response.status < FIRST_REFUSAL || result == CURLE_USE_SSL_FAILED))
        response.status = 0;
    mailing->done(mailing->context, response);
    curl_easy_cleanup(curl);
    curl_slist_free_all(recipients);
}

CURLcode mailing_log_in(const Smtp *smtp, Time timeout)
{
    CURL *curl = handle_for(smtp, timeout);
    curl_easy_setopt(curl, CURLOPT_CONNECT_ONLY, 1L);
    CURLcode result = curl_easy_perform(curl);
    curl_easy_cleanup(curl);
    return result;
}

GThreadPool *mailing_threads(void)
{
    return g_thread_pool_new(deliver, NULL, MAX_THREADS, FALSE, NULL);
}

void mailing_start(GThreadPool *threads, Mailing mailing)
{
    g_thread_pool_push(threads, g_memdup2(&mailing, sizeof mailing), NULL);
}
