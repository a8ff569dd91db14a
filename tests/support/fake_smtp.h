/* A mail server on loopback, on a thread of its own, that serves one connection at a time. It wants
 * AUTH PLAIN before a mail, and STARTTLS before that if it has a certificate. */
#pragma once

#include "tests/support/fake_server.h"

#define FAKE_SMTP_FROM "tickets@kino.example"

typedef struct {
    int port, socket;
    struct ssl_ctx_st *tls;
    GThread *thread;

    /* Its `taken` has each mail's "from", "to" and "data", and its `posts` counts logins that were
     * tried. A fault's status stands for the verdict on a mail. */
    FakeServer log;
} FakeSmtp;

/* The folder has cert.pem and key.pem, or is NULL. */
FakeSmtp *fake_smtp_new(const char *folder);
void fake_smtp_free(FakeSmtp *smtp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FakeSmtp, fake_smtp_free)

/* The lines of usherd.conf that point at it. More of [smtp] may follow. */
const char *fake_smtp_settings(FakeSmtp *smtp);
