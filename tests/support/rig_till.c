#include "tests/support/rig_till.h"

#include "site/terminal.h"
#include "tickets/show.h"

#include <string.h>

enum { MAX_ROUNDS = 10000 };

static void hear(void *context, Answer answer)
{
    RigTill *till = context;
    answer.verdict.body = pool_text(rig.pool, answer.verdict.body);
    g_array_append_val(till->heard, answer);
}

static void start(RigTill *till, const char *path)
{
    till->path = path;
    till->replica.store = rig_open_store(path, till->key, &till->faults);
    till->client = client_new(&till->replica, 0, hear, till);
    till->heard = g_array_new(FALSE, FALSE, sizeof(Answer));
    memset(till->lanes, 0, sizeof till->lanes);
}

void rig_stop(RigTill *till)
{
    g_clear_pointer(&till->client, client_free);
    g_clear_pointer(&till->replica.store, store_free);
    g_clear_pointer(&till->heard, g_array_unref);
}

void rig_restart(RigTill *till, const char *path)
{
    rig_stop(till);
    start(till, path);
}

RigTill *rig_clone(const RigTill *till, const char *path)
{
    RigTill *clone = pool_copy(rig.pool, till, sizeof *till);
    start(clone, path);
    g_ptr_array_add(rig.tills, clone);
    return clone;
}

RigTill *rig_enrol(Role role)
{
    Answer invited = rig_call(&terminal_create, "{'name':'Till %u','role':'%s'}",
                              rig.tills->len + 1, role_name(role));
    RigTill model = {.id = rig_text(invited, "id"), .key = rig_new_key(), .replica.site = RIG_SITE};
    Signer signer = secret_signer(&model.key);
    g_autofree char *token = secret_token(&model.key, RIG_SITE, ID_NONE);
    g_autofree char *key = secret_encode((Bytes){signer.public_key, sizeof signer.public_key});
    Mutation *enrolment = rig_mutation(&terminal_enrol, "{'token_hash':'%s','public_key':'%s'}",
                                       id_text(secret_token_hash(token)).text, key);
    enrolment->actor = *rig_authenticate(rig_revealed(invited));
    rig_run(enrolment);
    model.replica.actor = *rig_authenticate(token);
    RigTill *till = rig_clone(&model, rig_new_path());
    rig_sync(till);
    return till;
}

Answer rig_do(RigTill *till, const MutationType *type, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    const void *args = rig_read_args(&type->action, json, values);
    va_end(values);
    return client_submit(till->client, type, args, rig.pool);
}

Answer rig_ask(RigTill *till, const Action *query, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    const void *args = rig_read_args(query, json, values);
    va_end(values);
    return rig_query_in(till->replica.store, replica_begin(&till->replica, DB_READ), query, args);
}

ReplicaStatus rig_status(RigTill *till)
{
    ReplicaStatus status = replica_status(replica_begin(&till->replica, DB_READ));
    rig_end(till->replica.store);
    return status;
}

Answer rig_heard(const RigTill *till, Answer answer)
{
    for (guint i = till->heard->len; i > 0; i--)
        if (id_equal(g_array_index(till->heard, Answer, i - 1).mutation, answer.mutation))
            return g_array_index(till->heard, Answer, i - 1);
    return answer;
}

static Verdict reply_to_push(Actor actor, const char *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) mutations = g_ptr_array_new();
    if (!push_read_request(request, strlen(request), RIG_SITE, actor, rig.pool, mutations, &error))
        return verdict_of_error(error, rig.pool);
    engine_run(rig.server, (Mutation *const *)mutations->pdata, mutations->len);
    return push_write_reply(mutations, rig.pool);
}

static Verdict reply_to_pull(Actor actor, const char *request)
{
    g_autoptr(GError) error = NULL;
    const PullArgs *args =
        json_read_text(&pull_args_shape, request, JSON_CHECKED, rig.pool, &error);
    if (!args)
        return verdict_of_error(error, rig.pool);
    bool idle;
    const char *page =
        pull_write_page(rig_begin(actor), args->cursor, rig.page_rows, rig.pool, &idle);
    return store_end(rig.server, &error) ? (Verdict){200, page} : verdict_of_error(error, rig.pool);
}

Verdict rig_reply_to(const RigTill *till, Lane lane, const char *request)
{
    return (lane == LANE_PUSH ? reply_to_push : reply_to_pull)(till->replica.actor, request);
}

static void hang_up_if_offline(RigTill *till)
{
    if (client_link(till->client) == LINK_OFFLINE)
        memset(till->lanes, 0, sizeof till->lanes);
}

bool rig_send(RigTill *till, Lane lane)
{
    g_assert(!till->lanes[lane].request);
    bool was_up = client_link(till->client) != LINK_OFFLINE;
    till->lanes[lane].request = pool_text(rig.pool, client_request(till->client, lane).body);
    if (was_up)
        hang_up_if_offline(till);
    return till->lanes[lane].request;
}

void rig_serve(RigTill *till, Lane lane)
{
    g_assert(till->lanes[lane].request);
    till->lanes[lane].reply = rig_reply_to(till, lane, till->lanes[lane].request);
}

void rig_receive(RigTill *till, Lane lane)
{
    Verdict reply = till->lanes[lane].reply;
    g_assert(reply.status);
    till->lanes[lane] = (RigLane){0};
    client_reply(till->client, lane, reply);
    hang_up_if_offline(till);
}

bool rig_advance(RigTill *till, Lane lane)
{
    if (!till->lanes[lane].request)
        rig_send(till, lane);
    else if (!till->lanes[lane].reply.status)
        rig_serve(till, lane);
    else
        rig_receive(till, lane);
    return !till->lanes[lane].request;
}

void rig_exchange(RigTill *till, Lane lane)
{
    while (!rig_advance(till, lane))
        continue;
}

void rig_cut(RigTill *till)
{
    memset(till->lanes, 0, sizeof till->lanes);
    client_no_reply(till->client, "The link is cut.");
}

void rig_stay_cut(RigTill *till, Time span)
{
    for (Time end = rig.now + span; rig.now < end; rig_cut(till))
        rig.now = MIN(end, rig.now + HOURS(2));
}

void rig_sync(RigTill *till)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        bool stale = till->lanes[LANE_PULL].request;
        rig_exchange(till, LANE_PUSH);
        rig_exchange(till, LANE_PULL);
        if (!stale && client_is_level(till->client))
            return;
    }
    const Refusal *trouble = client_trouble(till->client);
    g_error("the till never gets level: %s", trouble ? trouble->detail : "it is online");
}

int rig_own_seat(RigTill *till, const char *show, int n)
{
    const char *seats = rig_text(rig_ask(till, &show_seats_query, "{'id':'%s'}", show), "seats");
    for (int seat = 0; seats[seat]; seat++)
        if (seats[seat] == 'o' && n-- == 0)
            return seat;
    return -1;
}
