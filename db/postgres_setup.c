#include "db/postgres_setup.h"

#include "base/error.h"
#include "db/migrations.h"

#define READ_VERSION "SELECT coalesce(max(migrations), 0) FROM usher_schema"

static const char prelude[] =
    "BEGIN; SELECT pg_advisory_xact_lock(hashtext('usher schema'), 0);"
    "CREATE TABLE IF NOT EXISTS usher_schema (migrations bigint NOT NULL);" READ_VERSION;

/* usher_lock() says of each site whether it locked it, and gives the time. It waits only for the
 * first site, holding no other, so nodes cannot deadlock. A node that has sat on that lock for 3
 * seconds without talking to the database is stuck, and loses its session. One that waits for a
 * standby is left alone: ending it would show a commit that the standby lacks. */
static const char lock_function[] =
    "CREATE OR REPLACE FUNCTION usher_lock(sites text[]) RETURNS TABLE (locked smallint, now "
    "bigint)"
    " LANGUAGE plpgsql SET lock_timeout = '50ms' AS $$"
    " DECLARE first bigint := hashtextextended(sites[1], 0); got boolean[];"
    " BEGIN"
    "  IF NOT pg_try_advisory_xact_lock(first) THEN"
    "   BEGIN"
    "    PERFORM pg_advisory_xact_lock(first);"
    "   EXCEPTION WHEN lock_not_available THEN"
    "    PERFORM pg_terminate_backend(pid) FROM pg_stat_activity"
    "     WHERE datname = current_database() AND usename = session_user"
    "      AND xact_start < clock_timestamp() - interval '3 s' AND wait_event_type = 'Client'"
    "      AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted"
    "                  AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = first);"
    "   END;"
    "  END IF;"
    "  FOR i IN 1 .. cardinality(sites) LOOP"
    "   got[i] := pg_try_advisory_xact_lock(hashtextextended(sites[i], 0));"
    "  END LOOP;"
    "  now := extract(epoch FROM clock_timestamp()) * 1000;"
    "  FOR i IN 1 .. cardinality(sites) LOOP"
    "   locked := got[i]::int; RETURN NEXT;"
    "  END LOOP;"
    " END $$;";

static bool read_version(PgLink *link, const char *sql, int64_t *had, GError **error)
{
    g_autoptr(PGresult) found = pg_link_script(link, sql, error);
    *had = found ? pg_text_number(found, 0, 0) : 0;
    return found && migrations_know(*had, "the database", error);
}

bool pg_setup_verify(PgLink *link, GError **error)
{
    int64_t had;
    return read_version(link, READ_VERSION, &had, error);
}

bool pg_setup_begin(PgLink *link, DbOpening opening, GError **error)
{
    int64_t had, known = g_strv_length((char **)migrations);
    if (!read_version(link, prelude, &had, error))
        return false;
    if (opening == DB_OPEN_CREATE && had)
        return error_set(error, ERROR_INPUT,
                         "the database has a store already; a further node runs on a copy of the "
                         "first one's folder");
    if (opening != DB_OPEN_CREATE && !had)
        return error_set(error, ERROR_STORE,
                         "the database has no store; check the setting \"store\"");

    g_autoptr(GString) sql = g_string_new(lock_function);
    for (; had < known; had++)
        g_string_append_printf(sql, "%s;\nINSERT INTO usher_schema VALUES (%d);", migrations[had],
                               (int)had + 1);
    g_autoptr(PGresult) done = pg_link_script(link, sql->str, error);
    return done;
}

bool pg_setup(PgLink *link, DbOpening opening, GError **error)
{
    g_autoptr(PGresult) done =
        pg_setup_begin(link, opening, error) ? pg_link_script(link, "COMMIT", error) : NULL;
    return done;
}
