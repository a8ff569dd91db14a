#include "tests/sim/ledger.h"

#include "tests/sim/sim.h"

static sqlite3 *book;
static GHashTable *statements;

static void expect(bool done)
{
    if (!done)
        g_error("the ledger fails: %s", sqlite3_errmsg(book));
}

static void execute(const char *sql)
{
    expect(sqlite3_exec(book, sql, NULL, NULL, NULL) == SQLITE_OK);
}

static sqlite3_stmt *prepared(const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(statements, sql);
    if (!statement) {
        expect(sqlite3_prepare_v2(book, sql, -1, &statement, NULL) == SQLITE_OK);
        g_hash_table_insert(statements, g_strdup(sql), statement);
    }
    return statement;
}

static bool next_row(sqlite3_stmt *statement)
{
    int result = sqlite3_step(statement);
    expect(result == SQLITE_ROW || result == SQLITE_DONE);
    return result == SQLITE_ROW;
}

static void bind_id(sqlite3_stmt *statement, int place, const Id *id)
{
    sqlite3_bind_blob(statement, place, id, sizeof *id, SQLITE_TRANSIENT);
}

static Id id_of(sqlite3_value *value)
{
    const Id *id = sqlite3_value_blob(value);
    return sqlite3_value_bytes(value) == sizeof *id ? *id : ID_NONE;
}

static void sql_id(sqlite3_context *call, int count G_GNUC_UNUSED, sqlite3_value **values)
{
    const char *text = (const char *)sqlite3_value_text(values[0]);
    Id id;
    if (text && id_parse(text, &id))
        sqlite3_result_blob(call, &id, sizeof id, SQLITE_TRANSIENT);
}

static void sql_inbox_item(sqlite3_context *call, int count G_GNUC_UNUSED, sqlite3_value **values)
{
    Id id = id_derive(id_of(values[0]), id_of(values[1]), UINT32_MAX);
    sqlite3_result_blob(call, &id, sizeof id, SQLITE_TRANSIENT);
}

static void sql_now(sqlite3_context *call, int count G_GNUC_UNUSED,
                    sqlite3_value **values G_GNUC_UNUSED)
{
    sqlite3_result_int64(call, rig.now);
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static void attach(const char *server_path)
{
    g_autofree char *path = g_uri_escape_string(server_path, "/", FALSE);
    execute(pool_printf(rig.pool, "ATTACH 'file:%s?mode=ro' AS server", path));
}

void ledger_follow(const char *server_path)
{
    g_hash_table_remove_all(statements);
    execute("DETACH server");
    attach(server_path);
}

bool ledger_is_read_by(const char *sql)
{
    return g_regex_match_simple("\\b(asked|told|decided|states|arrivals|IN "
                                "delivered|slips|handed|kiosk_orders|posted)\\b",
                                sql, 0, 0);
}

void ledger_open(const char *server_path)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    expect(sqlite3_open_v2(":memory:", &book, flags, NULL) == SQLITE_OK);
    statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize);
    int pure = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    sqlite3_create_function(book, "id", 1, pure, NULL, sql_id, NULL, NULL);
    sqlite3_create_function(book, "inbox_item", 2, pure, NULL, sql_inbox_item, NULL, NULL);
    sqlite3_create_function(book, "now", 0, SQLITE_UTF8, NULL, sql_now, NULL, NULL);
    attach(server_path);
    execute("PRAGMA temp_store = MEMORY;"
            "CREATE TABLE asked (work PRIMARY KEY, step, name, terminal, args, online, reported,"
            "                    forfeit DEFAULT 0);"
            "CREATE TABLE told (work, kind, status, body);"
            "CREATE INDEX told_of_work ON told (work);"
            "CREATE TABLE decided (work PRIMARY KEY, name, terminal, accepted, status, body)");
}

void ledger_close(void)
{
    g_hash_table_unref(statements);
    sqlite3_close(book);
}

