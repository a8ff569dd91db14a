#include "tickets/find.h"
#include "tickets/old_code.h"

#include "base/text.h"
#include "model/prefetch.h"
#include "tickets/hall.h"
#include "tickets/order.h"
#include "tickets/payback.h"
#include "tickets/words.h"

/* What bounds the time of a search. */
enum { MOST_ROWS_A_WORD = 10000, MOST_WORDS = 4, MOST_ORDERS_READ = 1000, MOST_SEATS = 8 };

/* A show that is over ranks behind those to come. */
static const Time current_for = HOURS(4), far_ahead = DAYS(36500);

typedef struct {
    Txn *txn;
    const FindArgs *args;
    GPtrArray *found;
    bool more;
} Search;

typedef struct {
    Id order, show;
    Time distance;
} Candidate;

static void add(Search *search, const Order *order)
{
    Txn *txn = search->txn;
    const Show *show = order ? txn_get(txn, &show_table, order->show) : NULL;
    for (guint i = 0; show && i < search->found->len; i++)
        if (id_equal(((const Row *)search->found->pdata[i])->id, order->row.id))
            return;
    search->more |= show && search->found->len == search->args->limit;
    if (!show || search->found->len == search->args->limit)
        return;
    Found *found = TXN_NEW(txn, Found);
    *found =
        (Found){order_as_now(txn, order), show->title, show->starts_at, payback_owed(txn, order)};
    g_ptr_array_add(search->found, found);
}

static void add_owner(Search *search, const Ticket *ticket)
{
    if (ticket)
        add(search, txn_get(search->txn, &order_table, ticket->order_id));
}

/* With a seat, the holds on it; with -1, the reservations. */
static void add_holds(Search *search, int32_t seat)
{
    List held = txn_list(search->txn, (Scan){.index = &orders_held_of_show,
                                             .key = search->args->show,
                                             .after = table_place_after(txn_now(search->txn))});
    for (size_t i = 0; i < held.count; i++) {
        const Order *order = held.items[i];
        bool wanted = seat < 0 && order->name;
        for (size_t at = 0; at < order->seats.count; at++)
            wanted |= order->seats.at[at] == seat;
        if (wanted)
            add(search, order);
    }
}

static void list_show(Search *search)
{
    add_holds(search, -1);
    List sold = txn_list(search->txn, (Scan){.index = &orders_sold_of_show,
                                             .key = search->args->show,
                                             .limit = (size_t)search->args->limit + 1});
    for (size_t i = 0; i < sold.count; i++)
        add(search, sold.items[i]);
}

static void by_seat(Search *search)
{
    Txn *txn = search->txn;
    const Show *show = txn_get(txn, &show_table, search->args->show);
    const Plan *plan = show && !id_is_none(show->hall) ? hall_plan(txn, show->hall) : NULL;
    for (int32_t seat = -1, tried = 0; plan && tried < MOST_SEATS; tried++) {
        int32_t next = plan_find(plan, search->args->q, seat);
        if (next <= seat)
            return;
        seat = next;
        List from_there = txn_list(txn, (Scan){.index = &tickets_seated_of_show,
                                               .key = show->row.id,
                                               .after.order = seat,
                                               .limit = 1});
        const Ticket *ticket = from_there.count ? from_there.items[0] : NULL;
        if (ticket && ticket->seat == seat)
            add_owner(search, ticket);
        else
            add_holds(search, seat);
    }
}

static void gather(const Table *table G_GNUC_UNUSED, const void *row, void *candidates)
{
    const Word *word = row;
    g_array_append_vals(candidates, &(Candidate){word->order_id, word->show, 0}, 1);
}

/* Says whether that was all of them. */
static bool scan_words(Txn *txn, Scan scan, GArray *candidates)
{
    guint before = candidates->len;
    scan.limit = MOST_ROWS_A_WORD;
    txn_scan(txn, scan, gather, candidates);
    return candidates->len - before < MOST_ROWS_A_WORD;
}

static void keep_common(GArray *candidates, GArray *others)
{
    g_autoptr(GHashTable) orders = g_hash_table_new(id_hash, id_equal_at);
    for (guint i = 0; i < others->len; i++)
        g_hash_table_add(orders, &g_array_index(others, Candidate, i).order);
    for (guint i = candidates->len; i > 0; i--)
        if (!g_hash_table_contains(orders, &g_array_index(candidates, Candidate, i - 1).order))
            g_array_remove_index_fast(candidates, i - 1);
}

/* The orders that may have all the words. If each starts too many to read, it makes do with the
 * first of those and the orders that have the first word whole. */
