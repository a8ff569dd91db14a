#include "db/postgres_link.h"

#include "base/error.h"

#include <poll.h>
#include <unistd.h>

/* A database that says nothing for this long is given up on. */
static const Time patience_limit = SECONDS(5);
static const Time retry_pause = 100;

static const char disk_full_state[] = "53100";

/* Each statement has one good plan whatever its values, and it uses an index. A commit must wait
 * for the disk and for any synchronous standby, whatever the database's own default is. */
static const char session_settings[] =
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = "
    "off;"
    "SET jit = off; SET client_min_messages = error; SET idle_in_transaction_session_timeout = "
    "'30s';"
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') <> 'remote_apply'";

void pg_parameter(PgParameters *parameters, Oid type, const void *value, size_t size)
{
    g_assert(parameters->count < PG_MAX_PARAMETERS);
    parameters->types[parameters->count] = type;
    parameters->values[parameters->count] = value;
    parameters->sizes[parameters->count++] = (int)size;
}

bool pg_link_init(PgLink *link, const char *uri, const char *name, GError **error)
{
    *link = (PgLink){.uri = g_strdup(uri),
                     .name = name,
                     .prepared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    PQconninfoOption *options = PQconninfoParse(uri, NULL);
    bool is_uri =
        options && (g_str_has_prefix(uri, "postgresql://") || g_str_has_prefix(uri, "postgres://"));
    PQconninfoFree(options);
    /* libpq would take part of such a password for a host or port, and quote it in its error. */
    if (is_uri && g_regex_match_simple("^\\w+://.*[/@].*@", uri, 0, 0))
        return error_set(error, ERROR_INPUT,
                         "in the store's URI, write each / of the password as %%2F, and each @ "
                         "but the one before the host as %%40");
    return is_uri || error_set(error, ERROR_INPUT,
                               "the store must be a URI that libpq can read, such as "
                               "postgresql://usher@db.example.org/usher");
}

static void drop(PgLink *link)
{
    g_clear_pointer(&link->connection, PQfinish);
    g_hash_table_remove_all(link->prepared);
}

void pg_link_clear(PgLink *link)
{
    drop(link);
    g_hash_table_unref(link->prepared);
    g_free(link->uri);
    g_free(link->failure);
}

/* The main message alone: the details of an error can quote a row. */
bool pg_link_fail(PgLink *link, const PGresult *result, GError **error)
{
    const char *cause = result ? PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY) : NULL;
    if (!cause)
        cause = link->connection ? PQerrorMessage(link->connection) : "the connection was lost";
    g_autofree char *line = g_strstrip(g_strdelimit(g_strdup(cause), "\n\t", ' '));
    bool is_full = g_strcmp0(PQresultErrorField(result, PG_DIAG_SQLSTATE), disk_full_state) == 0;
    drop(link);
    return error_set(error, is_full ? ERROR_FULL : ERROR_STORE, "PostgreSQL: %s",
                     line[0] ? line : "it does not answer");
}

bool pg_link_wait(PgLink *link, Time patience)
{
    struct pollfd socket = {.fd = PQsocket(link->connection), .events = POLLIN};
    return socket.fd >= 0 && TEMP_FAILURE_RETRY(poll(&socket, 1, (int)patience)) > 0 &&
           PQconsumeInput(link->connection);
}

bool pg_link_is_up(PgLink *link)
{
    while (link->connection && pg_link_wait(link, 0))
        continue;
    return link->connection && PQstatus(link->connection) == CONNECTION_OK;
}

