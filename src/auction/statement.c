#include "auction/statement.h"

#include "auction/bidder.h"
#include "model/prefetch.h"
#include "site/horizon.h"
#include "site/site.h"

enum { MAX_RESULTS = 200000 };

static const Field since_fields[] = {FIELD(StatementArgs, since, TIME)};
const Shape statement_since_shape = SHAPE(StatementArgs, since_fields);
static const Field args_fields[] = {FIELD(StatementArgs, id, ID, .required = true)};
static const Shape args_shape = SHAPE(StatementArgs, args_fields, .base = &statement_since_shape);

static const Field statement_fields[] = {STATEMENT_FIELDS};
static const Shape statement_shape = SHAPE(Statement, statement_fields, .base = &bidder_shape);

Time statement_since(Txn *txn, bool today_only)
{
    const Site *site = today_only ? site_get(txn) : NULL;
    return MAX(horizon_at(txn), site ? site_day_start(site, txn_now(txn), 0) : 0);
}

static List lots_since(Txn *txn, const Index *index, Id bidder, Time since)
{
    List all = txn_list(txn, (Scan){.index = index, .key = bidder}), kept = {all.items, 0};
    for (size_t i = 0; i < all.count; i++) {
        const Lot *lot = all.items[i];
        if (lot->state == LOT_OPEN || lot->closed_at >= since)
            kept.items[kept.count++] = lot;
    }
    return kept;
}

static List with_outcome(Txn *txn, List lots, LotOutcome outcome)
{
    List kept = {POOL_NEW(txn_pool(txn), const void *, lots.count), 0};
    for (size_t i = 0; i < lots.count; i++)
        if (((const Lot *)lots.items[i])->outcome == outcome)
            kept.items[kept.count++] = lots.items[i];
    return kept;
}

static Money sum(List lots)
{
    Money total = 0;
    for (size_t i = 0; i < lots.count; i++)
        total = money_add(total, ((const Lot *)lots.items[i])->price);
    return total;
}

static const void *statement(Txn *txn, const void *given)
{
    const StatementArgs *args = given;
    const Bidder *bidder = bidder_meant(txn, args->id);
    if (!bidder || !horizon_covers(txn, args->since, statement_query.route))
        return NULL;
    List led = lots_since(txn, &lots_by_leader, bidder->row.id, args->since);
    Statement *made = TXN_NEW(txn, Statement);
    *made = (Statement){.bidder = *bidder,
                        .currency = site_currency(txn),
                        .won = with_outcome(txn, led, LOT_SOLD),
                        .leading = with_outcome(txn, led, LOT_UNDECIDED),
                        .selling = lots_since(txn, &lots_by_seller, bidder->row.id, args->since)};
    made->total = sum(made->won);
    made->proceeds = sum(with_outcome(txn, made->selling, LOT_SOLD));
    return made;
}

const Action statement_query = {.name = "statement",
                                .method = "GET",
                                .route = "/bidders/{id}/statement",
                                .roles = ROLES_DESK | ROLE_SET(ROLE_BIDDER),
                                .args = &args_shape,
                                .result = &statement_shape,
                                .run = statement};

typedef struct {
    int64_t lot;
    const char *title, *outcome, *price, *currency;
    Time ends_at;
    int64_t bids, winner_paddle, seller_paddle;
    const char *winner, *winner_contact, *seller;
    Id id;
} Line;

#define LINE_FIELDS                                                                                \
    FIELD(Line, lot, INT), FIELD(Line, title, TEXT), FIELD(Line, outcome, TEXT),                   \
        FIELD(Line, price, TEXT), FIELD(Line, currency, TEXT), FIELD(Line, ends_at, TIME)

static const Field statement_line_fields[] = {LINE_FIELDS};
static const Shape statement_line_shape = SHAPE(Line, statement_line_fields);

static const Field result_fields[] = {
    LINE_FIELDS,
    FIELD(Line, bids, INT),
    FIELD(Line, winner_paddle, INT),
    FIELD(Line, winner, TEXT),
    FIELD(Line, winner_contact, TEXT),
    FIELD(Line, seller_paddle, INT),
    FIELD(Line, seller, TEXT),
    FIELD(Line, id, ID),
};
static const Shape result_shape = SHAPE(Line, result_fields);

