#include "sync/ageing.h"

#include "model/prefetch.h"
#include "site/horizon.h"
#include "sync/stay.h"
#include "sync/txn.h"

/* All that most rows are judged by, so that a scan need not keep them. */
typedef struct {
    const Stay *stay;
    Id id, head, under;
} Ties;

typedef struct {
    Id id;
    const Table *table;
    Age age;
    bool is_judged, is_visited;
} Family;

struct Ageing {
    Txn *txn;
    Time horizon;
    GHashTable *families;
};

static gboolean same_family(const void *a, const void *b)
{
    const Family *first = a, *second = b;
    return first->table == second->table && id_equal(first->id, second->id);
}

Ageing *ageing_new(Txn *txn, Time horizon)
{
    Ageing ageing = {txn, horizon, g_hash_table_new_full(id_hash, same_family, g_free, NULL)};
    return g_memdup2(&ageing, sizeof ageing);
}

void ageing_free(Ageing *ageing)
{
    g_hash_table_unref(ageing->families);
    g_free(ageing);
}

static Family *family_of(Ageing *ageing, const Stay *head, Id id)
{
    Family wanted = {.id = id, .table = head->table};
    Family *family = g_hash_table_lookup(ageing->families, &wanted);
    if (!family)
        g_hash_table_add(ageing->families, family = g_memdup2(&wanted, sizeof wanted));
    return family;
}

static Ties ties_of(const Stay *stay, const void *row)
{
    return (Ties){stay, ((const Row *)row)->id, FIELD_AT(const Id, row, &stay->with),
                  FIELD_AT(const Id, row, &stay->under)};
}

static const Stay *head_of(const Stay *stay)
{
    return stay->with.table ? stay_of(stay->with.table) : stay;
}

/* The rows of one table in a family, if the table is in it and the actor pulls it. */
static List rows_in(Txn *txn, const Stay *head, Id id, const Stay *stay)
{
    if ((stay != head && stay->with.table != head->table) ||
        !role_in(txn_actor(txn)->role, stay->table->pulled_by))
        return (List){0};
    if (stay->index)
        return txn_list(txn, (Scan){.index = stay->index, .key = id});
    if (stay->list)
        return stay->list(txn, id);
    const void *row = txn_get(txn, stay->table, id);
    return (List){pool_copy(txn_pool(txn), &row, sizeof row), row != NULL};
}

static bool counts(const Ageing *ageing, const Stay *stay)
{
    return stay->last_use &&
           (!stay->used_by || role_in(txn_actor(ageing->txn)->role, stay->used_by));
}

static bool is_in_use(const Ageing *ageing, const Stay *stay, const void *row)
{
    return row && counts(ageing, stay) && stay->last_use(ageing->txn, row) >= ageing->horizon;
}

/* By its own rows, whatever it is under. */
static Age judge_family(Ageing *ageing, const Stay *head, Id id)
{
    if (!head->under.table && is_in_use(ageing, head, txn_get(ageing->txn, head->table, id)))
        return AGE_CURRENT;
    for (const Stay *stay = head; stay->table; stay++) {
        List rows = counts(ageing, stay) ? rows_in(ageing->txn, head, id, stay) : (List){0};
        for (size_t i = 0; i < rows.count; i++)
            if (is_in_use(ageing, stay, rows.items[i]))
                return AGE_LATE;
    }
    return AGE_GONE;
}

static Age judge_once(Ageing *ageing, const Stay *head, Id id)
{
    Family *family = family_of(ageing, head, id);
    if (!family->is_judged)
        family->age = judge_family(ageing, head, id);
    family->is_judged = true;
    return family->age;
}

/* What the row is under, itself or else through its head; NULL for nothing. */
static const Stay *find_under(Txn *txn, Ties ties, Id *id)
{
    const Stay *head = head_of(ties.stay);
    const void *row =
        !ties.stay->under.table && head->under.table ? txn_get(txn, head->table, ties.head) : NULL;
    if (row)
        ties = ties_of(head, row);
    *id = ties.under;
    return ties.stay->under.table ? stay_of(ties.stay->under.table) : NULL;
}

static Age judge_under(Ageing *ageing, Ties ties)
{
    Id id;
    const Stay *under = find_under(ageing->txn, ties, &id);
    return under ? judge_once(ageing, under, id) : AGE_GONE;
}

static Age judge(Ageing *ageing, Ties ties)
{
    Age age = judge_under(ageing, ties);
    return age == AGE_GONE ? judge_once(ageing, head_of(ties.stay), ties.head) : age;
}

void ageing_expect(Ageing *ageing, const Table *table, List rows)
{
    const Stay *stay = ageing->horizon ? stay_of(table) : NULL;
    const Tie *tie = !stay ? NULL : stay->under.table ? &stay->under : &stay->with;
    for (size_t i = 0; tie && tie->table && i < rows.count; i++)
        prefetch_expect(ageing->txn, tie->table, FIELD_AT(const Id, rows.items[i], tie));
}

Age ageing_judge(Ageing *ageing, const Table *table, const void *row)
{
    const Stay *stay = ageing->horizon ? stay_of(table) : NULL;
    return stay ? judge(ageing, ties_of(stay, row)) : AGE_CURRENT;
}

