/* Requests, a line each, through the routes and the rules:
 *
 *   ROLE METHOD PATH BODY     ROLE push MUTATION ARGUMENTS     wait SECONDS */
#include "sync/push.h"
#include "sync/registry.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stage.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_STEPS = 6, MOST_DEADLINES = 20 };

static void push(Actor actor, const char *name, const char *args)
{
    const char *body = pool_printf(
        rig.pool,
        "{\"terminal\":\"%s\",\"mutations\":[{\"id\":\"%s\",\"name\":\"%s\",\"args\":%s}]}",
        id_text(actor.id).text, id_text(store_new_id(rig.server)).text, name, args);
    fuzz_request(actor, "POST", pool_text(rig.pool, "/push"), NULL, body, strlen(body));
}

static void step(char *line)
{
    const char *who = fuzz_cut(&line, ' '), *method = fuzz_cut(&line, ' ');
    char *target = fuzz_cut(&line, ' ');
    if (g_str_equal(who, "wait")) {
        rig.now += SECONDS(g_ascii_strtoull(method, NULL, 10) % (DAYS(40) / SECONDS(1)));
        rig_fire_deadlines(MOST_DEADLINES);
    } else if (g_str_equal(method, "push")) {
        push(stage_actor(stage_role(who)), target, line);
    } else if (g_str_is_ascii(method)) {
        fuzz_request(stage_actor(stage_role(who)), method, target, NULL, line, strlen(line));
    }
}

static void run(char *text, size_t size G_GNUC_UNUSED)
{
    int commits = rig.faults.commits;
    for (int i = 0; i < MOST_STEPS && *text; i++)
        step(fuzz_cut(&text, '\n'));
    if (rig.faults.commits != commits)
        fuzz_check_server();
}

/* The stage's row for an argument: by its name, or else by the noun that the action starts with. */
static const char *id_for(const Action *action, const char *argument)
{
    g_autofree char *noun = g_strndup(action->name, strcspn(action->name, "."));
    if (!stage_value(argument) && !stage_value(noun))
        return "$show";
    return pool_printf(rig.pool, "$%s", stage_value(argument) ? argument : noun);
}

static const char *object_for(const Action *action, const Shape *shape, const Field *extra);

static const char *value_for(const Action *action, const Field *field)
{
    switch (field->kind) {
    case FIELD_INT:
        return pool_printf(rig.pool, "%" PRId64, CLAMP(2, field->min, field->max));
    case FIELD_BOOL:
        return "true";
    case FIELD_TIME:
        return "\"2027-03-02T19:00:00Z\"";
    case FIELD_ID:
        return pool_printf(rig.pool, "\"%s\"", id_for(action, field->name));
    case FIELD_ENUM:
        return pool_printf(rig.pool, "\"%s\"", field->names[!field->names[0][0]]);
    case FIELD_SEATS:
        return "[5,6]";
    case FIELD_BYTES:
        return "\"AQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyA\"";
    case FIELD_LIST:
        return field->shape ? pool_printf(rig.pool, "[%s]", object_for(action, field->shape, NULL))
                            : "[\"$ticket\"]";
    default:
        return stage_value(field->name) ? pool_printf(rig.pool, "\"$%s\"", field->name) : "\"Ann\"";
    }
}

/* With the required fields and `extra`. */
static const char *object_for(const Action *action, const Shape *shape, const Field *extra)
{
    GString *text = g_string_new("{");
    for (; shape; shape = shape->base)
        for (const Field *field = shape->fields; field && field != shape->fields + shape->count;
             field++)
            if (field->required || field == extra)
                g_string_append_printf(text, "%s\"%s\":%s", text->len > 1 ? "," : "", field->name,
                                       value_for(action, field));
    return pool_adopt(rig.pool, g_string_free(g_string_append_c(text, '}'), FALSE));
}

static const char *start_for(const Action *action)
{
    Role role = ROLE_MANAGER;
    if (!role_in(role, action->roles))
        role = action->roles ? (Role)g_bit_nth_lsf(action->roles, -1) : ROLE_ANYONE;
    if (!action->method)
        return pool_printf(rig.pool, "%s push %s", role_name(role), action->name);
    g_auto(GStrv) parts = g_strsplit_set(action->route, "{}", 3);
    if (g_strv_length(parts) < 3)
        return pool_printf(rig.pool, "%s %s %s", role_name(role), action->method, action->route);
    return pool_printf(rig.pool, "%s %s %s%s%s", role_name(role), action->method, parts[0],
                       id_for(action, parts[1]), parts[2]);
}

static void sow_action(GPtrArray *seeds, const Action *action)
{
    const char *start = start_for(action);
    fuzz_sow(seeds, "%s %s", start, object_for(action, action->args, NULL));
    for (const Shape *shape = action->args; shape; shape = shape->base)
        for (const Field *field = shape->fields; field && field != shape->fields + shape->count;
             field++)
            if (!field->required)
                fuzz_sow(seeds, "%s %s", start, object_for(action, action->args, field));
}

static void sow(GPtrArray *seeds)
{
    for (const MutationType *const *type = registry_mutations(); *type; type++)
        if ((*type)->action.roles || (*type)->action.is_public)
            sow_action(seeds, &(*type)->action);
    for (const Action *const *query = registry_queries(); *query; query++)
        if ((*query)->method)
            sow_action(seeds, *query);

    /* What a till really pushes. */
    List queue = queue_next_push(replica_begin(&stage_till(ROLE_BOX_OFFICE)->replica, DB_READ),
                                 ID_NONE, 0, rig.pool);
    rig_end(stage_till(ROLE_BOX_OFFICE)->replica.store);
    fuzz_sow(seeds, "box-office POST /push %s",
             push_write_request(stage_actor(ROLE_BOX_OFFICE).id, NULL, queue, rig.pool));
    const Replica *door = &stage_till(ROLE_DOOR)->replica;
    fuzz_sow(seeds, "door POST /pull {\"cursor\":\"%s\"}",
             replica_state(replica_begin(door, DB_READ))->cursor);
    rig_end(door->store);
}

const FuzzTarget fuzz_mutations = {"mutations", sow, run, .takes_steps = true};
