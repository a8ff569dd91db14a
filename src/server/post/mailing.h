/* Mails on their way to the mail server. libcurl blocks while it waits for a verdict on one, even
 * in a multi handle, so each has a thread. */
#pragma once

#include "providers/provider.h"

#include <curl/curl.h>

/* Runs on the mail's thread. The status is the server's verdict, or 0 with the reason in `body`. */
typedef void MailingDone(void *context, Response response);

typedef struct {
    Post post;    /* whose texts last until `done` */
    Time ends_at; /* on the steady clock */
    MailingDone *done;
    void *context;
} Mailing;

/* g_thread_pool_free() ends it. */
GThreadPool *mailing_threads(void);

void mailing_start(GThreadPool *threads, Mailing mailing);

/* Connects and logs in as for a mail, sends none, and returns when it is over. */
CURLcode mailing_log_in(const Smtp *smtp, Time timeout);
