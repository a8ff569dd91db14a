#include "server/route.h"

#include "providers/stripe.h"
#include "providers/twilio.h"
#include "server/crowd/pages.h"
#include "site/site.h"
#include "sync/pull.h"
#include "sync/registry.h"

#include <string.h>

static const char site_prefix[] = "/v1/sites/";
static const Reason wrong_method = {405, "wrong_method", "The path does not take this method"};

static const Action health = {.name = "health", .route = "/healthz"};
static const Action metrics = {.name = "metrics", .method = "GET", .route = "/metrics"};
static const Action callback = {.name = "callback", .method = "POST", .route = TWILIO_PATHS};
static const Action push = {
    .name = "push", .method = "POST", .route = "/push", .roles = ROLES_ENROLLED};
static const Action pull = {.name = "pull",
                            .method = "POST",
                            .route = "/pull",
                            .roles = ROLES_ENROLLED,
                            .args = &pull_args_shape};

typedef struct {
    const char *method, *path;
    Pool *pool;
    Route *route;
    const char *others[8]; /* the other methods that the path takes, to a NULL */
} Search;

static void note_other(Search *search, const char *method)
{
    if (!g_strv_contains(search->others, method))
        search->others[g_strv_length((char **)search->others)] = method;
}

static bool try_route(Search *search, RouteKind kind, const Action *action)
{
    const char *pattern = action->route, *path = search->path;
    if (!pattern)
        return false;
    /* Most routes differ within two letters, so the scan is quick. */
    size_t before = 0;
    for (; pattern[before] && pattern[before] != '{'; before++)
        if (pattern[before] != path[before])
            return false;
    if (g_str_has_prefix(pattern, "/v1") != !search->route->site[0])
        return false;
    const char *name = pattern + before, *value = path + before;
    size_t name_length = *name ? strcspn(name, "}") + 1 : 0,
           value_length = *name ? strcspn(value, "/") : 0;
    const char *rest = name + name_length, *tail = value + value_length;
    size_t between = strcspn(rest, "{");
    if (strncmp(rest, tail, between) != 0)
        return false;
    tail += between;
    if (rest[between] ? !*tail || strchr(tail, '/') : *tail != '\0')
        return false;
    bool is_head = kind == ROUTE_DESK && g_str_equal(search->method, "HEAD");
    if (strcmp(action->method, is_head ? "GET" : search->method) != 0) {
        note_other(search, action->method);
        return false;
    }
    search->route->kind = kind;
    search->route->action = action;
    search->route->tail = *tail ? pool_text(search->pool, tail) : NULL;
    if (*name) {
        search->route->parameter = pool_adopt(search->pool, g_strndup(name + 1, name_length - 2));
        search->route->value = pool_adopt(search->pool, g_strndup(value, value_length));
    }
    return true;
}

static bool try_streams(Search *search)
{
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        for (const Stream *const *stream = (*domain)->streams; stream && *stream; stream++)
            if (try_route(search, ROUTE_STREAM, &(*stream)->of_row) ||
                try_route(search, ROUTE_STREAM, &(*stream)->of_site)) {
                search->route->stream = *stream;
                return true;
            }
    return false;
}

static bool try_desks(Search *search)
{
    for (const Desk *const *desk = desk_list; *desk; desk++)
        for (const DeskRoute *route = (*desk)->routes; route->serve; route++)
            if (try_route(search, ROUTE_DESK, &route->action)) {
                search->route->desk = *desk;
                search->route->at_desk = route;
                return true;
            }
    return false;
}

static bool try_all(Search *search)
{
    if (try_desks(search))
        return true;
    for (const MutationType *const *type = registry_mutations(); *type; type++)
        if (try_route(search, ROUTE_MUTATION, &(*type)->action)) {
            search->route->mutation = *type;
            return true;
        }
    for (const Action *const *query = registry_queries(); *query; query++)
        if (try_route(search, ROUTE_QUERY, *query))
            return true;
    return try_route(search, ROUTE_PUSH, &push) || try_route(search, ROUTE_PULL, &pull) ||
           try_streams(search);
}

Verdict route_find(const char *method, const char *path, Pool *pool, Route *route)
{
    *route = (Route){.site = ""};
    if (g_str_equal(path, health.route)) {
        *route = (Route){.kind = ROUTE_HEALTH, .action = &health, .site = ""};
        return (Verdict){0};
    }
    if (g_str_equal(path, metrics.route) && g_str_equal(method, metrics.method)) {
        *route = (Route){.kind = ROUTE_METRICS, .action = &metrics, .site = ""};
        return (Verdict){0};
    }
    if ((g_str_has_prefix(path, callback.route) || g_str_equal(path, STRIPE_EVENTS_PATH)) &&
        g_str_equal(method, callback.method)) {
        *route = (Route){.kind = ROUTE_CALLBACK,
                         .action = &callback,
                         .site = "",
                         .value = pool_text(pool, path)};
        return (Verdict){0};
    }
    if (!g_str_has_prefix(path, "/v1") &&
        (g_str_equal(method, "GET") || g_str_equal(method, "HEAD"))) {
        *route = (Route){.kind = ROUTE_DESK,
                         .action = &pages_desk.routes->action,
                         .desk = &pages_desk,
                         .at_desk = pages_desk.routes,
                         .site = "",
                         .value = pool_text(pool, path)};
        return (Verdict){0};
    }
    Search search = {method, path, pool, route, {NULL}};
    if (g_str_has_prefix(path, site_prefix)) {
        const char *site = path + strlen(site_prefix);
        search.path = site + strcspn(site, "/");
        route->site = pool_adopt(pool, g_strndup(site, (size_t)(search.path - site)));
        if (!site_is_slug(route->site))
            return verdict_refuse(pool, &reason_not_found, "There is no site \"%.64s\".",
                                  route->site);
    }
    if (try_all(&search))
        return (Verdict){0};
    if (!search.others[0])
        return route_no_such_path(pool);
    route->allowed = pool_adopt(pool, g_strjoinv(", ", (char **)search.others));
    return verdict_refuse(pool, &wrong_method, "This path does not take %s.", method);
}

Verdict route_no_such_path(Pool *pool)
{
    return verdict_refuse(pool, &reason_not_found, "There is no such path.");
}

void route_suit(Route *route, Role role)
{
    const Action *found = route->action;
    if (!route->mutation || found->is_public || role_in(role, found->roles))
        return;
    for (const MutationType *const *type = registry_mutations(); *type; type++) {
        const Action *action = &(*type)->action;
        if (role_in(role, action->roles) && !g_strcmp0(action->route, found->route) &&
            g_str_equal(action->method, found->method)) {
            route->mutation = *type;
            route->action = action;
        }
    }
}
