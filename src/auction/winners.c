#include "auction/winners.h"

#include "site/horizon.h"
#include "site/site.h"

static const Field winner_fields[] = {FIELD(Winner, lots, INT), FIELD(Winner, total, INT)};
static const Shape winner_shape = SHAPE(Winner, winner_fields, .base = &bidder_outline_shape);

static const Field winnings_fields[] = {
    FIELD(Winnings, currency, TEXT),
    FIELD(Winnings, sold, INT),
    FIELD(Winnings, unsold, INT),
    FIELD(Winnings, total, INT),
    FIELD(Winnings, winners, LIST, .shape = &winner_shape),
};
static const Shape winnings_shape = SHAPE(Winnings, winnings_fields);

typedef struct {
    Pool *pool;
    Winnings *winnings;
    GHashTable *by_id;
    GPtrArray *winners;
} Tally;

static void count(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Tally *tally = context;
    const Lot *lot = row;
    tally->winnings->unsold += lot->outcome == LOT_UNSOLD;
    if (lot->outcome != LOT_SOLD)
        return;
    Winner *winner = g_hash_table_lookup(tally->by_id, &lot->winner);
    if (!winner) {
        winner = POOL_NEW(tally->pool, Winner, 1);
        winner->bidder = (Bidder){.row.id = lot->winner, .paddle = lot->winner_paddle, .name = ""};
        g_hash_table_insert(tally->by_id, &winner->bidder.row.id, winner);
        g_ptr_array_add(tally->winners, winner);
    }
    winner->lots++;
    winner->total = money_add(winner->total, lot->price);
    tally->winnings->sold++;
    tally->winnings->total = money_add(tally->winnings->total, lot->price);
}

static int compare_paddles(const void *a, const void *b)
{
    return table_compare(table_place(&bidders_by_paddle, *(const void *const *)a),
                         table_place(&bidders_by_paddle, *(const void *const *)b));
}

static const void *winners(Txn *txn, const void *args)
{
    Place since = {.order = ((const StatementArgs *)args)->since};
    if (!horizon_covers(txn, since.order, winners_query.route))
        return NULL;
    g_autoptr(GHashTable) by_id = g_hash_table_new(id_hash, id_equal_at);
    Tally tally = {txn_pool(txn), TXN_NEW(txn, Winnings), by_id, g_ptr_array_new()};
    txn_scan(txn, (Scan){.index = &lots_closed, .after = since}, count, &tally);
    for (guint i = 0; i < tally.winners->len; i++) {
        Winner *winner = tally.winners->pdata[i];
        const Bidder *bidder = txn_get(txn, &bidder_table, winner->bidder.row.id);
        if (bidder)
            winner->bidder = *bidder;
    }
    g_ptr_array_sort(tally.winners, compare_paddles);
    tally.winnings->currency = site_currency(txn);
    tally.winnings->winners = shape_list(tally.winners, tally.pool);
    return tally.winnings;
}

const Action winners_query = {.name = "winners",
                              .method = "GET",
                              .route = "/winners",
                              .roles = ROLES_DESK,
                              .args = &statement_since_shape,
                              .result = &winnings_shape,
                              .run = winners};
