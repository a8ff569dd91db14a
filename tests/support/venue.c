#include "tests/support/venue.h"

#include "tests/support/contract.h"
#include "tests/support/database.h"
#include "tests/support/halls.h"
#include "tests/support/relay.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <ftw.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

/* Outside a test, cmocka would drop the message. */
G_GNUC_PRINTF(2, 3) static void require(bool holds, const char *format, ...)
{
    if (holds)
        return;
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    fail();
    abort();
}

const char *venue_keep(Venue *venue, char *text)
{
    g_async_queue_push(venue->texts, text);
    return text;
}

static json_t *parse(Venue *venue, const char *text)
{
    json_t *value = json_loads(text, 0, NULL);
    if (value)
        g_async_queue_push(venue->values, value);
    return value;
}

static void drop_value(void *value)
{
    json_decref(value);
}

const char *venue_text(Venue *venue, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return venue_keep(venue, text);
}

const char *venue_read(Venue *venue, const char *path)
{
    char *text;
    return g_file_get_contents(path, &text, NULL, NULL) ? venue_keep(venue, text) : "";
}

const char *venue_write(Venue *venue, const char *name, const char *text)
{
    const char *path = venue_text(venue, "%s/%s", venue->folder, name);
    require(g_file_set_contents(path, text, -1, NULL), "cannot write %s", path);
    return path;
}

void venue_pause(gint64 since, const char *condition)
{
    gint64 waited = g_get_monotonic_time() - since;
    require(waited < VENUE_PATIENCE_SECONDS * G_TIME_SPAN_SECOND, "never came true: %s", condition);
    g_usleep((gulong)CLAMP(waited / 10, 1000, 50000));
}

static void die_with_parent(void *context G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

const char *venue_program(Venue *venue, const char *name)
{
    const char *build = g_getenv("USHER_BUILD");
    return venue_text(venue, "%s/%s", build ? build : "build", name);
}

Run *venue_spawn(Venue *venue, const char *const *words)
{
    const char *program = g_path_is_absolute(words[0]) ? words[0] : venue_program(venue, words[0]);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)words + 1);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    Run *run = g_new0(Run, 1);
    g_ptr_array_add(venue->runs, run);
    run->out_path = venue_text(venue, "%s/%u.out", venue->folder, venue->runs->len);
    run->err_path = venue_text(venue, "%s/%u.err", venue->folder, venue->runs->len);
    int out = creat(run->out_path, 0600), err = creat(run->err_path, 0600);
    require(g_spawn_async_with_fds(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent,
                                   NULL, &run->pid, -1, out, err, NULL),
            "cannot run %s", program);
    close(out);
    close(err);
    return run;
}

static bool has_ended(Venue *venue, Run *run)
{
    int status;
    if (!run->pid || waitpid(run->pid, &status, WNOHANG) != run->pid)
        return !run->pid;
    run->pid = 0;
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    run->out = venue_read(venue, run->out_path);
    run->err = venue_read(venue, run->err_path);
    run->json = parse(venue, run->out);
    /* A sanitizer's exit status looks like a refusal, and GLib's warnings change none. The stars
     * tell those from HAProxy's, which rightly warns when a node stops. */
    static const char faults[] = "Sanitizer|runtime error|(CRITICAL|WARNING) \\*\\*";
    require(!g_regex_match_simple(faults, run->err, 0, 0), "%s", run->err);
    return true;
}

Run *venue_finish(Venue *venue, Run *run, int signal)
{
    if (run->pid && signal)
        kill(run->pid, signal);
    VENUE_WAIT(has_ended(venue, run));
    return run;
}

static bool is_listening(Venue *venue)
{
    bool ended = has_ended(venue, venue->server);
    const char *log = venue_read(venue, venue->server->err_path);
    require(!ended, "usherd did not start: %s", log);
    return strstr(log, "listening on https://127.0.0.1:");
}

int venue_reserve_port(Venue *venue)
{
    int port, reservation = relay_reserve(&port);
    g_array_append_val(venue->reservations, reservation);
    return port;
}

void venue_start(Venue *venue)
{
    venue->server = VENUE_SPAWN(venue, "usherd", "serve", "--data", venue->data, "--listen",
                                venue_text(venue, "127.0.0.1:%d", venue->port));
    VENUE_WAIT(is_listening(venue));
}

void venue_freeze(Venue *venue)
{
    kill(venue->server->pid, SIGSTOP);
    waitpid(venue->server->pid, NULL, WUNTRACED);
}

int venue_stop(Venue *venue, int signal)
{
    return venue_finish(venue, venue->server, signal)->status;
}

Venue *venue_new(void)
{
    return venue_new_on(database_shared_cluster());
}

