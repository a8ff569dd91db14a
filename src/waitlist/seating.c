#include "waitlist/seating.h"

#include "base/text.h"

#include <float.h>
#include <string.h>

typedef struct Known {
    struct Known *next;
    const char *wish;
    Choice choice;
} Known;

struct Seating {
    const Floor *floor;
    Pool *pool;
    guint *by_capacity;
    guint *scratch;
    Known *known[PARTY_MAX_SIZE + 1];
};

static int compare_capacities(const void *a, const void *b, void *floor)
{
    return (int)(FLOOR_TABLE((const Floor *)floor, *(const guint *)a)->capacity -
                 FLOOR_TABLE((const Floor *)floor, *(const guint *)b)->capacity);
}

Seating *seating_new(const Floor *floor, Pool *pool)
{
    guint count = floor->tables->len;
    Seating *seating = POOL_NEW(pool, Seating, 1);
    seating->floor = floor;
    seating->pool = pool;
    seating->by_capacity = POOL_NEW(pool, guint, count);
    seating->scratch = POOL_NEW(pool, guint, count);
    for (guint i = 0; i < count; i++)
        seating->by_capacity[i] = i;
    g_qsort_with_data(seating->by_capacity, (gint)count, sizeof(guint), compare_capacities,
                      (void *)floor);
    return seating;
}

static bool meets(const DiningTable *table, const char *wish)
{
    if (table->section && text_same(table->section, wish))
        return true;
    g_auto(GStrv) features = g_strsplit(table->features ? table->features : "", ",", -1);
    for (char **feature = features; *feature; feature++)
        if (text_same(*feature, wish))
            return true;
    return false;
}

/* The tables that are in service and meet the wish, smallest first. */
static Choice usable(const Seating *seating, const char *wish)
{
    guint total = seating->floor->tables->len, count = 0;
    bool *met = POOL_NEW(seating->pool, bool, total), binds = false;
    for (guint i = 0; wish && i < total; i++)
        binds |= met[i] = meets(FLOOR_TABLE(seating->floor, i), wish);
    guint *tables = POOL_NEW(seating->pool, guint, total);
    for (guint i = 0; i < total; i++) {
        guint table = seating->by_capacity[i];
        if (FLOOR_TABLE(seating->floor, table)->state != DINING_BLOCKED && (met[table] || !binds))
            tables[count++] = table;
    }
    return (Choice){.tables = tables, .count = count};
}

static Choice singles(const Seating *seating, Choice all, int64_t size, bool minds_min_size)
{
    guint *tables = POOL_NEW(seating->pool, guint, all.count), count = 0;
    for (guint i = 0; i < all.count; i++) {
        const DiningTable *table = FLOOR_TABLE(seating->floor, all.tables[i]);
        if (table->capacity >= size && (table->min_size <= size || !minds_min_size))
            tables[count++] = all.tables[i];
    }
    return (Choice){.tables = tables, .count = count};
}

static Choice groups(const Seating *seating, Choice all, int64_t size)
{
    guint *tables = POOL_NEW(seating->pool, guint, all.count);
    guint *ends = POOL_NEW(seating->pool, guint, all.count);
    bool *grouped = POOL_NEW(seating->pool, bool, all.count);
    Choice choice = {.tables = tables, .joined = true, .group_ends = ends};
    for (guint first = 0; first < all.count; first++) {
        const char *word = FLOOR_TABLE(seating->floor, all.tables[first])->joins;
        if (!word || grouped[first])
            continue;
        guint end = choice.count;
        int64_t capacity = 0;
        for (guint i = first; i < all.count; i++) {
            const DiningTable *table = FLOOR_TABLE(seating->floor, all.tables[i]);
            if (!table->joins || g_ascii_strcasecmp(table->joins, word) != 0)
                continue;
            grouped[i] = true;
            tables[end++] = all.tables[i];
            capacity += table->capacity;
        }
        if (capacity >= size)
            ends[choice.group_count++] = choice.count = end;
    }
    return choice;
}

const Choice *seating_choice(Seating *seating, int64_t size, const char *wish)
{
    Known **first = &seating->known[CLAMP(size, 0, PARTY_MAX_SIZE)];
    for (const Known *known = *first; known; known = known->next)
        if (g_strcmp0(known->wish, wish) == 0)
            return &known->choice;
    Choice all = usable(seating, wish), choice = singles(seating, all, size, true);
    if (!choice.count)
        choice = singles(seating, all, size, false);
    if (!choice.count)
        choice = groups(seating, all, size);
    *first = pool_copy(seating->pool, &(Known){*first, wish, choice}, sizeof(Known));
    return &(*first)->choice;
}

