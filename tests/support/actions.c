#include "tests/support/actions.h"

#include "server/crowd/desk.h"
#include "sync/registry.h"

static void add(GArray *routes, Route route)
{
    g_array_append_val(routes, route);
}

static void *gather(void *unused G_GNUC_UNUSED)
{
    GArray *routes = g_array_new(TRUE, TRUE, sizeof(Route));
    for (const MutationType *const *type = registry_mutations(); *type; type++)
        add(routes, (Route){.kind = ROUTE_MUTATION, .action = &(*type)->action, .mutation = *type});
    for (const Action *const *query = registry_queries(); *query; query++)
        add(routes, (Route){.kind = ROUTE_QUERY, .action = *query});
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        for (const Stream *const *at = (*domain)->streams; at && *at; at++) {
            add(routes, (Route){.kind = ROUTE_STREAM, .action = &(*at)->of_row, .stream = *at});
            add(routes, (Route){.kind = ROUTE_STREAM, .action = &(*at)->of_site, .stream = *at});
        }
    for (const Desk *const *desk = desk_list; *desk; desk++)
        for (const DeskRoute *route = (*desk)->routes; route->serve; route++)
            if (route->action.route)
                add(routes, (Route){.kind = ROUTE_DESK, .action = &route->action});
    g_autoptr(Pool) pool = pool_new();
    const char *const of_sync[] = {"/v1/sites/any/push", "/v1/sites/any/pull"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_sync); i++) {
        Route found;
        route_find("POST", of_sync[i], pool, &found);
        add(routes, (Route){.kind = found.kind, .action = found.action});
    }
    return routes;
}

const GArray *actions_all(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, gather, NULL);
}

char *actions_path(const Action *action)
{
    return g_strconcat(g_str_has_prefix(action->route, "/v1") ? "" : "/v1/sites/{site}",
                       action->route, NULL);
}

static char **split(const char *text, const char *separator, int most, Pool *pool)
{
    char **parts = pool_adopt(pool, g_strsplit(text, separator, most));
    for (char **part = parts; *part; part++)
        g_strstrip(pool_adopt(pool, *part));
    return parts;
}

const Ruling *actions_read_rulings(const char *file, Pool *pool)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(pool_printf(pool, "tests/access/%s", file), &text, NULL, NULL))
        g_error("cannot read tests/access/%s; run this from the top of the source tree", file);
    char **lines = split(text, "\n", 0, pool);
    Ruling *rulings = POOL_NEW(pool, Ruling, g_strv_length(lines) + 1), *next = rulings;
    for (char **line = lines; *line; line++) {
        if (!**line || **line == '#')
            continue;
        char **cells = split(*line, "|", 3, pool);
        if (g_strv_length(cells) != 3)
            g_error("tests/access/%s needs three cells in: %s", file, *line);
        *next++ = (Ruling){cells[0], split(cells[1], " ", 0, pool), cells[2]};
    }
    return rulings;
}

const Ruling *actions_ruling(const Ruling *rulings, const char *name)
{
    for (; rulings->name; rulings++)
        if (g_str_equal(rulings->name, name))
            return rulings;
    return NULL;
}

bool actions_names(const Ruling *ruling, const char *who)
{
    return g_strv_contains((const char *const *)ruling->who, who);
}
