#include "db/sql.h"

static char *list_columns(const Table *table, const char *version)
{
    GString *sql = g_string_new("site, ");
    g_string_append(sql, version);
    for (size_t i = 0; i < table->shape->count; i++)
        g_string_append_printf(sql, ", %s", table->shape->fields[i].name);
    return g_string_free(sql, FALSE);
}

char *sql_columns(const Table *table)
{
    return list_columns(table, "version");
}

/* A sketch has no version, so an index need not hold that to cover it. */
static GString *start_select(const Table *table)
{
    g_autofree char *columns =
        list_columns(table, table->sketch_of ? "CAST(0 AS bigint)" : "version");
    GString *sql = g_string_new(NULL);
    g_string_printf(sql, "SELECT %s FROM %s", columns, table->name);
    return sql;
}

char *sql_get(const Table *table)
{
    return g_string_free(g_string_append(start_select(table), " WHERE site = $1 AND id = $2"),
                         FALSE);
}

char *sql_scan(const Index *index, const char *hint)
{
    GString *sql = start_select(index->table);
    g_string_append_printf(sql, "%s WHERE ", hint);
    if (!index->all_sites)
        g_string_append(sql, "site = $1 AND ");
    if (index->match)
        g_string_append_printf(sql, "%s = $2 AND ", index->match);
    if (index->where)
        g_string_append_printf(sql, "%s AND ", index->where);
    if (index->order)
        g_string_append_printf(sql, "(%1$s, id) > ($3, $4) AND %1$s <= $5 ORDER BY %1$s, id",
                               index->order);
    else
        g_string_append(sql, "id > $4 ORDER BY id");
    return g_string_free(g_string_append(sql, " LIMIT $6"), FALSE);
}

static char *update(const Table *table)
{
    GString *sql = g_string_new(NULL);
    g_string_printf(sql, "UPDATE %s SET version = $2", table->name);
    for (size_t i = 1; i < table->shape->count; i++)
        g_string_append_printf(sql, ", %s = $%zu", table->shape->fields[i].name, i + 3);
    return g_string_free(g_string_append(sql, " WHERE site = $1 AND id = $3"), FALSE);
}

char *sql_change(const Table *table, DbChange change)
{
    if (change == DB_DELETE)
        return g_strdup_printf("DELETE FROM %s WHERE site = $1 AND id = $3", table->name);
    if (change == DB_UPDATE)
        return update(table);
    GString *sql = g_string_new(NULL);
    g_autofree char *columns = sql_columns(table);
    g_string_printf(sql, "%s INTO %s (%s) VALUES ($1, $2",
                    change == DB_INSERT ? "INSERT" : "REPLACE", table->name, columns);
    for (size_t i = 0; i < table->shape->count; i++)
        g_string_append_printf(sql, ", $%zu", i + 3);
    return g_string_free(g_string_append_c(sql, ')'), FALSE);
}

char *sql_insert_many(const Table *table, size_t count)
{
    GString *sql = g_string_new(NULL);
    g_autofree char *columns = sql_columns(table);
    g_string_printf(sql, "INSERT OR FAIL INTO %s (%s) VALUES ", table->name, columns);
    for (size_t row = 0; row < count; row++) {
        g_string_append(sql, row ? ", (?, ?" : "(?, ?");
        for (size_t i = 0; i < table->shape->count; i++)
            g_string_append(sql, ", ?");
        g_string_append_c(sql, ')');
    }
    return g_string_free(sql, FALSE);
}

char *sql_clear(const Table *table)
{
    return g_strdup_printf("DELETE FROM %s WHERE site = $1", table->name);
}

char *sql_survey(const char *table)
{
    return g_strdup_printf("SELECT site, count(*), max(version) FROM %s GROUP BY site", table);
}
