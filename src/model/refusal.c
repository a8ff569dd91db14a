#include "model/refusal.h"

#include "base/error.h"
#include "base/text.h"
#include "model/json.h"

static const Field refusal_fields[] = {
    FIELD(Refusal, status, INT),  FIELD(Refusal, code, TEXT, .required = true),
    FIELD(Refusal, title, TEXT),  FIELD(Refusal, detail, TEXT, .required = true),
    FIELD(Refusal, seats, SEATS),
};
const Shape refusal_shape = SHAPE(Refusal, refusal_fields);

const Reason reason_malformed = {400, "malformed", "The request cannot be read"};
const Reason reason_invalid = {422, "invalid", "The input is not valid"};
const Reason reason_unauthorized = {401, "unauthorized", "A valid token is needed"};
const Reason reason_forbidden = {403, "forbidden", "The token may not do this"};
const Reason reason_not_found = {404, "not_found", "There is no such thing"};
const Reason reason_exists = {409, "exists", "The id is taken"};
const Reason reason_too_large = {413, "too_large", "The input is too large"};
const Reason reason_unavailable = {503, "unavailable", "Try again shortly"};
static const Reason disk_full = {503, "disk_full", "The disk is full"};
const Reason reason_offline = {503, "offline", "The server cannot be reached"};

Refusal refusal_for(const Reason *reason, const char *detail)
{
    return (Refusal){
        .status = reason->status, .code = reason->code, .title = reason->title, .detail = detail};
}

Verdict verdict_of_refusal(const Refusal *refusal, Pool *pool)
{
    /* The detail may quote what was sent. */
    Refusal shown = *refusal;
    shown.detail = refusal->detail ? pool_adopt(pool, text_printable(refusal->detail)) : NULL;
    const char *body = json_text(&refusal_shape, &shown, ROLE_OWNER, pool);
    if (refusal->more)
        body = json_join(body, refusal->more, pool);
    return (Verdict){refusal->status, body};
}

Verdict verdict_refuse(Pool *pool, const Reason *reason, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *detail = g_strdup_vprintf(format, values);
    va_end(values);
    Refusal refusal = refusal_for(reason, detail);
    return verdict_of_refusal(&refusal, pool);
}

Verdict verdict_of_error(const GError *error, Pool *pool)
{
    if (g_error_matches(error, USHER_ERROR, ERROR_INPUT))
        return verdict_refuse(pool, &reason_invalid, "%s", error->message);
    if (g_error_matches(error, USHER_ERROR, ERROR_TOO_LARGE))
        return verdict_refuse(pool, &reason_too_large, "%s", error->message);
    if (g_error_matches(error, USHER_ERROR, ERROR_FULL))
        return verdict_refuse(
            pool, &disk_full,
            "The server's disk is full. It can save nothing until space is freed.");
    return verdict_refuse(pool, &reason_unavailable,
                          "The server's store failed; its log says why.");
}

bool verdict_is_accepted(Verdict verdict)
{
    return verdict.status >= 200 && verdict.status < 300;
}

const Refusal *verdict_refusal(Verdict verdict, Pool *pool)
{
    Refusal *refusal = json_read_text(&refusal_shape, verdict.body, JSON_LENIENT, pool, NULL);
    if (refusal)
        return refusal;
    Refusal unread =
        refusal_for(&reason_unavailable,
                    pool_printf(pool, "The server answered with status %d.", (int)verdict.status));
    return pool_copy(pool, &unread, sizeof unread);
}
