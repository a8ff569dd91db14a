#include "server/front/bouncer.h"

#include "server/front/limiter.h"
#include "server/meter.h"

enum {
    MAX_OPEN_CALLS = 15000,
    MAX_OPEN_FOR_STRANGERS = 12000, /* whose tokens may prove to be staff's */
    MAX_OPEN_FOR_GUESTS = 10000,
    GUEST_BODY_BYTES = 16 << 10,
    BYTES_PER_REQUEST = 1 << 10, /* a larger body counts as several */
};

/* Of an address, guests with a token and those without have buckets apart, so that a flood of
 * requests without one does not stop a neighbour from paying. */
typedef enum {
    READS,
    WRITES,
    HOLDERS_READS,
    HOLDERS_WRITES,
    SERVICES, /* health checks and providers' callbacks */
    FAILURES,
    OWN_REQUESTS,
    GUESSES,
    BUCKET_KINDS
} BucketKind;

static const char *const excesses[] = {
    [LIMIT_TOKEN_RATE] = "You have sent too many requests",
    [LIMIT_ADDRESS_RATE] = "Your network has sent too many requests",
    [LIMIT_BAD_TOKENS] = "Too many bad tokens came from your network",
    [LIMIT_WRONG_CODES] = "Too many wrong codes were tried here",
};

struct Bouncer {
    const Limits *limits;
    Roster *roster;
    Limiter *limiter;
    Rate rates[BUCKET_KINDS];
    Key origin_key, proof_key;
    Demand demand;
    BouncerDone *done;
    void *context;
};

Bouncer *bouncer_new(const Config *config, Roster *roster, BouncerDone *done, void *context)
{
    const Limits *limits = &config->limits;
    Rate reads = {limits->address_requests, SECONDS(1), SECONDS(20)};
    Rate writes = {limits->address_writes, SECONDS(1), MINUTES(1)};
    Bouncer *bouncer = g_new(Bouncer, 1);
    *bouncer = (Bouncer){
        .limits = limits,
        .roster = roster,
        .limiter = limiter_new(),
        .rates = {[READS] = reads,
                  [WRITES] = writes,
                  [HOLDERS_READS] = reads,
                  [HOLDERS_WRITES] = writes,
                  [SERVICES] = reads,
                  [FAILURES] = {1, SECONDS(1), MINUTES(1)},
                  [OWN_REQUESTS] = {limits->guest_requests, SECONDS(1), SECONDS(20)},
                  [GUESSES] = {10, MINUTES(1), MINUTES(3)}},
        .origin_key = secret_derive(&config->key, "origin", ID_NONE),
        .proof_key = secret_derive(&config->key, "proof of work", ID_NONE),
        .done = done,
        .context = context,
    };
    return bouncer;
}

void bouncer_free(Bouncer *bouncer)
{
    limiter_free(bouncer->limiter);
    g_free(bouncer);
}

static Id origin_of(const Bouncer *bouncer, const Call *call)
{
    return address_key(call->client, bouncer->origin_key.bytes);
}

/* With a count of 0 it only looks. False after setting a refusal. */
static bool draw(Bouncer *bouncer, Call *call, BucketKind kind, Id key, int64_t count)
{
    Time wait = limiter_take(bouncer->limiter, (Bucket){key, (uint8_t)kind}, bouncer->rates[kind],
                             count, clock_steady());
    if (!wait)
        return true;
    Limit limit = kind == GUESSES        ? LIMIT_WRONG_CODES
                  : kind == FAILURES     ? LIMIT_BAD_TOKENS
                  : kind == OWN_REQUESTS ? LIMIT_TOKEN_RATE
                                         : LIMIT_ADDRESS_RATE;
    meter_refusal(limit);
    call_refuse_as_too_many(call, wait, excesses[limit]);
    return false;
}

static bool has_room(Call *call, size_t open_calls, size_t most)
{
    if (open_calls < most)
        return true;
    meter_refusal(LIMIT_CALLS);
    call->verdict = verdict_refuse(call->pool, &reason_unavailable, "The server is too busy.");
    return false;
}

static bool draw_own(Bouncer *bouncer, Call *call, Id holder)
{
    return draw(bouncer, call, OWN_REQUESTS, holder, 1 + (int64_t)(call->size / BYTES_PER_REQUEST));
}

static bool is_write(const Call *call)
{
    return !g_str_equal(call->route.action->method, "GET");
}

static void ask_toll(Bouncer *bouncer, Call *call)
{
    if (call->route.action->needs_proof)
        call->toll = (Toll){&bouncer->proof_key,
                            proof_bits(&bouncer->demand, (int)bouncer->limits->least_bits,
                                       (int)bouncer->limits->most_bits, clock_steady())};
}

/* `holder` stands for the guest's token, or is none. */
static void admit_guest(Bouncer *bouncer, Call *call, Id holder)
{
    call->is_guest = true;
    call->actor.origin = origin_of(bouncer, call);
    bool has_token = !id_is_none(holder);
    BucketKind kind = is_write(call) ? (has_token ? HOLDERS_WRITES : WRITES)
                                     : (has_token ? HOLDERS_READS : READS);
    if (call->size > GUEST_BODY_BYTES)
        call->verdict =
            verdict_refuse(call->pool, &reason_too_large, "A guest's body may have up to %d KiB.",
                           GUEST_BODY_BYTES >> 10);
    else if ((!has_token || draw_own(bouncer, call, holder)) &&
             draw(bouncer, call, kind, call->actor.origin, 1))
        ask_toll(bouncer, call);
}

/* No reader or writer will check its token, and it runs as anyone. */
static bool ignores_token(const Call *call)
{
    const Route *route = &call->route;
    return route->action->is_public && !route->mutation && !route->action->needs_proof;
}

