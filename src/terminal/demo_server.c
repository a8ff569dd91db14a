#include "terminal/demo_server.h"

#include "base/error.h"
#include "terminal/owner.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A group of its own keeps it from the terminal's Ctrl-C, so that the demo ends in order. */
static void end_with_parent(void *context G_GNUC_UNUSED)
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static bool read_port(DemoServer *server, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (char letter; read(server->log, &letter, 1) == 1 && letter != '\n';)
        g_string_append_c(line, letter);
    if (!strstr(line->str, "listening on"))
        return error_set(error, ERROR_SYSTEM, "usherd did not start: %s", line->str);
    server->port = (int)g_ascii_strtoll(strrchr(line->str, ':') + 1, NULL, 10);
    return true;
}

bool demo_server_start(DemoServer *server, const char *folder, Pool *pool, GError **error)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    if (!self)
        return false;
    char *usherd =
        pool_printf(pool, "%s/usherd", (char *)pool_adopt(pool, g_path_get_dirname(self)));
    char *init[] = {usherd, "init", "--data", (char *)folder, NULL};
    char *serve[] = {usherd, "serve", "--data", (char *)folder, "--listen", "127.0.0.1:0", NULL};
    int status;
    if (!g_spawn_sync(NULL, init, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status,
                      error) ||
        !g_spawn_check_wait_status(status, error) ||
        !g_spawn_async_with_pipes(NULL, serve, NULL, G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent,
                                  NULL, &server->pid, NULL, NULL, &server->log, error) ||
        !read_port(server, error))
        return false;
    OwnerWay way = {.folder = folder, .address = pool_printf(pool, "127.0.0.1:%d", server->port)};
    server->https = owner_connect(way, &server->link, pool, error);
    return server->https;
}

void demo_server_stop(DemoServer *server)
{
    g_clear_pointer(&server->https, https_free);
    if (!server->pid)
        return;
    kill(server->pid, SIGTERM);
    waitpid(server->pid, NULL, 0);
    close(server->log);
    server->pid = 0;
}

const char *demo_server_send(DemoServer *server, HttpsPost post, const char *member, Pool *pool,
                             GError **error)
{
    post.path = pool_printf(pool, "/v1/sites%s", post.path);
    const char *body = https_post(server->https, post, error);
    g_autoptr(json_t) answer = body ? json_parse(body, strlen(body), error) : NULL;
    return answer ? pool_text(pool, json_string_value(json_object_get(answer, member))) : NULL;
}

const char *demo_server_post(DemoServer *server, const char *path, json_t *body, const char *member,
                             Pool *pool, GError **error)
{
    const char *text = pool_adopt(pool, json_dumps(body, JSON_COMPACT));
    json_decref(body);
    return demo_server_send(server, (HttpsPost){.path = path, .body = text}, member, pool, error);
}

json_t *demo_server_ask_as(DemoServer *server, const char *token, HttpsPost post)
{
    g_autofree char *path = g_strconcat("/v1/sites", post.path, NULL);
    const char *own = server->link.token;
    post.path = path;
    server->link.token = token;
    https_post(server->https, post, NULL);
    server->link.token = own;
    return json_parse(server->https->reply->str, server->https->reply->len, NULL);
}

bool demo_server_add_site(DemoServer *server, const char *slug, const char *name, Pool *pool,
                          GError **error)
{
    g_autofree char *zone = owner_zone();
    g_autoptr(GDateTime) now = clock_in_zone(clock_now(), zone);
    json_t *site =
        json_pack("{s:s,s:s,s:s,s:s,s:i}", "id", slug, "name", name, "currency", "EUR", "timezone",
                  zone, "day_ends_hour", (g_date_time_get_hour(now) + 18) % 24);
    return demo_server_post(server, "", site, "id", pool, error);
}