void ledger_ask(Id work, const RigTill *till, const MutationType *type, const char *args)
{
    sim_trace("  asked %s: %s %s", id_text(work).text, type->action.name, args);
    sqlite3_stmt *insert =
        prepared("INSERT INTO asked VALUES (?, ?, ?, ?, replace(?, '''', '\"'), ?, ?, 0)");
    bind_id(insert, 1, &work);
    sqlite3_bind_int(insert, 2, sim.step);
    sqlite3_bind_text(insert, 3, type->action.name, -1, SQLITE_STATIC);
    bind_id(insert, 4, till ? &till->replica.actor.id : NULL);
    sqlite3_bind_text(insert, 5, args, -1, SQLITE_TRANSIENT);
    sqlite3_bind_int(insert, 6, type->offline == CLASS_ONLINE);
    sqlite3_bind_int(insert, 7, !type->unreported);
    next_row(insert);
    sqlite3_reset(insert);
}

void ledger_tell(Answer answer)
{
    static const char *const kinds[] = {[ANSWER_FINAL] = "final",
                                        [ANSWER_QUEUED] = "queued",
                                        [ANSWER_AWAITED] = "awaited",
                                        [ANSWER_UNKNOWN] = "unknown"};
    sim_trace("  told %s: %s %s", id_text(answer.mutation).text, kinds[answer.kind],
              answer.verdict.body ? answer.verdict.body : "");
    sqlite3_stmt *insert = prepared("INSERT INTO told VALUES (?, ?, ?, ?)");
    bind_id(insert, 1, &answer.mutation);
    sqlite3_bind_text(insert, 2, kinds[answer.kind], -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 3, answer.verdict.status);
    sqlite3_bind_text(insert, 4, answer.verdict.body, -1, SQLITE_TRANSIENT);
    next_row(insert);
    sqlite3_reset(insert);
}

void ledger_abandon(const RigTill *till)
{
    ledger_row("INSERT INTO told (work, kind) SELECT work, 'unknown' FROM asked"
               " WHERE terminal = id('%s') AND NOT EXISTS (SELECT 1 FROM told"
               "     WHERE told.work = asked.work AND kind != 'awaited')",
               till->id);
}

void ledger_forfeit(const RigTill *till, int step)
{
    ledger_row("UPDATE asked SET forfeit = 1 WHERE terminal = id('%s') AND step > %d", till->id,
               step);
}

void ledger_close_books(void)
{
    execute("INSERT INTO decided SELECT iif(pushed, mutation, id), name, iif(pushed, actor, NULL),"
            "    status < 300, status, body FROM receipts");
}

Id ledger_digest(void)
{
    return id_of_text(ID_NONE, ledger_row("SELECT group_concat(hex(work) || ifnull(body, '')) FROM"
                                          " (SELECT work, body FROM told UNION ALL"
                                          "  SELECT work, body FROM decided)"));
}

static const char *row_text(sqlite3_stmt *statement)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        bool is_id = sqlite3_column_type(statement, i) == SQLITE_BLOB;
        IdText id = id_text(is_id ? id_of(sqlite3_column_value(statement, i)) : ID_NONE);
        const char *value = is_id ? id.text : (const char *)sqlite3_column_text(statement, i);
        g_string_append_printf(text, "%s%s", i ? ", " : "", value ? value : "null");
    }
    return pool_adopt(rig.pool, g_string_free(text, FALSE));
}

const char *ledger_row(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *sql = g_strdup_vprintf(format, values);
    va_end(values);
    sqlite3_stmt *query = prepared(sql);
    const char *row = next_row(query) ? row_text(query) : NULL;
    sqlite3_reset(query);
    return row;
}

const char *ledger_draw(const char *sql)
{
    sqlite3_stmt *query = prepared(sql);
    const char *drawn = NULL;
    for (int seen = 1; next_row(query); seen++)
        if (sim_roll(seen) == 0)
            drawn = row_text(query);
    sqlite3_reset(query);
    return drawn;
}

int64_t ledger_number(const char *sql)
{
    return g_ascii_strtoll(ledger_row("%s", sql), NULL, 10);
}