static void ignore_notice(void *context G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

bool pg_link_connect(PgLink *link, GError **error)
{
    /* What the URI says overrides what stands before it here. */
    static const char *const names[] = {"connect_timeout",
                                        "tcp_user_timeout",
                                        "target_session_attrs",
                                        "dbname",
                                        "application_name",
                                        "client_encoding",
                                        NULL};
    const char *const values[] = {"2", "5000", "read-write", link->uri, link->name, "UTF8", NULL};
    if (link->failure && clock_steady() - link->failed_at < retry_pause)
        return error_set(error, ERROR_STORE, "%s", link->failure);
    drop(link);
    g_clear_pointer(&link->failure, g_free);
    link->connection = PQconnectdbParams(names, values, 1);
    PQsetNoticeProcessor(link->connection, ignore_notice, NULL);
    g_autoptr(GError) failure = NULL;
    if (PQstatus(link->connection) == CONNECTION_OK)
        PQclear(pg_link_script(link, session_settings, &failure));
    else
        pg_link_fail(link, NULL, &failure);
    if (!failure)
        return true;
    link->failure = g_strdup(failure->message);
    link->failed_at = clock_steady();
    return error_set(error, ERROR_STORE, "%s", link->failure);
}

bool pg_link_is_away(PgLink *link)
{
    if (pg_link_connect(link, NULL))
        return false;
    static const char *const names[] = {"connect_timeout", "dbname", "target_session_attrs", NULL};
    const char *const values[] = {"2", link->uri, "any", NULL};
    PGPing ping = PQpingParams(names, values, 1);
    if (ping != PQPING_OK)
        return ping != PQPING_NO_ATTEMPT;
    PGconn *standby = PQconnectdbParams(names, values, 1);
    bool lets_us_in = PQstatus(standby) == CONNECTION_OK;
    PQfinish(standby);
    return lets_us_in;
}

int64_t pg_text_number(const PGresult *result, int row, int column)
{
    return g_ascii_strtoll(PQgetvalue(result, row, column), NULL, 10);
}

static bool succeeded(const PGresult *result)
{
    return PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK;
}

PGresult *pg_link_script(PgLink *link, const char *sql, GError **error)
{
    PQexitPipelineMode(link->connection);
    g_autoptr(PGresult) result = PQexec(link->connection, sql);
    if (succeeded(result) && PQenterPipelineMode(link->connection))
        return g_steal_pointer(&result);
    pg_link_fail(link, result, error);
    return NULL;
}

void pg_link_queue(PgLink *link, PgStatement statement, const PgParameters *parameters)
{
    static const PgParameters none;
    int binary[PG_MAX_PARAMETERS];
    char name[32];
    if (!link->connection)
        return;
    parameters = parameters ? parameters : &none;
    for (size_t i = 0; i < G_N_ELEMENTS(binary); i++)
        binary[i] = 1;
    g_snprintf(name, sizeof name, "%p.%d", statement.descriptor, statement.number);
    bool sent = true;
    if (!g_hash_table_contains(link->prepared, name)) {
        g_autofree char *sql = statement.write_sql(statement.descriptor, statement.number);
        sent = PQsendPrepare(link->connection, name, sql, parameters->count, parameters->types);
        g_hash_table_add(link->prepared, g_strdup(name));
    }
    if (!sent || !PQsendQueryPrepared(link->connection, name, parameters->count, parameters->values,
                                      parameters->sizes, binary, 1))
        drop(link);
}

static char *copy_text(const void *sql, int number G_GNUC_UNUSED)
{
    return g_strdup(sql);
}

void pg_link_queue_text(PgLink *link, const char *constant_sql, const PgParameters *parameters)
{
    pg_link_queue(link, (PgStatement){constant_sql, 0, copy_text}, parameters);
}

static bool await_result(PgLink *link)
{
    while (PQisBusy(link->connection))
        if (!pg_link_wait(link, patience_limit))
            return false;
    return PQstatus(link->connection) == CONNECTION_OK;
}

PGresult *pg_link_run(PgLink *link, GError **error)
{
    g_autoptr(PGresult) last = NULL;
    for (bool sent = link->connection && PQpipelineSync(link->connection);
         sent && await_result(link);) {
        g_autoptr(PGresult) result = PQgetResult(link->connection);
        if (!result)
            continue; /* between statements */
        if (PQresultStatus(result) == PGRES_PIPELINE_SYNC)
            return g_steal_pointer(&last);
        if (!succeeded(result)) {
            pg_link_fail(link, result, error);
            return NULL;
        }
        PQclear(last);
        last = g_steal_pointer(&result);
    }
    pg_link_fail(link, NULL, error);
    return NULL;
}