static const Bidder *someone(Txn *txn, Id id)
{
    static const Bidder nobody = {.paddle = INT_NONE};
    const Bidder *bidder = id_is_none(id) ? NULL : txn_get(txn, &bidder_table, id);
    return bidder ? bidder : &nobody;
}

/* Only a sale has a price, so that the column adds up. */
static void add_lines(Txn *txn, GPtrArray *lines, List lots, const char *outcome)
{
    const char *currency = site_currency(txn);
    for (size_t i = 0; i < lots.count; i++) {
        const Lot *lot = lots.items[i];
        prefetch_expect(txn, &bidder_table, lot->winner);
        prefetch_expect(txn, &bidder_table, lot->seller);
    }
    for (size_t i = 0; i < lots.count; i++) {
        const Lot *lot = lots.items[i];
        const Bidder *winner = someone(txn, lot->winner), *seller = someone(txn, lot->seller);
        const char *own_outcome = lot->outcome ? lot_outcome_names[lot->outcome] : "open";
        Line line = {.lot = lot->number,
                     .title = lot->title,
                     .outcome = outcome ? outcome : own_outcome,
                     .currency = currency,
                     .ends_at = lot->ends_at,
                     .bids = lot->bid_count,
                     .winner_paddle = lot->winner_paddle,
                     .winner = winner->name,
                     .winner_contact = winner->contact,
                     .seller_paddle = seller->paddle,
                     .seller = seller->name,
                     .id = lot->row.id};
        if (lot->outcome == LOT_SOLD)
            line.price = pool_text(txn_pool(txn), money_plain(lot->price, currency).text);
        g_ptr_array_add(lines, pool_copy(txn_pool(txn), &line, sizeof line));
    }
}

static const List *finish(Txn *txn, GPtrArray *lines)
{
    List list = shape_list(lines, txn_pool(txn));
    return pool_copy(txn_pool(txn), &list, sizeof list);
}

static const void *statement_lines(Txn *txn, const void *args)
{
    const Statement *made = statement(txn, args);
    if (!made)
        return NULL;
    GPtrArray *lines = g_ptr_array_new();
    add_lines(txn, lines, made->won, "won");
    add_lines(txn, lines, made->leading, "leading");
    add_lines(txn, lines, made->selling, NULL);
    return finish(txn, lines);
}

const Action statement_csv_query = {.name = "statement.csv",
                                    .method = "GET",
                                    .route = "/bidders/{id}/statement.csv",
                                    .roles = ROLES_DESK | ROLE_SET(ROLE_BIDDER),
                                    .args = &args_shape,
                                    .result = &statement_line_shape,
                                    .is_csv = true,
                                    .run = statement_lines};

static int compare_numbers(const void *a, const void *b)
{
    const Line *first = *(const Line *const *)a, *second = *(const Line *const *)b;
    return table_compare((Place){first->lot, first->id}, (Place){second->lot, second->id});
}

static const void *results(Txn *txn, const void *args)
{
    Place since = {.order = ((const StatementArgs *)args)->since};
    if (!horizon_covers(txn, since.order, results_csv_query.route))
        return NULL;
    List closed =
        txn_list(txn, (Scan){.index = &lots_closed, .after = since, .limit = MAX_RESULTS + 1});
    List open = txn_list(txn, (Scan){.index = &lots_open, .limit = MAX_RESULTS + 1});
    if (closed.count + open.count > MAX_RESULTS)
        return txn_refuse(txn, &reason_too_large,
                          "An export has up to %d lots. Give a later \"since\", or page through "
                          "/auctions.",
                          MAX_RESULTS);
    GPtrArray *lines = g_ptr_array_new();
    add_lines(txn, lines, closed, NULL);
    add_lines(txn, lines, open, NULL);
    g_ptr_array_sort(lines, compare_numbers);
    return finish(txn, lines);
}

const Action results_csv_query = {.name = "results.csv",
                                  .method = "GET",
                                  .route = "/results.csv",
                                  .roles = ROLES_DESK,
                                  .args = &statement_since_shape,
                                  .result = &result_shape,
                                  .is_csv = true,
                                  .run = results};
