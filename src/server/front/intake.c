#include "server/front/intake.h"

#include "server/meter.h"
#include "site/guest.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

enum {
    MAX_UNVOUCHED_BYTES = 64 << 10,
    SMALL_REQUEST_BYTES = 8 << 10, /* always let through, so that uploads cannot shut out sales */
};

static const size_t max_held[] = {[false] = 32 << 20, [true] = 256 << 20};

static void hold(Intake *intake, size_t bytes, bool is_vouched)
{
    intake->all->held[intake->is_vouched] -= intake->held;
    intake->all->held[is_vouched] += bytes;
    intake->held = bytes;
    intake->is_vouched = is_vouched;
}

static void keep_head(Intake *intake, size_t count)
{
    struct evbuffer *input = bufferevent_get_input(intake->stream);
    struct evbuffer_ptr start;
    evbuffer_ptr_set(input, &start, evbuffer_get_length(input) - count, EVBUFFER_PTR_SET);
    intake->head =
        intake->head ? intake->head : g_string_sized_new(MIN(count, INTAKE_MAX_HEAD_BYTES));
    size_t had = intake->head->len, more = MIN(count, INTAKE_MAX_HEAD_BYTES - had);
    g_string_set_size(intake->head, had + more);
    evbuffer_copyout_from(input, &start, intake->head->str + had, more);
}

/* Cuts the head short. NULL if it has none. */
static const char *token_in(char *head)
{
    static const char name[] = "\nAuthorization:", scheme[] = "Bearer ";
    char *value = strcasestr(head, name);
    if (!value)
        return NULL;
    value += strlen(name);
    value[strcspn(value, "\r\n")] = '\0';
    g_strstrip(value);
    return g_ascii_strncasecmp(value, scheme, strlen(scheme)) == 0 ? value + strlen(scheme) : NULL;
}

/* libevent's HTTP is in the middle of the request, so this goes past it. */
static void refuse(Intake *intake, Verdict verdict)
{
    g_autofree char *text = g_strdup_printf(
        "HTTP/1.1 %d Refused\r\nContent-Type: application/problem+json\r\n%s"
        "Content-Length: %zu\r\nConnection: close\r\n\r\n%s",
        (int)verdict.status,
        verdict.status == reason_unavailable.status    ? "Retry-After: 1\r\n"
        : verdict.status == reason_unauthorized.status ? "WWW-Authenticate: Bearer\r\n"
                                                       : "",
        strlen(verdict.body), verdict.body);
    SSL *tls = bufferevent_openssl_get_ssl(intake->stream);
    if (!evbuffer_get_length(bufferevent_get_output(intake->stream)))
        SSL_write(tls, text, (int)strlen(text));
    ERR_clear_error();
    meter_refusal(intake->is_vouched ? LIMIT_STAFF_BODIES : LIMIT_UNVOUCHED_BODY);
    intake->is_refused = true;
    struct evbuffer *input = bufferevent_get_input(intake->stream);
    hold(intake, intake->held - MIN(intake->held, evbuffer_get_length(input)), intake->is_vouched);
    evbuffer_drain(input, SIZE_MAX);
}

static void refuse_as_busy(Intake *intake)
{
    g_autoptr(Pool) pool = pool_new();
    refuse(intake, verdict_refuse(pool, &reason_unavailable, "The server is too busy."));
}

static void judge(Intake *intake, Role role)
{
    if (role_in(role, ROLES_ENROLLED)) {
        hold(intake, intake->held, true);
        return;
    }
    g_autoptr(Pool) pool = pool_new();
    if (intake->held <= MAX_UNVOUCHED_BYTES)
        refuse_as_busy(intake);
    else
        refuse(intake, verdict_refuse(pool, &reason_too_large,
                                      "Without a staff token, a request may have up to %d KiB.",
                                      MAX_UNVOUCHED_BYTES >> 10));
}

static void on_looked_up(void *context, const Actor *actor, Verdict verdict)
{
    Intake *intake = context;
    intake->looking_up = NULL;
    if (actor)
        judge(intake, actor->role);
    else
        refuse(intake, verdict);
    bufferevent_enable(intake->stream, EV_READ);
}

static void vouch(Intake *intake)
{
    const char *token = token_in(intake->head->str);
    Id hash = secret_token_hash(token ? token : "");
    Role role = config_is_owners(intake->all->config, hash)
                    ? ROLE_OWNER
                    : roster_role(intake->all->roster, hash);
    if (!token || guest_is_token(token) || role != ROLE_ANYONE) {
        judge(intake, role);
        return;
    }
    intake->looking_up =
        roster_look_up(intake->all->roster, token, hash, false, on_looked_up, intake);
}

void intake_add(Intake *intake, size_t count)
{
    if (intake->is_refused) {
        evbuffer_drain(bufferevent_get_input(intake->stream), SIZE_MAX);
        return;
    }
    hold(intake, intake->held + count, intake->is_vouched);
    if (!intake->is_vouched && !intake->looking_up) {
        keep_head(intake, count);
        if (intake->held > MAX_UNVOUCHED_BYTES ||
            (intake->held > SMALL_REQUEST_BYTES && intake->all->held[false] > max_held[false]))
            vouch(intake);
    }
    if (intake->looking_up)
        bufferevent_disable(intake->stream, EV_READ);
    if (intake->is_vouched && intake->held > MAX_UNVOUCHED_BYTES &&
        intake->all->held[true] > max_held[true])
        refuse_as_busy(intake);
}

void intake_finish(Intake *intake)
{
    if (intake->looking_up)
        g_steal_pointer(&intake->looking_up)->sender = NULL;
    if (intake->head)
        g_string_free(g_steal_pointer(&intake->head), TRUE);
}

void intake_release(Intake *intake, size_t left_over)
{
    intake_finish(intake);
    hold(intake, left_over, false);
}