Venue *venue_new_on(const char *cluster_uri)
{
    signal(SIGPIPE, SIG_IGN);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Venue *venue = g_new(Venue, 1);
    *venue = (Venue){.texts = g_async_queue_new_full(g_free),
                     .values = g_async_queue_new_full(drop_value),
                     .callers = g_async_queue_new(),
                     .nodes = g_ptr_array_new_with_free_func(g_free),
                     .runs = g_ptr_array_new_with_free_func(g_free),
                     .reservations = g_array_new(FALSE, FALSE, sizeof(int))};
    venue->port = venue_reserve_port(venue);
    char *folder = g_dir_make_tmp("usher-venue-XXXXXX", NULL);
    require(folder, "cannot make a temporary folder");
    venue->folder = venue_keep(venue, folder);
    venue->data = venue_text(venue, "%s/server", folder);
    venue->store = cluster_uri ? venue_keep(venue, database_create(cluster_uri)) : NULL;
    const Run *init = VENUE_RUN(venue, "usherd", "init", "--data", venue->data,
                                venue->store ? "--store" : NULL, venue->store);
    require(init->status == 0, "%s", init->err);
    const char *token = venue_read(venue, venue_text(venue, "%s/owner.token", venue->data));
    venue->owner_token = venue_keep(venue, g_strchomp(g_strdup(token)));
    venue_start(venue);
    return venue;
}

const char *venue_copy_folder(Venue *venue, const char *folder)
{
    const char *copy = venue_text(venue, "%s/copy-%08x", venue->folder, g_random_int());
    int status;
    require(g_spawn_sync(NULL, (char **)(const char *[]){"cp", "-a", folder, copy, NULL}, NULL,
                         G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL) &&
                status == 0,
            "cannot copy %s", folder);
    return copy;
}

Venue *venue_add_node(Venue *venue)
{
    Venue *node = g_memdup2(venue, sizeof *venue);
    g_ptr_array_add(venue->nodes, node);
    node->data = venue_copy_folder(venue, venue->data);
    node->port = venue_reserve_port(venue);
    venue_start(node);
    return node;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

void venue_remove_folder(const char *folder)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void stop_cleanly(Venue *venue)
{
    int status = venue->server->pid ? venue_stop(venue, SIGTERM) : 0;
    require(status == 0, "usherd ended with status %d: %s", status, venue->server->err);
}

void venue_free(Venue *venue)
{
    venue_hang_up(venue);
    g_async_queue_unref(venue->callers);
    stop_cleanly(venue);
    for (guint i = 0; i < venue->nodes->len; i++)
        stop_cleanly(venue->nodes->pdata[i]);
    for (guint i = 0; i < venue->runs->len; i++)
        venue_finish(venue, venue->runs->pdata[i], SIGKILL);
    if (venue->store)
        database_drop(venue->store);
    venue_remove_folder(venue->folder);
    for (guint i = 0; i < venue->reservations->len; i++)
        close(g_array_index(venue->reservations, int, i));
    g_array_unref(venue->reservations);
    g_ptr_array_unref(venue->nodes);
    g_ptr_array_unref(venue->runs);
    g_async_queue_unref(venue->values);
    g_async_queue_unref(venue->texts);
    g_free(venue);
    curl_global_cleanup();
}

typedef struct {
    CURL *curl;
    GString *text;
    const char *media_type;
} Hearing;

static size_t collect(char *bytes, size_t size, size_t count, void *context)
{
    Hearing *hearing = context;
    g_string_append_len(hearing->text, bytes, (gssize)(size * count));
    curl_easy_getinfo(hearing->curl, CURLINFO_CONTENT_TYPE, &hearing->media_type);
    bool has_event = hearing->media_type && strstr(hearing->media_type, "event-stream") &&
                     strstr(hearing->text->str, "}\n\n");
    return has_event ? 0 : size * count;
}

static struct curl_slist *headers_of(Venue *venue, const Request *request)
{
    const char *token = request->token ? request->token : venue->owner_token;
    struct curl_slist *headers = curl_slist_append(
        NULL, venue_text(venue, "Content-Type: %s",
                         request->media_type ? request->media_type : "application/json"));
    if (*token)
        headers = curl_slist_append(headers, venue_text(venue, "Authorization: Bearer %s", token));
    if (request->key)
        headers =
            curl_slist_append(headers, venue_text(venue, "Idempotency-Key: %s", request->key));
    return request->header ? curl_slist_append(headers, request->header) : headers;
}

Reply venue_call(Venue *venue, Request request)
{
    bool whole = g_str_has_prefix(request.path, "/v1") ||
                 g_str_has_prefix(request.path, "/healthz") ||
                 g_str_equal(request.path, "/metrics");
    const char *url =
        venue_text(venue, "https://127.0.0.1:%d%s%s", request.port ? request.port : venue->port,
                   whole ? "" : venue_text(venue, "/v1/sites/%s", venue->site), request.path);
    struct curl_slist *headers = headers_of(venue, &request);
    GString *text = g_string_new(NULL);
    if (request.certificate || g_str_has_prefix(request.path, "/healthz"))
        venue_hang_up(venue);
    CURL *kept = g_async_queue_try_pop(venue->callers);
    CURL *curl = kept ? kept : curl_easy_init();
    Hearing hearing = {curl, text, NULL};
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_CAINFO,
                     request.certificate ? request.certificate
                                         : venue_text(venue, "%s/cert.pem", venue->data));
    curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)VENUE_PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &hearing);
    if (request.body) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                         (curl_off_t)(request.size ? request.size : strlen(request.body)));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body);
    }
    Reply reply = {0};
    CURLcode code = curl_easy_perform(curl);
    double handshake = 0;
    curl_easy_getinfo(curl, CURLINFO_PRETRANSFER_TIME, &handshake);
    curl_easy_getinfo(curl, CURLINFO_TOTAL_TIME, &reply.seconds);
    reply.seconds -= handshake;
    if (code == CURLE_OK || code == CURLE_WRITE_ERROR)
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
    else
        g_string_assign(text, curl_easy_strerror(code));
    reply.text = venue_keep(venue, g_string_free(text, FALSE));
    reply.json = parse(venue, reply.text);
    const char *method = request.method ? request.method : request.body ? "POST" : "GET";
    g_autofree char *fault = reply.status && !request.port
                                 ? contract_check_reply((Exchange){
                                       method, strchr(url + strlen("https://"), '/'), reply.status,
                                       hearing.media_type, reply.text, reply.json})
                                 : NULL;
    curl_easy_reset(curl);
    g_async_queue_push_front(venue->callers, curl);
    curl_slist_free_all(headers);
    require(!fault, "%s", fault);
    return reply;
}

