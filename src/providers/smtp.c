#include "providers/smtp.h"

#include "providers/mime.h"

/* Mail servers limit the connections of one client. */
enum { CONNECTIONS = 4, NEEDS_LOGIN = 530, BAD_LOGIN = 535 };

static Post request(const Provider *provider, const Job *job, Pool *pool)
{
    const Smtp *smtp = (const Smtp *)provider;
    const Message *message = job->message;
    Mime mail = {.id = message->row.id,
                 .from = smtp->from,
                 .to = job->to,
                 .sender = job->site_name,
                 .subject = message->title,
                 .body = message->body,
                 .date = job->now};
    return (Post){.url = smtp->url, .body = mime_write(mail, pool), .smtp = smtp, .to = job->to};
}

static OutcomeArgs outcome(const Provider *provider G_GNUC_UNUSED, const Job *job G_GNUC_UNUSED,
                           Response response, Pool *pool)
{
    long status = response.status;
    if (status / 100 == 2)
        return (OutcomeArgs){.kind = OUTCOME_SENT};
    if (!status && response.left)
        return (OutcomeArgs){.kind = OUTCOME_UNKNOWN,
                             .trouble = "The mail server has not confirmed it"};
    if (!status)
        return (OutcomeArgs){
            .kind = OUTCOME_RETRY,
            .trouble = pool_printf(pool, "The mail server cannot be reached: %s", response.body)};
    bool is_final = status / 100 == 5;
    const char *words = status == NEEDS_LOGIN || status == BAD_LOGIN ? "refuses our credentials"
                        : is_final                                   ? "refused it"
                                                                     : "put it off";
    return (OutcomeArgs){.kind = is_final ? OUTCOME_FAILED : OUTCOME_RETRY,
                         .trouble =
                             pool_printf(pool, "The mail server %s (SMTP %ld)", words, status)};
}

const Provider *smtp_new(Smtp smtp, Pool *pool)
{
    smtp.provider = (Provider){.request = request, .outcome = outcome, .most_flights = CONNECTIONS};
    return pool_copy(pool, &smtp, sizeof smtp);
}
