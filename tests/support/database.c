#include "tests/support/database.h"

#include "tests/support/cluster.h"

#include <string.h>

const char *database_shared_cluster(void)
{
    return g_getenv(DATABASE_SHARED_VARIABLE);
}

bool database_is_uri(const char *place)
{
    return g_str_has_prefix(place, "postgresql://");
}

PGconn *database_connect(const char *uri)
{
    PGconn *connection = PQconnectdb(uri);
    if (PQstatus(connection) != CONNECTION_OK)
        g_error("%s", PQerrorMessage(connection));
    return connection;
}

int64_t database_ask(PGconn *connection, const char *sql)
{
    PGresult *result = PQexec(connection, sql);
    if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK)
        g_error("%s: %s", sql, PQerrorMessage(connection));
    int64_t number = PQntuples(result) ? g_ascii_strtoll(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    PQclear(result);
    return number;
}

int64_t database_number(const char *uri, const char *sql)
{
    g_autoptr(PGconn) connection = database_connect(uri);
    return database_ask(connection, sql);
}

void database_execute(const char *uri, const char *sql)
{
    database_number(uri, sql);
}

static char *uri_beside(const char *uri, const char *role, const char *name)
{
    const char *after_role = strchr(strchr(uri, '/'), ':');
    return g_strdup_printf("postgresql://%s%.*s/%s%s", role, (int)(strrchr(uri, '/') - after_role),
                           after_role, name, strchr(uri, '?'));
}

static void administer(const char *uri, const char *sql)
{
    g_autofree char *as_admin = uri_beside(uri, "admin", "postgres");
    database_execute(as_admin, sql);
}

char *database_create(const char *uri)
{
    g_autofree char *name = g_strdup_printf("usher_%08x%08x", g_random_int(), g_random_int());
    g_autofree char *sql = g_strconcat("CREATE DATABASE ", name, " OWNER usher", NULL);
    administer(uri, sql);
    return uri_beside(uri, "usher", name);
}

void database_drop(const char *uri)
{
    const char *name = strrchr(uri, '/') + 1;
    g_autofree char *sql =
        g_strdup_printf("DROP DATABASE %.*s (FORCE)", (int)strcspn(name, "?"), name);
    administer(uri, sql);
}

char *database_dump(const char *uri)
{
    return CLUSTER_TOOL("pg_dump", "--inserts", uri);
}

char *database_copy(const char *uri)
{
    g_autofree char *dump = database_dump(uri);
    g_autoptr(GRegex) psql_only = g_regex_new("^\\\\(un)?restrict .*$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *sql = g_regex_replace_literal(psql_only, dump, -1, 0, "", 0, NULL);
    char *copy = database_create(uri);
    database_execute(copy, sql);
    return copy;
}
