#include "tests/support/fake_smtp.h"

#include "tests/support/authority.h"
#include "tests/support/relay.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define LOGIN "AGtpbm8AaHVzaA==" /* "\0kino\0hush" */

typedef struct {
    FakeSmtp *smtp;
    BIO *stream;
    bool is_secure, is_known;
    GString *line, *from, *to;
} Session;

static void say(Session *session, const char *reply)
{
    BIO_printf(session->stream, "%s\r\n", reply);
}

static bool hear(Session *session)
{
    GString *line = g_string_truncate(session->line, 0);
    for (char byte; !g_str_has_suffix(line->str, "\r\n"); g_string_append_c(line, byte))
        if (BIO_read(session->stream, &byte, 1) != 1)
            return false;
    g_string_truncate(line, line->len - 2);
    return true;
}

static const char *after(const Session *session, const char *command)
{
    const char *line = session->line->str;
    return g_str_has_prefix(line, command) ? line + strlen(command) : NULL;
}

/* Returns the status to answer with. */
static int keep(Session *session, const char *data)
{
    FakeServer *log = &session->smtp->log;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&log->lock);
    g_autofree FakeFault *fault = g_queue_pop_head(&log->faults);
    if (!fault || fault->carried_out)
        fake_server_take(log, json_pack("{ss ss ss}", "from", session->from->str, "to",
                                        session->to->str, "data", data));
    return fault ? fault->status : 250;
}

static bool take_mail(Session *session)
{
    g_autoptr(GString) data = g_string_new(NULL);
    say(session, "354 Go on");
    while (hear(session)) {
        const char *line = session->line->str;
        if (!g_str_equal(line, ".")) {
            g_string_append_printf(data, "%s\r\n", line + (*line == '.'));
            continue;
        }
        int status = keep(session, data->str);
        if (status > 0)
            BIO_printf(session->stream, "%d So be it\r\n", status);
        return status != FAKE_DROP;
    }
    return false;
}

static void log_in(Session *session)
{
    FakeServer *log = &session->smtp->log;
    g_mutex_lock(&log->lock);
    log->posts++;
    g_mutex_unlock(&log->lock);
    say(session, "334 ");
    session->is_known = hear(session) && g_str_equal(session->line->str, LOGIN);
    say(session, session->is_known ? "235 Welcome" : "535 Who?");
}

static bool obey(Session *session)
{
    bool offers_tls = session->smtp->tls && !session->is_secure;
    if (after(session, "EHLO ")) {
        say(session, offers_tls ? "250-Hello\r\n250 STARTTLS" : "250-Hello\r\n250 AUTH PLAIN");
    } else if (after(session, "STARTTLS") && offers_tls) {
        say(session, "220 Go on");
        session->stream = BIO_push(BIO_new_ssl(session->smtp->tls, 0), session->stream);
        session->is_secure = true;
    } else if (after(session, "AUTH PLAIN")) {
        log_in(session);
    } else if (after(session, "QUIT")) {
        say(session, "221 Bye");
        return false;
    } else if (!session->is_known) {
        say(session, "530 Log in first");
    } else if (after(session, "MAIL FROM:")) {
        g_string_assign(session->from, after(session, "MAIL FROM:"));
        g_string_truncate(session->to, 0);
        say(session, "250 Good");
    } else if (after(session, "RCPT TO:")) {
        g_string_append(session->to, after(session, "RCPT TO:"));
        say(session, "250 Good");
    } else if (after(session, "DATA")) {
        return take_mail(session);
    } else {
        say(session, "500 What?");
    }
    return true;
}

static void *serve(void *context)
{
    FakeSmtp *smtp = context;
    for (int client; (client = accept4(smtp->socket, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        g_autoptr(GString) line = g_string_new(NULL), from = g_string_new(NULL),
                           to = g_string_new(NULL);
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        Session session = {smtp, BIO_new_socket(client, BIO_CLOSE), .line = line, .from = from,
                           .to = to};
        say(&session, "220 A fake");
        while (hear(&session) && obey(&session))
            continue;
        BIO_free_all(session.stream);
    }
    return NULL;
}

FakeSmtp *fake_smtp_new(const char *folder)
{
    (void)signal(SIGPIPE, SIG_IGN);
    FakeSmtp *smtp = g_new(FakeSmtp, 1);
    *smtp = (FakeSmtp){.log = {.taken = json_array(), .pool = pool_new()}};
    smtp->tls = folder ? authority_serve(folder) : NULL;
    smtp->socket = relay_listen(&smtp->port);
    smtp->thread = g_thread_new("fake", serve, smtp);
    return smtp;
}

void fake_smtp_free(FakeSmtp *smtp)
{
    shutdown(smtp->socket, SHUT_RDWR);
    g_thread_join(smtp->thread);
    close(smtp->socket);
    SSL_CTX_free(smtp->tls);
    g_queue_clear_full(&smtp->log.faults, g_free);
    json_decref(smtp->log.taken);
    pool_free(smtp->log.pool);
    g_free(smtp);
}

const char *fake_smtp_settings(FakeSmtp *smtp)
{
    return pool_printf(smtp->log.pool,
                       "[smtp]\nurl=smtp://127.0.0.1:%d\nfrom=" FAKE_SMTP_FROM
                       "\nusername=kino\npassword=hush\n",
                       smtp->port);
}
