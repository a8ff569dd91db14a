/* The subcommands that change a terminal's folder. */
#include "model/json.h"
#include "sync/registry.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/pins.h"

#include <stdio.h>
#include <string.h>

static bool sync_now(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    return identity && errand_sync(identity, error);
}

const Command sync_command = {.name = "sync",
                              .operands = "",
                              .summary = "Push and pull until level with the server",
                              .run = sync_now};

static bool enrol(const char *folder, char **operands, GError **error)
{
    if (!identity_enrol(folder, operands[0], error))
        return false;
    if (!sync_now(folder, NULL, error)) {
        g_prefix_error(error, "enrolled, but \"usher sync\" must still take the first copy. ");
        return false;
    }
    printf("Enrolled, and the first copy is in %s.\n", folder);
    return true;
}

const Command enrol_command = {
    .name = "enrol",
    .operands = "LINK",
    .summary = "Join a site and take the first copy",
    .min_operands = 1,
    .max_operands = 1,
    .run = enrol,
};

/* The rest are the terminal's own to make: a fact must not be typed in. */
static bool may_be_typed(const MutationType *type)
{
    return type->action.method || (type->prepare && type->offline == CLASS_ONLINE);
}

static bool no_such_mutation(const char *name, Role role, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const MutationType *const *type = registry_mutations(); *type; type++)
        if (may_be_typed(*type) && role_in(role, (*type)->action.roles))
            g_string_append_printf(names, " %s", (*type)->action.name);
    return error_set(error, ERROR_USAGE, "there is no mutation \"%s\"; this terminal has:%s", name,
                     names->str);
}

static bool run_mutation(const char *folder, char **operands, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    if (!identity)
        return false;
    const MutationType *type = registry_mutation(operands[0]);
    if (!type || !may_be_typed(type))
        return no_such_mutation(operands[0], identity->actor.role, error);
    g_autoptr(json_t) members = json_parse(operands[1], strlen(operands[1]), error);
    if (!members || !pins_add_new(type, members, error))
        return false;
    const void *args = json_read(type->action.args, members, JSON_CHECKED, identity->pool, error);
    const char *result = args ? errand_run(identity, type, args, identity->pool, error) : NULL;
    if (result)
        puts(result);
    return result;
}

const Command do_command = {
    .name = "do",
    .operands = "MUTATION JSON",
    .summary = "Run one mutation, online or not, and print the result",
    .min_operands = 2,
    .max_operands = 2,
    .more_options = pins_options,
    .run = run_mutation,
};
