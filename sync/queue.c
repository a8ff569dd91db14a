#include "sync/queue.h"

#include "model/json.h"
#include "recovery/policy.h"
#include "site/terminal.h"
#include "sync/registry.h"
#include "sync/replica.h"

#include <string.h>

enum { POSITION_BITS = 24, BATCH_MUTATIONS = PUSH_MAX_MUTATIONS / 2, BATCH_BYTES = 256 << 10 };

/* Stands for the status of a refusal that was recorded all the same, such as a losing maximum. */
enum { STATUS_RECORDED = 1 };

static const Time kept_for = DAYS(7);

/* By then a client that is alive has given up by itself. */
static const Time orphaned_after = SECONDS(5);

static const Field entry_fields[] = {
    ROW_ID,
    FIELD(Entry, position, INT),
    FIELD(Entry, name, TEXT),
    FIELD(Entry, args, JSON),
    FIELD(Entry, made_at, TIME),
    FIELD(Entry, at, TIME),
    FIELD(Entry, sender, ID),
    FIELD(Entry, answered, BOOL),
    FIELD(Entry, included, BOOL),
    FIELD(Entry, status, INT),
    FIELD(Entry, personal, BOOL),
    FIELD(Entry, staff, ID),
    FIELD(Entry, approver, ID),
};
static const Shape entry_shape = SHAPE(Entry, entry_fields);
const Table queue_table = {.name = "queue", .shape = &entry_shape};

static const Index open_entries = {.table = &queue_table,
                                   .name = "queue_open",
                                   .where = "answered + included < 2",
                                   .order = "position"};
static const Index unanswered = {.table = &queue_table,
                                 .name = "queue_unanswered",
                                 .where = "answered = 0",
                                 .order = "position"};
static const Index done = {
    .table = &queue_table, .name = "queue_done", .where = "answered + included = 2", .order = "at"};

static const Index personal = {
    .table = &queue_table, .name = "queue_personal", .where = "personal = 1", .order = "made_at"};

static const Index by_id = {.table = &queue_table};

const Index *const queue_indexes[] = {&open_entries, &unanswered, &done, &by_id, NULL};

static const Field line_fields[] = {
    ROW_ID,
    FIELD(Entry, name, TEXT),
    FIELD(Entry, made_at, TIME),
    FIELD(Entry, staff, ID),
    FIELD(Entry, answered, BOOL),
    FIELD(Entry, args, JSON),
};
static const Shape line_shape = SHAPE(Entry, line_fields);

const char *queue_lines(List entries, Pool *pool)
{
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < entries.count; i++) {
        json_write(lines, &line_shape, entries.items[i], ROLE_OWNER);
        g_string_append_c(lines, '\n');
    }
    return pool_adopt(pool, g_string_free(lines, FALSE));
}

/* Rises with the replica's version, and within a batch with each row that it has touched. */
static int64_t next_position(const Txn *txn)
{
    return ((txn->head.row.version + 1) << POSITION_BITS) + g_hash_table_size(txn->cache);
}

const Entry *queue_add(Txn *txn, Entry draft)
{
    Entry *entry = txn_edit(txn, &queue_table, &draft);
    entry->position = next_position(txn);
    entry->at = txn->now;
    entry->status = INT_NONE;
    entry->staff = txn->actor.staff;
    entry->approver = txn->actor.approver;
    return txn_put(txn, &queue_table, entry);
}

void queue_add_early(Txn *txn, Entry draft, uint32_t place)
{
    Entry *entry = txn_edit(txn, &queue_table, queue_add(txn, draft));
    entry->position = 2 + (int64_t)place; /* a scan of all before 1 would have no bound */
    txn_put(txn, &queue_table, entry);
}

List queue_open_entries(Txn *txn)
{
    return txn_list(txn, (Scan){.index = &open_entries});
}

static void count_row(const Table *table G_GNUC_UNUSED, const void *row, void *count)
{
    *(size_t *)count += !g_str_equal(((const Entry *)row)->name, terminal_check_in.action.name);
}

size_t queue_length(Txn *txn)
{
    size_t count = 0;
    txn_scan(txn, (Scan){.index = &open_entries}, count_row, &count);
    return count;
}

bool queue_is_empty(Txn *txn)
{
    return txn_list(txn, (Scan){.index = &open_entries, .limit = 1}).count == 0;
}

bool queue_has_backlog(Txn *txn)
{
    return txn_list(txn, (Scan){.index = &unanswered, .limit = BATCH_MUTATIONS + 1}).count >
           BATCH_MUTATIONS;
}

int64_t queue_first_unanswered(Txn *txn)
{
    List first = txn_list(txn, (Scan){.index = &unanswered, .limit = 1});
    return first.count ? ((const Entry *)first.items[0])->position
                       : (txn->head.row.version + 1) << POSITION_BITS;
}

bool queue_was_accepted(const Entry *entry)
{
    return verdict_is_accepted((Verdict){.status = entry->status});
}

static bool took_effect(const Entry *entry)
{
    return queue_was_accepted(entry) || entry->status == STATUS_RECORDED;
}

