#include "tests/support/rig.h"

#include "db/migrations.h"
#include "site/site.h"
#include "site/token.h"
#include "sync/sites.h"
#include "tests/support/database.h"
#include "tests/support/halls.h"
#include "tests/support/rig_till.h"
#include "tests/support/venue.h"
#include "tickets/hall.h"
#include "tickets/show.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

Rig rig;

static Time read_clock(void)
{
    return rig.now;
}

static Time read_servers_clock(void)
{
    return rig.now + rig.jump;
}

static void fill_randomly(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)g_rand_int(rig.random);
}

Key rig_new_key(void)
{
    Key key;
    fill_randomly(&key, sizeof key);
    return key;
}

const char *rig_new_path(void)
{
    static unsigned made;
    return pool_printf(rig.pool, "%s/%u.db", rig.folder, made++);
}

/* Making a database takes longer than most tests, so a process's rigs have one in turn. */
static char *server_database;

static void drop_server_database(void)
{
    database_drop(server_database);
    g_free(server_database);
}

static void make_server_database(void)
{
    server_database = database_create(database_shared_cluster());
    GError *error = NULL;
    Db *db = db_open_postgres(server_database, DB_OPEN_CREATE, &error);
    g_assert_no_error(error);
    db->driver->close(db);
    g_assert_cmpint(atexit(drop_server_database), ==, 0);
}

static void empty_server_database(void)
{
    g_auto(GStrv) tables = migrations_tables();
    g_autoptr(GString) sql = g_string_new(NULL);
    for (char **table = tables; *table; table++)
        g_string_append_printf(sql, "DELETE FROM %s;", *table);
    database_execute(server_database, sql->str);
}

static const char *new_server_path(void)
{
    if (!database_shared_cluster())
        return rig_new_path();
    if (server_database)
        empty_server_database();
    else
        make_server_database();
    return server_database;
}

Store *rig_open_store(const char *path, Key key, RigFaults *faults)
{
    GError *error = NULL;
    Db *db = rig_db_open(path, &error);
    g_assert_no_error(error);
    return store_new(rig_db_wrap(db, faults),
                     (World){.clock = faults == &rig.faults ? read_servers_clock : read_clock,
                             .random = fill_randomly,
                             .key = key,
                             .keeper = faults == &rig.faults ? rig.keeper : NULL,
                             .public_url = faults == &rig.faults ? rig.public_url : NULL,
                             .push = faults == &rig.faults ? rig.push : NULL,
                             .channels = faults == &rig.faults ? rig.channels : 0});
}

void rig_restart_server(const char *path)
{
    g_clear_pointer(&rig.server, store_free);
    rig.path = path;
    rig.server = rig_open_store(path, rig.key, &rig.faults);
    store_keep_history(rig.server);
}

void rig_restore_server(const char *backup, Time made_at)
{
    GError *error = NULL;
    rig_restart_server(backup);
    sites_pause(rig.server, made_at, NULL, &error);
    g_assert_no_error(error);
}

const char *rig_backup(const char *path)
{
    if (database_is_uri(path)) {
        char *uri = pool_adopt(rig.pool, database_copy(path));
        g_ptr_array_add(rig.databases, uri);
        return uri;
    }
    const char *copy = rig_new_path();
    rig_db_execute(path, pool_printf(rig.pool, "VACUUM INTO '%s'", copy));
    return copy;
}

Answer rig_accepted(Answer answer)
{
    if (!verdict_is_accepted(answer.verdict))
        g_error("refused: %s", answer.verdict.body);
    return answer;
}

const char *rig_made(Answer answer)
{
    return rig_text(rig_accepted(answer), "id");
}

const char *rig_hall(const char *name, int standing, const char *csv)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *plan = plan_file_read(PLAN_FILE_CSV, csv, strlen(csv), warnings, NULL);
    g_autoptr(GString) quoted = g_string_new(NULL);
    json_write_text(quoted, plan);
    g_string_replace(quoted, "'", "\\u0027", 0);
    return rig_made(rig_call(&hall_create, "{'name':'%s','standing':%d,'plan':%s}", name, standing,
                             quoted->str));
}

static void release_json(void *json)
{
    json_decref(json);
}

void rig_open(guint32 seed)
{
    rig = (Rig){.page_rows = PULL_PAGE_ROWS,
                .random = g_rand_new_with_seed(seed),
                .tills = g_ptr_array_new_with_free_func((GDestroyNotify)rig_stop),
                .databases = g_ptr_array_new_with_free_func((GDestroyNotify)database_drop),
                .json = g_ptr_array_new_with_free_func(release_json),
                .pool = pool_new()};
    rig.folder = pool_adopt(rig.pool, g_dir_make_tmp("usher-rig-XXXXXX", NULL));
    if (!rig.folder || sodium_init() < 0 || !clock_parse("2027-03-01T12:00:00Z", &rig.now))
        g_error("the rig cannot start");
    rig.key = rig_new_key();
    rig_restart_server(new_server_path());
    rig_made(rig_call(&site_create,
                      "{'id':'%s','name':'Kino','timezone':'Europe/Helsinki','currency':'EUR'}",
                      RIG_SITE));
    rig.hall = rig_hall("Main", 0, pool_adopt(rig.pool, halls_csv(1, 10, RIG_SEATS / 10)));
}