static bool may_guess(const Call *call)
{
    return call->route.kind != ROUTE_PULL && call->route.kind != ROUTE_STREAM;
}

/* A push pays beforehand for the guesses that it could make, or many at once would all pass. */
static void admit_kiosk(Bouncer *bouncer, Call *call)
{
    int64_t stake = call->route.kind == ROUTE_PUSH ? ENGINE_GUESSES_IN_PUSH : 0;
    if (!draw(bouncer, call, GUESSES, call->token_hash, 0) ||
        !draw_own(bouncer, call, call->token_hash))
        return;
    draw(bouncer, call, GUESSES, call->token_hash, stake);
    call->guesses_paid = stake;
    ask_toll(bouncer, call);
}

static void admit_holder(Bouncer *bouncer, Call *call, Role role)
{
    if (ignores_token(call))
        call->actor = ACTOR_ANYONE;
    if (role_in(role, ROLES_GUESTS | ROLE_SET(ROLE_INVITED))) {
        admit_guest(bouncer, call, role == ROLE_ANYONE ? ID_NONE : call->token_hash);
        return;
    }
    call->is_staff = true;
    if (role == ROLE_KIOSK && may_guess(call))
        admit_kiosk(bouncer, call);
}

/* The refusal stands until the address has had too many. */
static void count_failure(Bouncer *bouncer, Call *call)
{
    draw(bouncer, call, FAILURES, origin_of(bouncer, call), 1);
}

typedef struct {
    Bouncer *bouncer;
    Call *call;
} Stranger;

/* A desk has no other check of the token, nor of the site that it is for. */
static void identify_at_desk(Call *call, const Actor *actor)
{
    if (!g_str_has_prefix(call->token, pool_printf(call->pool, "%s.", call->route.site)))
        call->verdict =
            verdict_refuse(call->pool, &reason_forbidden, "The token is for another site.");
    call->actor = *actor;
    call->is_known = true;
}

static void on_looked_up(void *context, const Actor *actor, Verdict verdict)
{
    Bouncer *bouncer = ((Stranger *)context)->bouncer;
    Call *call = ((Stranger *)context)->call;
    if (actor && call->route.kind == ROUTE_DESK && !ignores_token(call))
        identify_at_desk(call, actor);
    if (actor)
        admit_holder(bouncer, call, actor->role);
    else if (ignores_token(call))
        admit_holder(bouncer, call, ROLE_ANYONE);
    else
        call->verdict = (Verdict){verdict.status, pool_text(call->pool, verdict.body)};
    if (verdict.status == reason_unauthorized.status)
        count_failure(bouncer, call);
    bouncer->done(bouncer->context, call);
}

/* A till may share its address with whoever sends bad tokens, so theirs are still looked up. */
static void look_up(Bouncer *bouncer, Call *call)
{
    bool is_suspect = limiter_wait(bouncer->limiter, (Bucket){origin_of(bouncer, call), FAILURES},
                                   bouncer->rates[FAILURES], clock_steady());
    roster_look_up(bouncer->roster, call->token, call->token_hash, is_suspect, on_looked_up,
                   pool_copy(call->pool, &(Stranger){bouncer, call}, sizeof(Stranger)));
}

/* False when the answer has to wait for a reader. */
static bool admit_by_token(Bouncer *bouncer, Call *call, size_t open_calls)
{
    Role role = roster_role(bouncer->roster, call->token_hash);
    if (!has_room(call, open_calls,
                  role == ROLE_ANYONE   ? MAX_OPEN_FOR_STRANGERS
                  : role == ROLE_BIDDER ? MAX_OPEN_FOR_GUESTS
                                        : MAX_OPEN_CALLS))
        return true;
    if (role == ROLE_ANYONE || (call->route.kind == ROUTE_DESK && !ignores_token(call))) {
        look_up(bouncer, call);
        return false;
    }
    admit_holder(bouncer, call, role);
    return true;
}

void bouncer_admit(Bouncer *bouncer, Call *call, size_t open_calls)
{
    if (call->verdict.status) {
        if (call->verdict.status == reason_unauthorized.status && call->token)
            count_failure(bouncer, call);
    } else if (call->route.kind == ROUTE_HEALTH || call->route.kind == ROUTE_CALLBACK) {
        if (has_room(call, open_calls, MAX_OPEN_FOR_STRANGERS))
            draw(bouncer, call, SERVICES, origin_of(bouncer, call), 1);
    } else if (call->route.kind == ROUTE_METRICS) {
        call->is_staff = true;
    } else if (!call->is_known) {
        if (!admit_by_token(bouncer, call, open_calls))
            return;
    } else if (call->actor.role == ROLE_OWNER) {
        call->is_staff = true;
        has_room(call, open_calls, MAX_OPEN_CALLS);
    } else if (has_room(call, open_calls, MAX_OPEN_FOR_GUESTS)) {
        admit_guest(bouncer, call, call->actor.role == ROLE_ANYONE ? ID_NONE : call->actor.id);
    }
    bouncer->done(bouncer->context, call);
}

void bouncer_review(Bouncer *bouncer, const Call *call)
{
    if (call->verdict.status == reason_unauthorized.status)
        roster_forget(bouncer->roster, call->token_hash);
    if (call->actor.role != ROLE_KIOSK || !may_guess(call))
        return;
    guint count = call->mutations->len;
    int wrong = engine_wrong_guesses(count ? call->mutations->pdata[count - 1]
                                           : &(Mutation){.verdict = call->verdict});
    limiter_charge(bouncer->limiter, (Bucket){call->token_hash, GUESSES}, bouncer->rates[GUESSES],
                   wrong - call->guesses_paid, clock_steady());
}