List queue_next_push(Txn *txn, Id client, int64_t after, Pool *pool)
{
    List entries = txn_list(
        txn,
        (Scan){.index = &unanswered, .after = table_place_after(after), .limit = BATCH_MUTATIONS});
    GPtrArray *batch = g_ptr_array_new();
    for (size_t i = 0, bytes = 0; i < entries.count && bytes < BATCH_BYTES; i++) {
        const Entry *entry = entries.items[i];
        const MutationType *type = registry_mutation(entry->name);
        bool in_doubt = type && type->offline == CLASS_ONLINE && !id_equal(entry->sender, client);
        if (in_doubt && !id_is_none(entry->sender) && ABS(txn->now - entry->at) < orphaned_after)
            continue;
        Pushed pushed = {entry->row.id,
                         pool_text(pool, entry->name),
                         in_doubt,
                         pool_text(pool, entry->args),
                         queue_was_accepted(entry),
                         entry->made_at,
                         entry->staff,
                         entry->approver,
                         .brief = !in_doubt && id_is_none(entry->sender),
                         .position = entry->position};
        g_ptr_array_add(batch, pool_copy(pool, &pushed, sizeof pushed));
        bytes += strlen(entry->args);
    }
    return shape_list(batch, pool);
}

static Entry *edit(Txn *txn, Id id)
{
    const Entry *entry = txn_get(txn, &queue_table, id);
    return entry ? txn_edit(txn, &queue_table, entry) : NULL;
}

bool queue_mark_included(Txn *txn, Id id)
{
    Entry *entry = edit(txn, id);
    if (!entry)
        return false;
    entry->included = true;
    return txn_put(txn, &queue_table, entry);
}

void queue_mark_answered(Txn *txn, const PushVerdict *verdict, Time heard_at)
{
    Entry *entry = edit(txn, verdict->id);
    if (!entry)
        return;
    entry->answered = true;
    Verdict given = {verdict->status, verdict->body};
    bool recorded = !verdict_is_accepted(given) && txn_was_recorded(given, txn_pool(txn));
    entry->status = recorded ? STATUS_RECORDED : verdict->status;
    /* By the server's clock, or a wrong one here would have it forgotten early. */
    entry->at = MAX(replica_state(txn)->synced_at, heard_at);
    txn_put(txn, &queue_table, entry);
}

void queue_give_up(Txn *txn, Id client)
{
    List entries = txn_list(txn, (Scan){.index = &unanswered});
    for (size_t i = 0; i < entries.count; i++) {
        if (!id_equal(((const Entry *)entries.items[i])->sender, client))
            continue;
        Entry *entry = txn_edit(txn, &queue_table, entries.items[i]);
        entry->sender = ID_NONE;
        txn_put(txn, &queue_table, entry);
    }
}

void queue_reopen(Txn *txn)
{
    List lists[] = {queue_open_entries(txn), txn_list(txn, (Scan){.index = &done})};
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        for (size_t i = 0; i < lists[list].count; i++) {
            Entry *entry = txn_edit(txn, &queue_table, lists[list].items[i]);
            const MutationType *type = registry_mutation(entry->name);
            bool is_in_rows =
                entry->included && txn->actor.role != ROLE_KIOSK && type && policy_is_in_rows(type);
            entry->included = is_in_rows || (entry->answered && !took_effect(entry));
            entry->answered |= is_in_rows;
            txn_put(txn, &queue_table, entry);
        }
}

void queue_resend_lost(Txn *txn, int64_t position)
{
    List entries = txn_list(txn, (Scan){.index = &open_entries, .until = position - 1});
    for (size_t i = 0; i < entries.count; i++) {
        Entry *entry = txn_edit(txn, &queue_table, entries.items[i]);
        if (!entry->answered)
            continue;
        /* An online mutation would be decided afresh, so it is only asked after. */
        entry->sender = ID_NONE;
        entry->included = entry->answered = !took_effect(entry);
        txn_put(txn, &queue_table, entry);
    }
}

void queue_backdate(Txn *txn, Time now)
{
    List entries = queue_open_entries(txn);
    for (size_t i = 0; i < entries.count; i++) {
        if (((const Entry *)entries.items[i])->made_at <= now)
            continue;
        Entry *entry = txn_edit(txn, &queue_table, entries.items[i]);
        entry->made_at = now;
        txn_put(txn, &queue_table, entry);
    }
}

void queue_forget_old(Txn *txn, Time now)
{
    List old = txn_list(txn, (Scan){.index = &done, .until = now - kept_for, .limit = 1000});
    for (size_t i = 0; i < old.count; i++)
        txn_erase(txn, &queue_table, ((const Row *)old.items[i])->id);
}

void queue_forget_personal(Txn *txn, Time before)
{
    List old = txn_list(txn, (Scan){.index = &personal, .until = before});
    for (size_t i = 0; i < old.count; i++) {
        Entry *entry = txn_edit(txn, &queue_table, old.items[i]);
        const MutationType *type = registry_mutation(entry->name);
        const void *args =
            type ? json_read_text(type->action.args, entry->args, JSON_LENIENT, txn_pool(txn), NULL)
                 : NULL;
        if (!args)
            continue;
        entry->args = json_text(type->action.args, args, ROLE_ARCHIVE, txn_pool(txn));
        entry->personal = false;
        txn_put(txn, &queue_table, entry);
    }
}
