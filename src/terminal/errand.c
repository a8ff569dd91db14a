#include "terminal/errand.h"

#include "base/error.h"
#include "model/json.h"
#include "site/staff.h"
#include "terminal/pins.h"
#include "terminal/progress.h"

typedef struct {
    Answer answer;
    Pool *pool;
} Errand;

static void hear(void *context, Answer answer)
{
    Errand *errand = context;
    if (!id_equal(answer.mutation, errand->answer.mutation))
        return;
    errand->answer = answer;
    errand->answer.verdict.body = pool_text(errand->pool, answer.verdict.body);
}

bool errand_sync(const Identity *identity, GError **error)
{
    g_autoptr(Session) session = session_open(identity, 1, NULL, NULL, error);
    return session && session_sync(session, error);
}

/* Screens on the same folder may have pushed it first, and heard the verdict in our place. */
static bool is_confirmed(const Replica *replica, Id mutation)
{
    const Entry *entry = txn_get(replica_begin(replica, DB_READ), &queue_table, mutation);
    bool confirmed = entry && queue_was_accepted(entry);
    return store_end(replica->store, NULL) && confirmed;
}

static bool check(Answer answer, const GError *link_error, Pool *pool, GError **error)
{
    if (answer.kind == ANSWER_UNKNOWN)
        return error_set(error, ERROR_UNREACHABLE,
                         "No answer came, so the outcome is unknown. After the next sync the inbox "
                         "will tell.%s",
                         link_error ? pool_printf(pool, " (%s)", link_error->message) : "");
    if (verdict_is_accepted(answer.verdict))
        return true;
    const Refusal *refusal = verdict_refusal(answer.verdict, pool);
    if (link_error && g_str_equal(refusal->code, reason_offline.code))
        return error_set(error, (ErrorCode)link_error->code, "%s (%s)", refusal->detail,
                         link_error->message);
    const char *hint = g_str_equal(refusal->code, reason_sign_in_needed.code) ? " Use --staff NAME."
                       : g_str_equal(refusal->code, reason_supervisor_needed.code)
                           ? " Use --supervisor NAME."
                           : "";
    return error_set(error, ERROR_INPUT, "%s%s (%s)", refusal->detail, hint, refusal->code);
}

const char *errand_run(const Identity *identity, const MutationType *type, const void *args,
                       Pool *pool, GError **error)
{
    Errand errand = {.pool = pool};
    g_autoptr(Session) session = session_open(identity, 1, hear, &errand, error);
    if (!session)
        return NULL;
    g_autoptr(GError) link_error = NULL;
    bool reached = session_sync(session, &link_error);
    Client *client = session_client(session);
    Crew crew;
    bool signed_in = pins_sign_in(client, session_replica(session), &crew, error);
    g_autoptr(Progress) progress = progress_start("Waiting for the server");
    if (signed_in)
        errand.answer = client_submit_as(client, crew, type, args, pool);
    if (reached && !client_is_level(client))
        session_sync(session, &link_error);
    if (!signed_in)
        return NULL;
    while (errand.answer.kind == ANSWER_AWAITED)
        session_step(session, -1);
    if (!check(errand.answer, link_error, pool, error))
        return NULL;
    bool confirmed = errand.answer.kind == ANSWER_FINAL ||
                     is_confirmed(session_replica(session), errand.answer.mutation);
    GString *result = g_string_new(errand.answer.verdict.body);
    json_add_text(result, "sync", confirmed ? "confirmed" : "queued");
    return pool_adopt(pool, g_string_free(result, FALSE));
}
