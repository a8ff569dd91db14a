#include "sync/pull.h"

#include "kiosk/sight.h"
#include "model/json.h"
#include "sync/ageing.h"
#include "sync/cursor.h"
#include "sync/registry.h"
#include "sync/stay.h"
#include "sync/txn.h"

enum { PAGE_BYTES = 2 << 20 };

static const Field args_fields[] = {
    FIELD(PullArgs, cursor, TEXT, .max = PULL_MAX_CURSOR),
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
const Shape pull_page_shape = SHAPE(PullPage, page_fields);

typedef struct {
    Txn *txn;
    Ageing *ageing;
    const Actor *actor;
    Cursor cursor;
    size_t room; /* in rows; 0 once the page is full */
    GString *out, *drops;
    const Row *before; /* the last in the list that `out` ends with */
    GString *kin;      /* more items for "tables", each after a comma */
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
        json_write_next(writing->out, table->shape, row, writing->before, writing->actor->role);
        writing->before = shape_copy(table->shape, row, txn_pool(writing->txn));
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
    writing->before = NULL;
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
    bool intact = cursor && cursor_read(txn, cursor, &writing.cursor);
    bool reset = !intact || !cursor_move_horizon(txn, &writing.cursor);
    if (reset) {
        writing.cursor = (Cursor){0};
        cursor_move_horizon(txn, &writing.cursor);
    }
    g_autoptr(Ageing) ageing = ageing_new(txn, writing.cursor.horizon);
    writing.ageing = ageing;
    *idle = !reset && !writing.cursor.table && writing.cursor.upto == txn->head.row.version;
    write_passes(txn, &writing);
    PullPage page = {cursor_write(txn, &writing.cursor, pool),
                     writing.cursor.table != NULL,
                     reset,
                     txn->now,
                     writing.cursor.horizon,
                     reset && intact};
    g_string_append_printf(writing.out, "%s],\n%s", kin->str,
                           json_text(&pull_page_shape, &page, ROLE_OWNER, pool) + 1);
    return pool_adopt(pool, g_string_free(writing.out, FALSE));
}