static GArray *candidates_for(Search *search, GStrv typed)
{
    GArray *common = NULL, *some = NULL;
    for (size_t i = 0; typed[i] && i < MOST_WORDS; i++) {
        g_autoptr(GArray) these = g_array_new(FALSE, FALSE, sizeof(Candidate));
        bool is_all = scan_words(search->txn, words_starting(typed[i]), these);
        GArray **slot = is_all ? &common : &some;
        if (!*slot)
            *slot = g_steal_pointer(&these);
        else if (is_all)
            keep_common(common, these);
    }
    if (common) {
        g_clear_pointer(&some, g_array_unref);
        return common;
    }
    search->more = true;
    g_array_set_size(some, MOST_ORDERS_READ / 4);
    scan_words(search->txn, words_exactly(typed[0]), some);
    return some;
}

static Time distance_of(const Search *search, Id id)
{
    const Show *show = txn_get(search->txn, &show_table, id);
    if (!show || id_equal(id, search->args->show))
        return 0;
    Time ahead = show->starts_at + current_for - txn_now(search->txn);
    return ahead > 0 ? ahead : far_ahead - ahead;
}

static int nearest_first(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    return table_compare((Place){first->distance, first->order},
                         (Place){second->distance, second->order});
}

static void by_words(Search *search, GStrv typed)
{
    if (!typed[0])
        return;
    g_autoptr(GArray) candidates = candidates_for(search, typed);
    for (guint i = 0; i < candidates->len; i++)
        prefetch_expect(search->txn, &show_table, g_array_index(candidates, Candidate, i).show);
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        candidate->distance = distance_of(search, candidate->show);
    }
    g_array_sort(candidates, nearest_first);
    for (guint i = 0; i < MIN(candidates->len, search->args->limit); i++)
        prefetch_expect(search->txn, &order_table, g_array_index(candidates, Candidate, i).order);
    for (guint i = 0; i < candidates->len; i++) {
        if (i == MOST_ORDERS_READ || search->found->len == search->args->limit) {
            search->more = true;
            return;
        }
        const Order *order =
            txn_get(search->txn, &order_table, g_array_index(candidates, Candidate, i).order);
        if (order && order->state != ORDER_RELEASED && words_match(order, typed))
            add(search, order);
    }
}

static void by_text(Search *search, const char *text)
{
    Id id;
    g_autofree char *bare = g_strstrip(g_strdup(text));
    if (id_parse(bare, &id)) {
        add(search, txn_get(search->txn, &order_table, id));
        add_owner(search, txn_get(search->txn, &ticket_table, id));
        return;
    }
    const OldCode *old = old_code_find(search->txn, text);
    add_owner(search, old ? txn_get(search->txn, &ticket_table, old->ticket)
                          : ticket_find(search->txn, text));
    by_seat(search);
    if (words_is_phone(text)) {
        g_autofree char *end = words_phone_end(text);
        by_words(search, (char *[]){end, NULL});
    }
    g_auto(GStrv) typed = words_typed(text);
    by_words(search, typed);
}

const Findings *find_orders(Txn *txn, const FindArgs *args)
{
    Search search = {txn, args, g_ptr_array_new(), false};
    if (text_or_null(args->q))
        by_text(&search, args->q);
    else if (!id_is_none(args->show))
        list_show(&search);
    Findings *findings = TXN_NEW(txn, Findings);
    *findings = (Findings){shape_list(search.found, txn_pool(txn)), search.more};
    return findings;
}

static const void *find(Txn *txn, const void *given)
{
    const FindArgs *args = given;
    if (id_is_none(args->show) && !text_or_null(args->q))
        return txn_refuse(txn, &reason_invalid, "Give \"q\", \"show\" or both.");
    return id_is_none(args->show) || txn_need(txn, &show_table, args->show) ? find_orders(txn, args)
                                                                            : NULL;
}

static const Field find_fields[] = {
    FIELD(FindArgs, q, TEXT, .max = FIND_MAX_TYPED, PERSONAL),
    FIELD(FindArgs, show, ID),
    FIELD(FindArgs, limit, INT, .min = 1, .max = 500, .fallback = 50),
};
static const Shape find_shape = SHAPE(FindArgs, find_fields);

static const Field found_fields[] = {FIELD(Found, title, TEXT), FIELD(Found, starts_at, TIME),
                                     FIELD(Found, owed, INT)};
static const Shape found_shape = SHAPE(Found, found_fields, .base = &order_shape);
static const Field findings_fields[] = {FIELD(Findings, items, LIST, .shape = &found_shape),
                                        FIELD(Findings, more, BOOL)};
static const Shape findings_shape = SHAPE(Findings, findings_fields);

const Action orders_query = {.name = "orders",
                             .method = "GET",
                             .route = "/orders",
                             .roles = ROLES_SELLERS,
                             .args = &find_shape,
                             .result = &findings_shape,
                             .run = find};
