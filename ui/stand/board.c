#include "ui/stand/board.h"

#include "site/site.h"
#include "sync/replica.h"
#include "ui/stand/roll.h"
#include "waitlist/night.h"
#include "waitlist/seating.h"
#include "waitlist/stand.h"

#include <stdlib.h>

static const Time lifetime = SECONDS(10);

static void *find(List rows, Id id)
{
    for (size_t i = 0; i < rows.count; i++)
        if (id_equal(((const Row *)rows.items[i])->id, id))
            return (void *)rows.items[i];
    return NULL;
}

const BoardParty *board_party(const Board *board, Id id)
{
    return find(board->queue, id);
}

const BoardTable *board_table(const Board *board, Id id)
{
    return find(board->tables, id);
}

static void copy_queue(Board *board, Txn *txn)
{
    List standings = standing_of_queue(txn);
    BoardParty *parties = POOL_NEW(board->pool, BoardParty, standings.count);
    board->queue = (List){POOL_NEW(board->pool, const void *, standings.count), standings.count};
    for (size_t i = 0; i < standings.count; i++) {
        parties[i].standing =
            *(Standing *)shape_copy(&standing_shape, standings.items[i], board->pool);
        board->queue.items[i] = &parties[i];
        board->guests += parties[i].standing.party.size;
    }
}

/* The timer of a waiting party whose table has gone runs out with no effect. */
static void note_timers(Board *board, Txn *txn)
{
    Time overdue = 0;
    for (size_t i = 0; i < board->queue.count; i++) {
        BoardParty *queued = (BoardParty *)board->queue.items[i];
        Party *party = &queued->standing.party;
        if (party->state == PARTY_WAITING && !queued->offer)
            party->due_at = 0;
        if (party->due_at <= txn_now(txn))
            overdue = MAX(overdue, party->due_at);
    }
    const Terminal *missing = overdue ? stand_missing(txn, overdue) : NULL;
    board->missing_stand = missing ? shape_copy(terminal_table.shape, missing, board->pool) : NULL;
}

static int by_place(const void *a, const void *b)
{
    const DiningTable *one = *(const void *const *)a, *other = *(const void *const *)b;
    return (int)(one->y != other->y ? one->y - other->y : one->x - other->x);
}

static void copy_tables(Board *board, Txn *txn, List live)
{
    g_autoptr(GHashTable) parties = g_hash_table_new(id_hash, id_equal_at);
    for (size_t i = 0; i < live.count; i++)
        g_hash_table_add(parties, (void *)live.items[i]);
    const Floor *floor = floor_get(txn);
    guint count = floor->tables->len;
    BoardTable *tables = POOL_NEW(board->pool, BoardTable, count);
    board->tables = (List){POOL_NEW(board->pool, const void *, count), count};
    for (guint i = 0; i < count; i++) {
        const DiningTable *table = FLOOR_TABLE(floor, i);
        const Party *party = g_hash_table_lookup(parties, &table->party);
        tables[i].table = *(DiningTable *)shape_copy(&dining_shape, table, board->pool);
        tables[i].party = party ? shape_copy(&party_shape, party, board->pool) : NULL;
        board->tables.items[i] = &tables[i];
        board->free_tables += table->state == DINING_FREE && !party;
    }
    if (count)
        qsort(board->tables.items, count, sizeof(void *), by_place);
}

static void note_offers(Board *board, Txn *txn)
{
    List offers = seating_offers(txn);
    for (size_t i = 0; i < offers.count; i++) {
        const Offer *offer = offers.items[i];
        BoardParty *party = find(board->queue, offer->party->row.id);
        for (size_t j = 0; j < offer->tables.count; j++) {
            BoardTable *table = find(board->tables, ((const Row *)offer->tables.items[j])->id);
            if (table)
                table->suggested = party;
        }
        if (party && offer->ready)
            party->offer = pool_text(board->pool, floor_names(txn, offer->tables));
    }
}

static void add_wish(GPtrArray *wishes, const char *wish, Pool *pool)
{
    for (guint i = 0; i < wishes->len; i++)
        if (g_ascii_strcasecmp(wishes->pdata[i], wish) == 0)
            return;
    g_ptr_array_add(wishes, pool_text(pool, wish));
}

/* A section is named where it first shows, and again where a row returns to it. */
static void mark_sections(Board *board)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const DiningTable *above = NULL; /* the first of the last row */
    for (size_t i = 0; i < board->tables.count; i++) {
        BoardTable *spot = (BoardTable *)board->tables.items[i];
        const DiningTable *table = &spot->table;
        bool starts_row = !above || above->y != table->y;
        spot->opens_section = table->section && g_hash_table_add(seen, (void *)table->section);
        spot->opens_section |=
            starts_row && above && g_strcmp0(above->section, table->section) != 0;
        above = starts_row ? table : above;
    }
}

static void gather_wishes(Board *board)
{
    GPtrArray *wishes = g_ptr_array_new();
    for (size_t i = 0; i < board->tables.count; i++) {
        const DiningTable *table = board->tables.items[i];
        if (table->section)
            add_wish(wishes, table->section, board->pool);
    }
    for (size_t i = 0; i < board->tables.count; i++) {
        const DiningTable *table = board->tables.items[i];
        g_auto(GStrv) features = g_strsplit(table->features ? table->features : "", ",", -1);
        for (char **feature = features; *feature; feature++)
            if (*g_strstrip(*feature))
                add_wish(wishes, *feature, board->pool);
    }
    board->wishes = shape_list(wishes, board->pool);
}

void board_update(Board *board, Txn *txn)
{
    if (board->pool && board->version == replica_version(txn) &&
        ABS(txn_now(txn) - board->made_at) < lifetime)
        return;
    board_clear(board);
    *board = (Board){.pool = pool_new(), .version = replica_version(txn), .made_at = txn_now(txn)};
    if (!site_get(txn))
        return;
    const WaitlistSettings *settings = settings_get(txn);
    board->paging = settings->paging;
    board->pad_minutes = settings->pad_minutes;
    board->self_service_paused = settings->self_service == SELF_SERVICE_PAUSED;
    board->has_leftovers = night_has_leftovers(txn);
    List live = roll_parties(txn);
    floor_take_parties(txn, live);
    copy_queue(board, txn);
    copy_tables(board, txn, live);
    note_offers(board, txn);
    note_timers(board, txn);
    mark_sections(board);
    gather_wishes(board);
}

void board_clear(Board *board)
{
    g_clear_pointer(&board->pool, pool_free);
}