Age ageing_judge_alone(Ageing *ageing, const Table *table, const void *row)
{
    const Stay *stay = ageing->horizon ? stay_of(table) : NULL;
    if (!stay || !head_of(stay)->under.table)
        return ageing_judge(ageing, table, row);
    Age age = judge_under(ageing, ties_of(stay, row));
    return age == AGE_GONE && is_in_use(ageing, stay, row) ? AGE_LATE : age;
}

static void visit_family(Ageing *ageing, const Stay *head, Id id, RowVisitor *visit, void *context)
{
    Family *family = family_of(ageing, head, id);
    for (const Stay *stay = head; stay->table && !family->is_visited; stay++) {
        List rows = rows_in(ageing->txn, head, id, stay);
        for (size_t i = 0; i < rows.count; i++)
            visit(stay->table, rows.items[i], context);
    }
    family->is_visited = true;
}

void ageing_visit_kin(Ageing *ageing, const Table *table, const void *row, RowVisitor *visit,
                      void *context)
{
    Id id;
    Ties ties = ties_of(stay_of(table), row);
    const Stay *under = find_under(ageing->txn, ties, &id);
    if (under)
        visit_family(ageing, under, id, visit, context);
    visit_family(ageing, head_of(ties.stay), ties.head, visit, context);
}

static void note_ties(const Table *table, const void *row, void *all)
{
    const Stay *stay = stay_of(table);
    if (!stay)
        return;
    Ties ties = ties_of(stay, row);
    g_array_append_val(all, ties);
}

static void keep_gone(Txn *txn, Time horizon, GArray *all)
{
    g_autoptr(Ageing) ageing = ageing_new(txn, horizon);
    guint gone = 0;
    for (guint i = 0; i < all->len; i++)
        if (judge(ageing, g_array_index(all, Ties, i)) == AGE_GONE)
            g_array_index(all, Ties, gone++) = g_array_index(all, Ties, i);
    g_array_set_size(all, gone);
}

/* What others name goes last, once it is known which of those remain. */
static void erase(Txn *txn, const GArray *gone)
{
    bool erased = false;
    for (int last = 0; last < 2; last++)
        for (guint i = 0; i < gone->len; i++) {
            Ties ties = g_array_index(gone, Ties, i);
            Scan namers = {.index = head_of(ties.stay)->named_by, .key = ties.head, .limit = 1};
            if (last == (namers.index != NULL) && !(last && txn_list(txn, namers).count))
                erased |= txn_erase(txn, ties.stay->table, ties.id);
        }
    txn->head.generation += erased;
}

static void prune_all(Txn *txn, Time horizon)
{
    g_autoptr(GArray) gone = g_array_new(FALSE, FALSE, sizeof(Ties));
    for (const Stay *stay = stays; stay->table; stay++)
        if (!stay->always)
            txn_scan(txn, (Scan){.index = &stay->table->changes}, note_ties, gone);
    keep_gone(txn, horizon, gone);
    erase(txn, gone);
}

/* Of these Pulled. One that is in use itself needs no look at its kin. */
static GArray *find_gone(Txn *txn, Time horizon, const GArray *pulled)
{
    GArray *gone = g_array_new(FALSE, FALSE, sizeof(Ties));
    Ageing plain = {.txn = txn, .horizon = horizon};
    for (guint i = 0; i < pulled->len; i++) {
        const Pulled *one = &g_array_index(pulled, Pulled, i);
        const Stay *stay = one->row ? stay_of(one->table) : NULL;
        if (stay && !is_in_use(&plain, stay, one->row))
            note_ties(one->table, one->row, gone);
    }
    keep_gone(txn, horizon, gone);
    return gone;
}

/* False when more is left to do: what was under a head may have gone with it. */
static bool prune_pulled(Txn *txn, Time horizon, const GArray *pulled, bool is_busy)
{
    g_autoptr(GArray) gone = find_gone(txn, horizon, pulled);
    for (guint i = 0; i < gone->len; i++)
        if (is_busy || head_of(g_array_index(gone, Ties, i).stay)->named_by)
            return false;
    erase(txn, gone);
    return true;
}

static void prune_copy(Txn *txn, Time horizon, const GArray *pulled)
{
    g_autoptr(GArray) gone = find_gone(txn, horizon, pulled);
    erase(txn, gone);
}

void ageing_prune(Txn *txn, Time horizon, const GArray *pulled, bool is_copy, bool is_busy)
{
    const Horizon *old = txn_get(txn, &horizon_table, ID_NONE);
    if (!old && !horizon)
        return;
    bool is_done = !horizon || (!is_copy && old && old->at == horizon && old->pruned &&
                                prune_pulled(txn, horizon, pulled, is_busy));
    if (!is_done && !is_busy && is_copy)
        prune_copy(txn, horizon, pulled);
    else if (!is_done && !is_busy)
        prune_all(txn, horizon);
    Horizon now = {.at = horizon, .pruned = is_done || !is_busy};
    if (!old || old->at != now.at || old->pruned != now.pruned)
        txn_put(txn, &horizon_table, txn_edit(txn, &horizon_table, &now));
}