void venue_hang_up(Venue *venue)
{
    for (CURL *curl; (curl = g_async_queue_try_pop(venue->callers));)
        curl_easy_cleanup(curl);
}

json_t *venue_expect(Venue *venue, long status, Request request)
{
    Reply reply = venue_call(venue, request);
    require(reply.status == status, "%s answered %ld, not %ld: %.500s", request.path, reply.status,
            status, reply.text);
    return reply.json;
}

const char *venue_string(json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    require(text, "there is no text \"%s\"", name);
    return text;
}

json_int_t venue_number(json_t *object, const char *name)
{
    json_t *number = json_object_get(object, name);
    require(json_is_integer(number), "there is no number \"%s\"", name);
    return json_integer_value(number);
}

const char *venue_time(Venue *venue, Time time)
{
    char text[TIME_TEXT_SIZE];
    clock_format(time, text);
    return venue_text(venue, "%s", text);
}

const char *venue_create(Venue *venue, const char *path, const char *body)
{
    return venue_string(VENUE_EXPECT(venue, 201, .path = path, .body = body), "id");
}

/* The usual four o'clock, unless the day could then turn under a test's reports and lists. */
static int day_ends_hour(const char *zone)
{
    g_autofree char *hour = clock_local(clock_now(), zone, "%H");
    return g_str_equal(hour, "02") || g_str_equal(hour, "03") ? 2 : 4;
}

void venue_site(Venue *venue, const char *slug)
{
    static const char zone[] = "Europe/Helsinki";
    const char *body = venue_text(venue,
                                  "{\"id\":\"%s\",\"name\":\"Theatre\",\"city\":\"Helsinki\","
                                  "\"timezone\":\"%s\",\"day_ends_hour\":%d,\"currency\":\"EUR\","
                                  "\"country\":\"FI\"}",
                                  slug, zone, day_ends_hour(zone));
    venue->site = venue_create(venue, "/v1/sites", body);
}

const char *venue_hall(Venue *venue, int sections, int rows, int seats_per_row)
{
    const char *plan = venue_keep(venue, halls_csv(sections, rows, seats_per_row));
    return venue_string(VENUE_EXPECT(venue, 201, .path = "/halls?name=Main", .body = plan,
                                     .media_type = "text/csv"),
                        "id");
}

const char *venue_show(Venue *venue, const char *members)
{
    return venue_create(venue, "/shows",
                        venue_text(venue,
                                   "{\"title\":\"Hamlet\",\"starts_at\":\"%s\",\"price\":1200,%s}",
                                   venue_time(venue, clock_now() + DAYS(1)), members));
}

const char *venue_seated_show(Venue *venue, int sections, int rows, int seats_per_row)
{
    return venue_show(venue, venue_text(venue, "\"hall\":\"%s\"",
                                        venue_hall(venue, sections, rows, seats_per_row)));
}

/* A link carries the address by which it was asked for. */
Till venue_invite(Venue *venue, const char *name, const char *role, int port)
{
    json_t *terminal =
        VENUE_EXPECT(venue, 201, .path = "/terminals", .port = port,
                     .body = venue_text(venue, "{\"name\":\"%s\",\"role\":\"%s\"}", name, role));
    const char *id = venue_string(terminal, "id");
    return (Till){id, venue_string(terminal, "link"),
                  venue_text(venue, "%s/%s", venue->folder, id)};
}

Till venue_enrol(Venue *venue, const char *name, const char *role, int port)
{
    Till till = venue_invite(venue, name, role, port);
    const Run *run = VENUE_USHER(venue, till, "enrol", till.link);
    require(run->status == 0, "%s", run->err);
    return till;
}
