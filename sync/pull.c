#include "sync/pull.h"

#include "base/error.h"
#include "kiosk/sight.h"
#include "model/bounds.h"
#include "model/json.h"
#include "site/horizon.h"
#include "sync/ageing.h"
#include "sync/history.h"
#include "sync/registry.h"
#include "sync/stay.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

enum { PAGE_BYTES = 2 << 20 };

/* Above the dearest order that the rules allow. */
static const int64_t largest_number = (int64_t)1 << 56;

static const Field args_fields[] = {
    FIELD(PullArgs, cursor, TEXT, .max = 300),
    FIELD(PullArgs, wait, INT, .max = PULL_MAX_WAIT_SECONDS),
};
const Shape pull_args_shape = SHAPE(PullArgs, args_fields);

static const Field page_fields[] = {
    FIELD(PullPage, cursor, TEXT, .required = true),
    FIELD(PullPage, more, BOOL, .required = true),
    FIELD(PullPage, reset, BOOL),
    FIELD(PullPage, intact, BOOL),
    FIELD(PullPage, horizon, TIME),
    FIELD(PullPage, now, TIME, .required = true),
};
static const Shape page_shape = SHAPE(PullPage, page_fields);

/* As text: HISTORY.UPTO, and within a pass also .SINCE.TABLE.VERSION.ID; then, once anything
 * can have left, ~HORIZON~RECOPIES; and last !SEAL, by which the server knows the first two for its
 * own word even when its store does not. */
typedef struct {
    int64_t since, upto;
    const Table *const *table; /* in the registry; NULL between passes */
    Place after;
    Time horizon;
    int64_t recopies;
} Cursor;

Id pull_seal(const Key *key, const char *site, Id history, int64_t version)
{
    g_autofree char *place = g_strdup_printf("%s %" PRId64, site, version);
    Key secret = secret_derive(key, "cursor", id_of_text(history, place));
    Id id;
    memcpy(id.bytes, secret.bytes, sizeof id.bytes);
    return id;
}

bool pull_shows_loss(Txn *txn, const char *cursor)
{
    g_auto(GStrv) parts = g_strsplit_set(cursor, ".~!", 3);
    const char *mark = strrchr(cursor, '!');
    Id history, given;
    int64_t version;
    if (!mark || !id_parse(mark + 1, &given) || !id_parse(parts[0], &history) ||
        !g_ascii_string_to_signed(parts[1], 10, 0, INT64_MAX, &version, NULL) ||
        history_includes(txn, history, version))
        return false;
    Id due = pull_seal(txn_key(txn), txn->site, history, version);
    return sodium_memcmp(&given, &due, sizeof due) == 0;
}

static bool read_cursor(Txn *txn, const char *text, Cursor *cursor)
{
    g_autofree char *unsealed = g_strndup(text, strcspn(text, "!"));
    g_auto(GStrv) halves = g_strsplit(unsealed, "~", 3);
    if (g_strv_length(halves) == 3) {
        cursor->horizon = g_ascii_strtoll(halves[1], NULL, 10);
        cursor->recopies = g_ascii_strtoll(halves[2], NULL, 10);
    }
    g_auto(GStrv) parts = g_strsplit(halves[0] ? halves[0] : "", ".", 7);
    guint count = g_strv_length(parts);
    Id history;
    if ((count != 2 && count != 6) || !id_parse(parts[0], &history))
        return false;
    cursor->upto = g_ascii_strtoll(parts[1], NULL, 10);
    if (count == 6) {
        cursor->since = g_ascii_strtoll(parts[2], NULL, 10);
        cursor->after.order = g_ascii_strtoll(parts[4], NULL, 10);
        for (cursor->table = registry_pulled_tables();
             *cursor->table && !g_str_equal((*cursor->table)->name, parts[3]);)
            cursor->table++;
        if (!*cursor->table || !id_parse(parts[5], &cursor->after.id))
            return false;
    }
    return history_includes(txn, history, cursor->upto);
}

static const char *write_place(const Txn *txn, const Cursor *cursor, Pool *pool)
{
    const char *level =
        pool_printf(pool, "%s.%" PRId64, id_text(txn->head.history).text, cursor->upto);
    if (!cursor->table)
        return level;
    return pool_printf(pool, "%s.%" PRId64 ".%s.%" PRId64 ".%s", level, cursor->since,
                       (*cursor->table)->name, cursor->after.order, id_text(cursor->after.id).text);
}

