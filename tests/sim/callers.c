#include "tests/sim/callers.h"

#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"

enum { MAX_WAITING = 16 };

static Mutation *waiting[MAX_WAITING], *answered[32];
static size_t waiting_count;

/* Each attempt is a request of its own, with only the key and the arguments in common. */
static Mutation *attempt(const Mutation *call)
{
    Mutation *copy = pool_copy(rig.pool, call, sizeof *call);
    copy->id = store_new_id(rig.server);
    return copy;
}

static void serve_waiting(bool lossy)
{
    Mutation *batch[MAX_WAITING];
    size_t count = waiting_count;
    node_enter(&sim.server);
    for (size_t i = 0; i < count; i++)
        batch[i] = attempt(waiting[i]);
    engine_run(rig.server, batch, count);
    bool replied = node_leave(&sim.server);
    waiting_count = 0;
    for (size_t i = 0; i < count; i++) {
        Verdict verdict = batch[i]->verdict;
        if (!replied || verdict.status >= 500 || (lossy && sim_roll(8) == 0)) {
            waiting[waiting_count++] = waiting[i];
            continue;
        }
        ledger_tell((Answer){ANSWER_FINAL, batch[i]->receipt, verdict});
        answered[sim_roll(G_N_ELEMENTS(answered))] = waiting[i];
    }
}

static void send_call(Mutation *call)
{
    while (waiting_count == MAX_WAITING)
        serve_waiting(true);
    size_t place = (size_t)sim_roll((int)waiting_count + 1);
    waiting[waiting_count] = waiting[place];
    waiting[place] = call;
    waiting_count++;
}

static void ask_at_till(Node *node, const MutationType *type, const char *args)
{
    node_enter(node);
    Answer answer = rig_do(node->till, type, "%s", args);
    bool shown = node_leave(node);
    if (answer.kind == ANSWER_FINAL) {
        sim_trace("  the till refuses %s %s: %s", type->action.name, args, answer.verdict.body);
        return;
    }
    ledger_ask(answer.mutation, node->till, type, args);
    ledger_tell(shown ? answer : (Answer){.kind = ANSWER_UNKNOWN, .mutation = answer.mutation});
}

static void ask_api(Actor actor, const MutationType *type, const char *args)
{
    Mutation *call = rig_mutation(type, "%s", args);
    call->actor = actor;
    ledger_ask(call->receipt, NULL, type, args);
    send_call(call);
}

void callers_ask(Node *till, const MutationType *type, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    g_autofree char *args = g_strdup_vprintf(json, values);
    va_end(values);
    if (till)
        ask_at_till(till, type, args);
    else
        ask_api(ACTOR_OWNER, type, args);
}

void callers_ask_as(Actor actor, const MutationType *type, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    g_autofree char *args = g_strdup_vprintf(json, values);
    va_end(values);
    ask_api(actor, type, args);
}

void callers_serve(void)
{
    serve_waiting(true);
}

Node *callers_either(Node *till)
{
    return sim_roll(5) < 3 ? till : NULL;
}

static void serve(Node *till G_GNUC_UNUSED)
{
    callers_serve();
}

static void resend(Node *till G_GNUC_UNUSED)
{
    Mutation *call = answered[sim_roll(G_N_ELEMENTS(answered))];
    if (call)
        send_call(call);
}

static void open_calls(void)
{
    waiting_count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(answered); i++)
        answered[i] = NULL;
}

static void heal(void)
{
    serve_waiting(false);
}

static const Move moves[] = {
    {.name = "serve the API", .make = serve, .weight = 50},
    {.name = "resend an answered call", .make = resend, .weight = 10},
    {0},
};

static const Check checks[] = {
    {.claim = "every answer is the verdict on record",
     .sql = "SELECT work, told.body, decided.body FROM told LEFT JOIN decided USING (work)"
            " WHERE kind = 'final' AND (told.status IS NOT decided.status"
            "     OR told.body IS NOT decided.body AND json(told.body) IS NOT json(decided.body)"
            "     AND NOT (accepted AND told.body = '{}'"
            "         AND work NOT IN (SELECT work FROM told WHERE kind = 'awaited')))"},
    {.claim = "all work reaches the server",
     .sql = "SELECT work, name, args FROM asked"
            " WHERE NOT forfeit AND work NOT IN (SELECT work FROM decided)"},
    {.claim = "nobody is left waiting",
     .sql = "SELECT work, name, args FROM asked"
            " WHERE work NOT IN (SELECT work FROM told WHERE kind != 'awaited')"},
    {0},
};

const Part callers_part = {.open = open_calls, .moves = moves, .heal = heal, .checks = checks};
