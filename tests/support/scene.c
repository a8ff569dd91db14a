#include "tests/support/scene.h"

#include "sync/pull.h"
#include "terminal/identity.h"
#include "tests/support/database.h"
#include "tests/support/rig_db.h"

#include <openssl/ssl.h>
#include <sqlite3.h>
#include <sys/socket.h>

int scene_open(void **state)
{
    *state = venue_new();
    venue_site(*state, "kino");
    return 0;
}

int scene_close(void **state)
{
    venue_free(*state);
    return 0;
}

static void check(bool holds, const char *wanted, const char *found, const char *file, int line)
{
    if (holds)
        return;
    print_error("wanted \"%s\" in: %.2000s\n", wanted, found);
    _fail(file, line);
}

void scene_check_contains(const char *text, const char *part, const char *file, int line)
{
    check(strstr(text, part), part, text, file, line);
}

void scene_check_problem(Reply reply, long status, const char *code, const char *words,
                         const char *file, int line)
{
    check(reply.status == status && reply.json &&
              g_str_equal(venue_string(reply.json, "code"), code),
          code, reply.text, file, line);
    scene_check_contains(venue_string(reply.json, "detail"), words, file, line);
}

json_t *scene_check_exit(const Run *run, int status, const char *words, const char *file, int line)
{
    if (run->status != status)
        print_error("%s%s", run->out, run->err);
    _assert_int_equal((uintmax_t)run->status, (uintmax_t)status, file, line);
    scene_check_contains(run->err, words, file, line);
    return run->json;
}

const char *scene_json(Venue *venue, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return venue_text(venue, "%s", g_strdelimit(text, "'", '"'));
}

Request scene_hold(Venue *venue, const char *show, const char *wish)
{
    return (Request){.path = venue_text(venue, "/shows/%s/holds", show),
                     .body = scene_json(venue, "{%s}", wish)};
}

Request scene_sale(Venue *venue, const char *show, const char *wish)
{
    return (Request){.path = venue_text(venue, "/shows/%s/sales", show),
                     .body = scene_json(venue, "{%s,'tender':'cash'}", wish)};
}

Run *scene_start_selling(Venue *venue, Till till, const char *show, const char *wish)
{
    return VENUE_SPAWN(venue, "usher", "do", "--data", till.folder, "order.sell",
                       scene_json(venue, "{'show':'%s',%s,'tender':'cash'}", show, wish));
}

Run *scene_sell(Venue *venue, Till till, const char *show, const char *wish)
{
    return venue_finish(venue, scene_start_selling(venue, till, show, wish), 0);
}

Request scene_pay(Venue *venue, json_t *order)
{
    return (Request){.path = venue_text(venue, "/orders/%s/pay", venue_string(order, "id")),
                     .body = "{\"tender\":\"cash\"}"};
}

json_int_t scene_count(Venue *venue, const char *show, const char *name)
{
    return venue_number(VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/shows/%s", show)),
                        name);
}

json_int_t scene_status(Venue *venue, Till till, const char *name)
{
    return venue_number(assert_exit(VENUE_USHER(venue, till, "status", "--json"), 0, ""), name);
}

void scene_sync(Venue *venue, Till till)
{
    assert_exit(VENUE_USHER(venue, till, "sync"), 0, "");
}

