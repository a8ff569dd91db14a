#include "tests/fuzz/fuzz.h"

#include "server/call.h"
#include "sync/push.h"
#include "tests/fuzz/stage.h"
#include "tests/support/rig_check.h"

#include <string.h>

const FuzzTarget *const fuzz_targets[] = {
    &fuzz_mutations, &fuzz_replies,   &fuzz_plans, &fuzz_schedules,
    &fuzz_codes,     &fuzz_callbacks, NULL,
};

void fuzz_open(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    stage_open();
}

void fuzz_run(const FuzzTarget *target, const void *bytes, size_t size)
{
    g_autoptr(Pool) pool = pool_new();
    Pool *lasting = rig.pool;
    rig.pool = pool;
    stage_reset();
    g_autoptr(GString) text = stage_expand(bytes, size);
    target->run(pool_adopt(pool, g_memdup2(text->str, text->len + 1)), text->len);
    rig.pool = lasting;
}

GStrv fuzz_read_lines(const char *name)
{
    g_autofree char *folder = g_path_get_dirname(__FILE__);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    GError *error = NULL;
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (char *rest = text; *rest;) {
        const char *line = fuzz_cut(&rest, '\n');
        if (*line && *line != '#')
            g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}

void fuzz_sow(GPtrArray *seeds, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_ptr_array_add(seeds, g_strdup_vprintf(format, values));
    va_end(values);
}

GPtrArray *fuzz_seeds(const FuzzTarget *target)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = fuzz_read_lines(pool_printf(rig.pool, "seeds/%s.txt", target->name));
    for (char **line = lines; *line; line++)
        g_ptr_array_add(seeds, g_strcompress(*line));
    stage_reset();
    if (target->sow)
        target->sow(seeds);
    return seeds;
}

char *fuzz_cut(char **text, char mark)
{
    char *start = *text, *end = strchrnul(start, mark);
    *text = end + (*end != '\0');
    *end = '\0';
    return start;
}

void fuzz_check_verdict(Verdict verdict)
{
    g_autoptr(json_t) json = json_loads(verdict.body, 0, NULL);
    bool is_csv = verdict.status == 200 && verdict.body[0] != '{';
    if (verdict.status >= 500 || !(is_csv ? g_utf8_validate(verdict.body, -1, NULL) : json != NULL))
        g_error("the answer is %d %s", (int)verdict.status, verdict.body);
}

void fuzz_check_server(void)
{
    const char *wrong = rig_check_server();
    if (wrong)
        g_error("%s", wrong);
}

static bool is_sync(RouteKind kind)
{
    return kind == ROUTE_PUSH || kind == ROUTE_PULL;
}

static bool is_served(RouteKind kind)
{
    return kind == ROUTE_QUERY || kind == ROUTE_MUTATION || is_sync(kind);
}

static Verdict serve(Call *call)
{
    if (call->route.kind == ROUTE_PULL) {
        const PullArgs *args = call->args;
        const char *page = pull_write_page(rig_begin(call->actor), args->cursor, rig.page_rows,
                                           call->pool, &call->idle);
        rig_end(rig.server);
        return (Verdict){200, page};
    }
    if (call->route.kind == ROUTE_QUERY)
        return rig_query_in(rig.server, rig_begin(call->actor), call->route.action, call->args)
            .verdict;
    for (guint i = 0; i < call->mutations->len && call->route.kind == ROUTE_MUTATION; i++)
        ((Mutation *)call->mutations->pdata[i])->id = store_new_id(rig.server);
    engine_run(rig.server, (Mutation *const *)call->mutations->pdata, call->mutations->len);
    for (guint i = 0; i < call->mutations->len; i++)
        fuzz_check_verdict(((Mutation *)call->mutations->pdata[i])->verdict);
    return call->route.kind == ROUTE_PUSH ? push_write_reply(call->mutations, call->pool)
                                          : call_verdict(call);
}

Verdict fuzz_request(Actor actor, const char *method, char *target, const char *media_type,
                     const char *body, size_t size)
{
    Call *call = call_new();
    const char *path = fuzz_cut(&target, '?');
    if (!g_str_has_prefix(path, "/v1"))
        path = pool_printf(call->pool, "/v1/sites/" RIG_SITE "%s", path);
    Verdict verdict = route_find(method, path, call->pool, &call->route);
    if (!verdict.status && is_served(call->route.kind)) {
        route_suit(&call->route, actor.role);
        const Action *action = call->route.action;
        call->actor = action->is_public && !call->route.mutation ? ACTOR_ANYONE : actor;
        call->query = *target ? target : NULL;
        call->media_type = media_type;
        call->body = body;
        call->size = size;
        bool may =
            is_sync(call->route.kind) ? actor.is_terminal : role_in(actor.role, action->roles);
        if (may || action->is_public) {
            call_read(call);
            verdict = call->verdict.status ? call->verdict : serve(call);
        }
    }
    if (verdict.status)
        fuzz_check_verdict(verdict);
    verdict.body = pool_text(rig.pool, verdict.body);
    call_free(call);
    return verdict;
}