void rig_close(void)
{
    g_ptr_array_unref(rig.tills);
    store_free(rig.server);
    g_ptr_array_unref(rig.databases);
    venue_remove_folder(rig.folder);
    g_ptr_array_unref(rig.json);
    g_rand_free(rig.random);
    pool_free(rig.pool);
    rig = (Rig){0};
}

Time rig_fire_deadlines(size_t limit)
{
    g_autoptr(GHashTable) sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return engine_fire_deadlines(rig.server, limit, sites);
}

const void *rig_read_args(const Action *action, const char *json, va_list values)
{
    GError *error = NULL;
    g_autofree char *text = g_strdelimit(g_strdup_vprintf(json, values), "'", '"');
    const void *args = json_read_text(action->args, text, JSON_CHECKED, rig.pool, &error);
    g_assert_no_error(error);
    return args;
}

static Mutation *new_mutation(const MutationType *type, const char *json, va_list values)
{
    Mutation *mutation = POOL_NEW(rig.pool, Mutation, 1);
    *mutation = (Mutation){.site = RIG_SITE,
                           .actor = ACTOR_OWNER,
                           .name = type->action.name,
                           .type = type,
                           .args = rig_read_args(&type->action, json, values),
                           .id = store_new_id(rig.server),
                           .pool = rig.pool};
    mutation->receipt = mutation->id;
    engine_digest(mutation);
    return mutation;
}

Mutation *rig_mutation(const MutationType *type, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    Mutation *mutation = new_mutation(type, json, values);
    va_end(values);
    return mutation;
}

Answer rig_answer(const Mutation *mutation)
{
    return (Answer){ANSWER_FINAL, mutation->first_id, mutation->verdict};
}

Answer rig_run(Mutation *mutation)
{
    engine_run(rig.server, &mutation, 1);
    return rig_answer(mutation);
}

Answer rig_call(const MutationType *type, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    Mutation *mutation = new_mutation(type, json, values);
    va_end(values);
    return rig_run(mutation);
}

Answer rig_call_as(Actor actor, const MutationType *type, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    Mutation *mutation = new_mutation(type, json, values);
    va_end(values);
    mutation->actor = actor;
    return rig_run(mutation);
}

Txn *rig_begin(Actor actor)
{
    store_begin(rig.server, DB_READ);
    Txn *txn = store_txn(rig.server, RIG_SITE);
    txn->actor = actor;
    return txn;
}

void rig_end(Store *store)
{
    GError *error = NULL;
    store_end(store, &error);
    g_assert_no_error(error);
}

Answer rig_query_in(Store *store, Txn *txn, const Action *query, const void *args)
{
    Verdict verdict = engine_query(txn, txn->actor, query, args, rig.pool);
    rig_end(store);
    return (Answer){.kind = ANSWER_FINAL, .verdict = verdict};
}

Answer rig_query(const Action *query, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    const void *args = rig_read_args(query, json, values);
    va_end(values);
    return rig_query_in(rig.server, rig_begin(ACTOR_OWNER), query, args);
}

Answer rig_query_as(Actor actor, const Action *query, const char *json, ...)
{
    va_list values;
    va_start(values, json);
    const void *args = rig_read_args(query, json, values);
    va_end(values);
    return rig_query_in(rig.server, rig_begin(actor), query, args);
}

const Actor *rig_authenticate(const char *token)
{
    const Actor *actor = token_actor(rig_begin(ACTOR_OWNER), secret_token_hash(token));
    actor = actor ? pool_copy(rig.pool, actor, sizeof *actor) : NULL;
    rig_end(rig.server);
    return actor;
}

const char *rig_revealed(Answer answer)
{
    return pool_adopt(rig.pool, secret_token(&rig.key, RIG_SITE, answer.mutation));
}

const char *rig_show(int capacity)
{
    char start[TIME_TEXT_SIZE];
    clock_format(rig.now + DAYS(1), start);
    const char *room = capacity ? pool_printf(rig.pool, "'capacity':%d", capacity)
                                : pool_printf(rig.pool, "'hall':'%s'", rig.hall);
    return rig_made(
        rig_call(&show_create, "{'title':'Hamlet','starts_at':'%s','price':1250,%s}", start, room));
}

json_t *rig_json(Answer answer, const char *path)
{
    json_t *json = answer.verdict.body ? json_loads(answer.verdict.body, 0, NULL) : NULL;
    g_ptr_array_add(rig.json, json);
    g_auto(GStrv) names = g_strsplit(path, ".", -1);
    for (char **name = names; *name; name++)
        json = json_is_array(json) ? json_array_get(json, g_ascii_strtoull(*name, NULL, 10))
                                   : json_object_get(json, *name);
    return json;
}

const char *rig_text(Answer answer, const char *path)
{
    json_t *json = rig_json(answer, path);
    if (!json)
        return answer.verdict.body ? answer.verdict.body : "no verdict";
    return json_is_string(json)
               ? json_string_value(json)
               : pool_adopt(rig.pool, json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY));
}

int64_t rig_number(Answer answer, const char *path)
{
    json_t *json = rig_json(answer, path);
    if (!json_is_integer(json))
        g_error("no number \"%s\" in %s", path, answer.verdict.body);
    return json_integer_value(json);
}

size_t rig_count(Answer answer, const char *path)
{
    json_t *json = rig_json(answer, path);
    if (!json_is_array(json))
        g_error("no list \"%s\" in %s", path, answer.verdict.body);
    return json_array_size(json);
}