static const char *write_cursor(const Txn *txn, const Cursor *cursor, Pool *pool)
{
    const char *place = write_place(txn, cursor, pool);
    if (cursor->horizon)
        place =
            pool_printf(pool, "%s~%" PRId64 "~%" PRId64, place, cursor->horizon, cursor->recopies);
    return pool_printf(
        pool, "%s!%s", place,
        id_text(pull_seal(txn_key(txn), txn->site, txn->head.history, cursor->upto)).text);
}

/* False when rows that have left the terminal are wanted again. Pages that are shown together go by
 * one horizon. */
static bool move_horizon(Txn *txn, Cursor *cursor)
{
    const Site *site = site_get(txn);
    int64_t recopies = site ? site->recopies : 0;
    Time due = horizon_due(txn);
    if (cursor->horizon && (due < cursor->horizon || recopies != cursor->recopies))
        return false;
    cursor->horizon = cursor->table ? cursor->horizon : due;
    cursor->recopies = recopies;
    return true;
}

typedef struct {
    Txn *txn;
    Ageing *ageing;
    const Actor *actor;
    Cursor cursor;
    size_t room; /* in rows; 0 once the page is full */
    GString *out, *drops;
    GString *kin; /* more items for "tables", each after a comma */
} Writing;

static void separate(GString *list)
{
    if (list->len && list->str[list->len - 1] != '[')
        g_string_append_c(list, ',');
}

static void pass_row(Writing *writing, const Row *row)
{
    writing->cursor.after = (Place){row->version, row->id};
    writing->room = writing->out->len + writing->kin->len > PAGE_BYTES ? 0 : writing->room - 1;
}

static void write_or_drop(Writing *writing, const Table *table, const Row *row)
{
    if (!table->visible || table->visible(row, writing->actor)) {
        separate(writing->out);
        json_write(writing->out, table->shape, row, writing->actor->role);
    } else {
        separate(writing->drops);
        json_write_text(writing->drops, id_text(row->id).text);
    }
}

static void write_row(const Table *table, const void *row, void *context)
{
    Writing *writing = context;
    if (!writing->room)
        return;
    write_or_drop(writing, table, row);
    pass_row(writing, row);
}

static const Row *as_seen(const Writing *writing, const Table *table, const Row *row)
{
    return writing->actor->role == ROLE_KIOSK ? sight_of(writing->txn, table, row) : row;
}

static void write_kin(const Table *table, const void *row, void *context)
{
    Writing *writing = context;
    const Row *seen = as_seen(writing, table, row);
    if (!seen || (table->visible && !table->visible(seen, writing->actor)))
        return;
    g_string_append_printf(writing->kin, ",{\"name\":\"%s\",\"rows\":[", table->name);
    json_write(writing->kin, table->shape, seen, writing->actor->role);
    g_string_append(writing->kin, "],\"drops\":[]}");
}

static void write_by_age(Writing *writing, const Table *table, const Row *row)
{
    Age age =
        (writing->cursor.since ? ageing_judge : ageing_judge_alone)(writing->ageing, table, row);
    const Row *seen = age == AGE_CURRENT ? as_seen(writing, table, row) : NULL;
    if (seen)
        write_or_drop(writing, table, seen);
    else if (age == AGE_LATE || (age == AGE_GONE && writing->cursor.since))
        ageing_visit_kin(writing->ageing, table, row, write_kin, writing);
}

static void write_rows(Txn *txn, Writing *writing, const Table *table)
{
    Scan changes = {&table->changes, writing->actor->id, writing->cursor.after,
                    writing->cursor.upto, writing->room};
    if (writing->actor->role != ROLE_KIOSK && !(writing->cursor.horizon && stay_of(table))) {
        txn_scan(txn, changes, write_row, writing);
        return;
    }
    List rows = txn_list(txn, changes);
    ageing_expect(writing->ageing, table, rows);
    for (size_t i = 0; i < rows.count && writing->room; i++) {
        write_by_age(writing, table, rows.items[i]);
        pass_row(writing, rows.items[i]);
    }
}