/* Takes a group's tables as they come free, the larger of equals first, until they suffice, and
 * then lets go of those that it can do without. The last one taken stays last. */
static guint gather(const Floor *floor, const guint *group, guint count, int64_t size,
                    const float *free_at, guint *picked)
{
    for (guint i = 0; i < count; i++) {
        guint at = i;
        for (; at > 0 && free_at[picked[at - 1]] >= free_at[group[i]]; at--)
            picked[at] = picked[at - 1];
        picked[at] = group[i];
    }
    guint taken = 0, kept = 0;
    int64_t spare = -size;
    while (spare < 0)
        spare += FLOOR_TABLE(floor, picked[taken++])->capacity;
    for (guint i = 0; i < taken; i++)
        if (FLOOR_TABLE(floor, picked[i])->capacity <= spare)
            spare -= FLOOR_TABLE(floor, picked[i])->capacity;
        else
            picked[kept++] = picked[i];
    return kept;
}

static guint pick_joined(const Seating *seating, const Choice *choice, int64_t size,
                         const float *free_at, guint *picked)
{
    guint best = 0;
    for (guint group = 0, start = 0; group < choice->group_count;
         start = choice->group_ends[group++]) {
        guint count = gather(seating->floor, choice->tables + start,
                             choice->group_ends[group] - start, size, free_at, seating->scratch);
        if (best && free_at[seating->scratch[count - 1]] >= free_at[picked[best - 1]])
            continue;
        memcpy(picked, seating->scratch, count * sizeof *picked);
        best = count;
    }
    return best;
}

guint seating_pick(const Seating *seating, const Choice *choice, int64_t size, const float *free_at,
                   guint *picked)
{
    if (choice->joined)
        return pick_joined(seating, choice, size, free_at, picked);
    guint best = choice->tables[0];
    float earliest = free_at[best];
    for (guint i = 1; i < choice->count; i++) {
        guint table = choice->tables[i];
        best = free_at[table] < earliest ? table : best;
        earliest = MIN(earliest, free_at[table]);
    }
    picked[0] = best;
    return 1;
}

/* 0 for a table that can be offered. The others are expected in the order in which they turned. */
static float turn_of(const DiningTable *table, Time now)
{
    if (table->state == DINING_FREE)
        return id_is_none(table->party) ? 0 : FLT_MAX;
    Time age = CLAMP(now - table->since, 0, DAYS(1));
    return table->state == DINING_CLEANING ? 1 : (float)(DAYS(2) - age) / 1000;
}

List seating_offers(Txn *txn)
{
    const Floor *floor = floor_get(txn);
    Pool *pool = txn_pool(txn);
    float *free_at = POOL_NEW(pool, float, floor->tables->len);
    guint *picked = POOL_NEW(pool, guint, floor->tables->len), open = 0;
    for (guint i = 0; i < floor->tables->len; i++)
        open += (free_at[i] = turn_of(FLOOR_TABLE(floor, i), txn_now(txn))) == 0;
    Seating *seating = open ? seating_new(floor, pool) : NULL;
    List offers = {POOL_NEW(pool, const void *, open), 0};
    for (guint i = 0; open && i < floor->queue->len; i++) {
        const Party *party = FLOOR_PARTY(floor, i);
        if (party->table_names)
            continue;
        const Choice *choice = seating_choice(seating, party->size, party->wish);
        guint count =
            choice->count ? seating_pick(seating, choice, party->size, free_at, picked) : 0;
        if (!count || free_at[picked[0]] != 0)
            continue;
        Offer offer = {.party = party, .tables.items = POOL_NEW(pool, const void *, count)};
        for (guint at = 0; at < count; at++) {
            if (free_at[picked[at]] == 0)
                offer.tables.items[offer.tables.count++] = FLOOR_TABLE(floor, picked[at]);
            free_at[picked[at]] = FLT_MAX;
        }
        offer.ready = offer.tables.count == count;
        open -= (guint)offer.tables.count;
        offers.items[offers.count++] = pool_copy(pool, &offer, sizeof offer);
    }
    return offers;
}

List seating_suggestion(Txn *txn, const Party *party)
{
    List offers = seating_offers(txn);
    for (size_t i = 0; i < offers.count; i++) {
        const Offer *offer = offers.items[i];
        if (offer->ready && id_equal(offer->party->row.id, party->row.id))
            return offer->tables;
    }
    return (List){0};
}
