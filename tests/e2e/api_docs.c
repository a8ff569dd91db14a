/* The manual and the router must list the same routes. Runs from the top of the source tree. */
#include "server/crowd/desk.h"
#include "sync/registry.h"
#include "tests/support/scene.h"

static int read_reference(void **state)
{
    g_autoptr(GDir) pages = g_dir_open("docs", 0, NULL);
    GString *manual = g_string_new(NULL);
    for (const char *name; pages && (name = g_dir_read_name(pages));) {
        g_autofree char *path = g_build_filename("docs", name, NULL), *text = NULL;
        /* That page has the providers' callbacks, whose paths stand for many. */
        if (g_str_has_suffix(name, ".md") && !g_str_equal(name, "messages.md") &&
            g_file_get_contents(path, &text, NULL, NULL))
            g_string_append(manual, text);
    }
    *state = g_string_free(manual, FALSE);
    return pages ? 0 : -1;
}

static int free_reference(void **state)
{
    g_free(*state);
    return 0;
}

static void assert_documented(const char *reference, const Action *action)
{
    if (!action->method || !action->route)
        return;
    g_autofree char *row = g_strdup_printf("\n| `%s %s` |", action->method,
                                           *action->route ? action->route : "/v1/sites/SITE");
    if (!strstr(reference, row))
        fail_msg("docs/ has no row that starts with %s", row + 1);
}

static void every_registered_route_is_documented(void **state)
{
    for (const MutationType *const *type = registry_mutations(); *type; type++)
        assert_documented(*state, &(*type)->action);
    for (const Action *const *query = registry_queries(); *query; query++)
        assert_documented(*state, *query);
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        for (const Stream *const *stream = (*domain)->streams; stream && *stream; stream++) {
            assert_documented(*state, &(*stream)->of_row);
            assert_documented(*state, &(*stream)->of_site);
        }
    for (const Desk *const *desk = desk_list; *desk; desk++)
        for (const DeskRoute *route = (*desk)->routes; route->serve; route++)
            assert_documented(*state, &route->action);
}

static void every_documented_route_is_served(void **state)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GRegex) row =
        g_regex_new("^\\| `(GET|POST|PUT|PATCH|DELETE) (?:/v1/sites/SITE)?(.*?)` \\|",
                    G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    assert_true(g_regex_match(row, *state, 0, &match));
    do {
        g_autofree char *method = g_match_info_fetch(match, 1);
        g_autofree char *path = g_match_info_fetch(match, 2);
        const char *whole = g_str_has_prefix(path, "/v1") || g_str_equal(path, "/metrics")
                                ? path
                                : pool_printf(pool, "/v1/sites/kino%s", path);
        Route route;
        if (route_find(method, whole, pool, &route).status)
            fail_msg("docs/ lists %s %s, which is not served", method, path);
    } while (g_match_info_next(match, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_registered_route_is_documented),
        cmocka_unit_test(every_documented_route_is_served),
    };
    return cmocka_run_group_tests(tests, read_reference, free_reference);
}