static void write_table(Txn *txn, Writing *writing, const Table *table)
{
    size_t start = writing->out->len, room = writing->room;
    separate(writing->out);
    g_string_append_printf(writing->out, "{\"name\":\"%s\",\"rows\":[", table->name);
    g_string_truncate(writing->drops, 0);
    write_rows(txn, writing, table);
    if (writing->room == room)
        g_string_truncate(writing->out, start);
    else
        g_string_append_printf(writing->out, "],\"drops\":[%s]}", writing->drops->str);
}

static void write_passes(Txn *txn, Writing *writing)
{
    Cursor *cursor = &writing->cursor;
    while (cursor->table || cursor->upto < txn->head.row.version) {
        if (!cursor->table)
            *cursor = (Cursor){cursor->upto,
                               txn->head.row.version,
                               registry_pulled_tables(),
                               table_place_after(cursor->upto),
                               cursor->horizon,
                               cursor->recopies};
        if (role_in(writing->actor->role, (*cursor->table)->pulled_by))
            write_table(txn, writing, *cursor->table);
        if (!writing->room)
            return;
        cursor->after = table_place_after(cursor->since);
        cursor->table = cursor->table[1] ? cursor->table + 1 : NULL;
    }
}

const char *pull_write_page(Txn *txn, const char *cursor, size_t max_rows, Pool *pool, bool *idle)
{
    g_autoptr(GString) drops = g_string_new(NULL), kin = g_string_new(NULL);
    Writing writing = {.txn = txn,
                       .kin = kin,
                       .actor = &txn->actor,
                       .room = max_rows,
                       .out = g_string_new("{\"tables\":["),
                       .drops = drops};
    bool intact = cursor && read_cursor(txn, cursor, &writing.cursor);
    bool reset = !intact || !move_horizon(txn, &writing.cursor);
    if (reset) {
        writing.cursor = (Cursor){0};
        move_horizon(txn, &writing.cursor);
    }
    g_autoptr(Ageing) ageing = ageing_new(txn, writing.cursor.horizon);
    writing.ageing = ageing;
    *idle = !reset && !writing.cursor.table && writing.cursor.upto == txn->head.row.version;
    write_passes(txn, &writing);
    PullPage page = {write_cursor(txn, &writing.cursor, pool),
                     writing.cursor.table != NULL,
                     reset,
                     txn->now,
                     writing.cursor.horizon,
                     reset && intact};
    g_string_append_printf(writing.out, "%s],%s", kin->str,
                           json_text(&page_shape, &page, ROLE_OWNER, pool) + 1);
    return pool_adopt(pool, g_string_free(writing.out, FALSE));
}

static bool read_table(const Table *table, json_t *json, Pool *pool, GArray *rows, GError **error)
{
    json_t *changed = json_object_get(json, "rows"), *drops = json_object_get(json, "drops");
    for (size_t i = 0; i < json_array_size(changed); i++) {
        Row *row = json_read(table->shape, json_array_get(changed, i), JSON_LENIENT, pool, error);
        if (!row)
            return false;
        if (!bounds_hold(table->shape, row, largest_number))
            return error_set(error, ERROR_INPUT, "A row of %s has a number out of all range.",
                             table->name);
        g_array_append_vals(rows, &(Pulled){table, row, row->id}, 1);
    }
    for (size_t i = 0; i < json_array_size(drops); i++) {
        Pulled drop = {.table = table};
        const char *id = json_string_value(json_array_get(drops, i));
        if (!id || !id_parse(id, &drop.id))
            return error_set(error, ERROR_INPUT, "A drop must be a UUID.");
        g_array_append_val(rows, drop);
    }
    return true;
}

const PullPage *pull_read_page(const char *body, Pool *pool, GArray *rows, GError **error)
{
    g_autoptr(json_t) json = json_parse(body, strlen(body), error);
    const PullPage *page = json ? json_read(&page_shape, json, JSON_LENIENT, pool, error) : NULL;
    json_t *tables = json_object_get(json, "tables");
    if (page && !json_is_array(tables)) {
        error_set(error, ERROR_INPUT, "\"tables\" must be a list.");
        return NULL;
    }
    for (size_t i = 0; page && i < json_array_size(tables); i++) {
        json_t *item = json_array_get(tables, i);
        const char *name = json_string_value(json_object_get(item, "name"));
        const Table *table = name ? registry_pulled_table(name) : NULL;
        if (table && !read_table(table, item, pool, rows, error))
            return NULL;
    }
    return page;
}