int64_t scene_stored(Venue *venue, const char *sql)
{
    if (venue->store)
        return database_number(venue->store, sql);
    sqlite3 *store;
    sqlite3_stmt *query;
    assert_int_equal(sqlite3_open_v2(venue_text(venue, "%s/usherd.db", venue->data), &store,
                                     SQLITE_OPEN_READONLY, NULL),
                     SQLITE_OK);
    sqlite3_busy_timeout(store, VENUE_PATIENCE_SECONDS * 1000);
    assert_int_equal(sqlite3_prepare_v2(store, sql, -1, &query, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_step(query), SQLITE_ROW);
    int64_t number = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(store);
    return number;
}

void scene_execute(Venue *venue, const char *sql)
{
    rig_db_execute(venue->store ? venue->store : venue_text(venue, "%s/usherd.db", venue->data),
                   sql);
}

void scene_skip_ahead(Venue *venue, Till till, Time span)
{
    rig_db_execute(venue_text(venue, "%s/replica.db", till.folder),
                   venue_text(venue, "UPDATE replicas SET skew = skew + %" G_GINT64_FORMAT, span));
}

json_t *scene_token(Venue *venue, const char *role)
{
    return VENUE_EXPECT(venue, 201, .path = "/tokens",
                        .body = scene_json(venue, "{'name':'Web shop','role':'%s'}", role));
}

const char *scene_terminal_token(Venue *venue, Till till)
{
    g_autoptr(Identity) identity = identity_load(till.folder, NULL);
    return venue_text(venue, "%s", identity ? identity->link.token : "");
}

const char *scene_back_up(Venue *venue)
{
    const char *backup = venue_copy_folder(venue, venue->data);
    if (venue->store) {
        g_autofree char *store = database_copy(venue->store);
        scene_set(venue, backup, "usherd.conf", "store", store);
    }
    return backup;
}

void scene_set(Venue *venue, const char *folder, const char *file, const char *name,
               const char *value)
{
    const char *path = venue_text(venue, "%s/%s", folder, file);
    g_autoptr(GKeyFile) settings = g_key_file_new();
    assert_true(g_key_file_load_from_file(settings, path, G_KEY_FILE_NONE, NULL));
    g_autofree char *group = g_key_file_get_start_group(settings);
    g_key_file_set_string(settings, group, name, value);
    assert_true(g_key_file_save_to_file(settings, path, NULL));
}

void scene_limit_guests(Venue *venue, const char *const *pairs)
{
    venue_stop(venue, SIGTERM);
    const char *path = venue_text(venue, "%s/usherd.conf", venue->data);
    g_autoptr(GKeyFile) settings = g_key_file_new();
    assert_true(g_key_file_load_from_file(settings, path, G_KEY_FILE_NONE, NULL));
    for (; *pairs; pairs += 2)
        g_key_file_set_string(settings, "guests", pairs[0], pairs[1]);
    assert_true(g_key_file_save_to_file(settings, path, NULL));
    venue_start(venue);
}

const char *scene_head(Venue *venue, const char *path, const char *token, size_t body_size)
{
    return venue_text(venue,
                      "POST /v1/sites/%s%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                      "Authorization: Bearer %s\r\nContent-Length: %zu\r\n\r\n",
                      venue->site, path, token, body_size);
}

BIO *scene_dial(Venue *venue, const char *text)
{
    int fd = relay_connect(venue->port);
    struct timeval patience = {.tv_sec = VENUE_PATIENCE_SECONDS};
    assert_int_equal(setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    SSL_CTX *tls = SSL_CTX_new(TLS_client_method());
    BIO *connection = BIO_push(BIO_new_ssl(tls, 1), BIO_new_socket(fd, BIO_CLOSE));
    SSL_CTX_free(tls);
    assert_int_equal(BIO_puts(connection, text), strlen(text));
    return connection;
}

const char *scene_hear_bytes(Venue *venue, BIO *connection, size_t *total)
{
    GString *text = g_string_new(NULL);
    char bytes[4096];
    for (int size; (size = BIO_read(connection, bytes, sizeof bytes)) > 0;)
        g_string_append_len(text, bytes, size);
    BIO_free_all(connection);
    *total = text->len;
    return venue_keep(venue, g_string_free(text, FALSE));
}

const char *scene_hear(Venue *venue, BIO *connection)
{
    return scene_hear_bytes(venue, connection, &(size_t){0});
}

BIO *scene_waiting_pull(Venue *venue, Till till)
{
    const char *token = scene_terminal_token(venue, till);
    Request first = {.path = "/pull", .body = "{}", .token = token};
    const char *body =
        scene_json(venue, "{'cursor':'%s','wait':%d}",
                   venue_string(venue_expect(venue, 200, first), "cursor"), PULL_MAX_WAIT_SECONDS);
    BIO *pull = scene_dial(
        venue, venue_text(venue, "%s%s", scene_head(venue, "/pull", token, strlen(body)), body));
    /* Once a later request has been through the readers, the server has this one. */
    venue_expect(venue, 200, first);
    return pull;
}

static int64_t tickets_before;

static int64_t count_tickets(Venue *venue)
{
    return scene_stored(venue, "SELECT count(*) FROM tickets");
}

static bool has_sold_more(void *venue)
{
    return count_tickets(venue) > tickets_before;
}

void scene_lose_next_sale(Venue *venue, Relay *relay, RelayMode then)
{
    tickets_before = count_tickets(venue);
    relay_swallow(relay, has_sold_more, venue, then);
}
