/* The server's replies, a line each, as a terminal takes them in and then uses its replica:
 *
 *   ROLE pull|push STATUS BODY */
#include "model/json.h"
#include "sync/registry.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stage.h"

#include <string.h>

enum { MOST_STEPS = 3 };

static void hear(void *context G_GNUC_UNUSED, Answer answer)
{
    if (answer.kind == ANSWER_FINAL && !verdict_is_accepted(answer.verdict))
        g_assert(verdict_refusal(answer.verdict, rig.pool)->detail);
}

static void look_at(RigTill *till)
{
    static const char *const asks[][2] = {
        {"shows", NULL},      {"show", "show"},   {"seats", "show"}, {"order", "order"},
        {"allotments", NULL}, {"waitlist", NULL}, {"tables", NULL},  {"lots", NULL},
        {"bids", "lot"},      {"inbox", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(asks); i++) {
        const Action *query = registry_query(asks[i][0]);
        g_assert(query);
        const char *id = asks[i][1];
        if (!role_in(till->replica.actor.role, query->roles))
            continue;
        if (id)
            rig_ask(till, query, "{'%s':'%s'}", shape_field(query->args, id) ? id : "id",
                    stage_value(id));
        else
            rig_ask(till, query, "{}");
    }
}

static void run(char *text, size_t size G_GNUC_UNUSED)
{
    RigTill *till = NULL;
    Client *client = NULL;
    for (int i = 0; i < MOST_STEPS && *text; i++) {
        char *line = fuzz_cut(&text, '\n');
        Role role = stage_role(fuzz_cut(&line, ' '));
        till = till ? till : stage_till(MIN(role, ROLE_MANAGER));
        client = client ? client : client_new(&till->replica, 0, hear, NULL);
        Lane lane = g_str_equal(fuzz_cut(&line, ' '), "push") ? LANE_PUSH : LANE_PULL;
        int64_t status = (int64_t)(g_ascii_strtoull(fuzz_cut(&line, ' '), NULL, 10) % 1000);
        client_request(client, lane);
        client_reply(client, lane, (Verdict){status, line});
    }
    if (till && client_link(client) != LINK_OFFLINE)
        look_at(till);
    g_clear_pointer(&client, client_free);
}

/* Each row of each role's first copy, as a page of its own, and then its drop. */
static void sow_rows(GPtrArray *seeds, Role role)
{
    Verdict page = rig_reply_to(stage_till(role), LANE_PULL, "{}");
    const json_t *tables = rig_json((Answer){.verdict = page}, "tables");
    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *table = json_array_get(tables, i), *rows = json_object_get(table, "rows");
        const char *name = json_string_value(json_object_get(table, "name"));
        const char *start =
            pool_printf(rig.pool,
                        "%s pull 200 {\"cursor\":\"1\",\"more\":false,\"reset\":false,"
                        "\"now\":\"2027-03-01T12:00:00Z\",\"tables\":[{\"name\":\"%s\"",
                        role_name(role), name);
        g_autoptr(json_t) json = json_object();
        for (size_t row = 0; row < MIN(json_array_size(rows), 3); row++) {
            json_object_update(json, json_array_get(rows, row));
            g_autofree char *text = json_dumps(json, JSON_COMPACT);
            fuzz_sow(seeds, "%s,\"rows\":[%s]}]}", start, text);
            fuzz_sow(seeds, "%s,\"drops\":[\"%s\"]}]}", start,
                     json_string_value(json_object_get(json, "id")));
        }
    }
}

static void sow(GPtrArray *seeds)
{
    for (Role role = 0; role < ROLE_MANAGER; role++)
        sow_rows(seeds, role);
}

const FuzzTarget fuzz_replies = {"replies", sow, run, .takes_steps = true};
