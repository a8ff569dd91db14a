#include "waitlist/seating.h"

#include "base/text.h"

#include <string.h>

enum { WISH_BUCKETS = 64, WORK_OF_CHOICE = 8, WORK_OF_WISH = 200 };

/* The tables that are in service and meet a wish, smallest first, and the choices among them. */
typedef struct {
    Choice all;
    const Choice *by_size[PARTY_MAX_SIZE + 1];
} Usable;

typedef struct Known {
    struct Known *next;
    const char *wish;
    Usable *usable;
} Known;

struct Seating {
    const Floor *floor;
    Pool *pool;
    guint *by_capacity;
    guint *scratch;
    guint64 *heap;
    Usable *unwished;
    Known *known[WISH_BUCKETS];
    size_t work;
};

static int compare_capacities(const void *a, const void *b, void *floor)
{
    return (int)(FLOOR_TABLE((const Floor *)floor, *(const guint *)a)->capacity -
                 FLOOR_TABLE((const Floor *)floor, *(const guint *)b)->capacity);
}

/* `met` is NULL for no wish. */
static Usable *usable_new(const Seating *seating, const bool *met)
{
    guint total = seating->floor->tables->len, count = 0;
    guint *tables = POOL_NEW(seating->pool, guint, total);
    for (guint i = 0; i < total; i++) {
        guint table = seating->by_capacity[i];
        if (FLOOR_TABLE(seating->floor, table)->state != DINING_BLOCKED && (!met || met[table]))
            tables[count++] = table;
    }
    Usable *usable = POOL_NEW(seating->pool, Usable, 1);
    usable->all = (Choice){.tables = tables, .count = count};
    return usable;
}

Seating *seating_new(const Floor *floor, Pool *pool)
{
    guint count = floor->tables->len;
    Seating *seating = POOL_NEW(pool, Seating, 1);
    seating->floor = floor;
    seating->pool = pool;
    seating->by_capacity = POOL_NEW(pool, guint, count);
    seating->scratch = POOL_NEW(pool, guint, count);
    seating->heap = POOL_NEW(pool, guint64, count);
    for (guint i = 0; i < count; i++)
        seating->by_capacity[i] = i;
    g_qsort_with_data(seating->by_capacity, (gint)count, sizeof(guint), compare_capacities,
                      (void *)floor);
    seating->unwished = usable_new(seating, NULL);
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

static bool are_alike(const DiningTable *a, const DiningTable *b)
{
    return g_strcmp0(a->section, b->section) == 0 && g_strcmp0(a->features, b->features) == 0;
}

static Usable *usable_for(Seating *seating, const char *wish)
{
    Known **first = &seating->known[g_str_hash(wish) % WISH_BUCKETS];
    for (const Known *known = *first; known; known = known->next)
        if (g_str_equal(known->wish, wish))
            return known->usable;
    const Floor *floor = seating->floor;
    g_autofree bool *met = g_new(bool, floor->tables->len);
    bool binds = false;
    for (guint i = 0; i < floor->tables->len; i++) {
        const DiningTable *table = FLOOR_TABLE(floor, i);
        bool repeats = i && are_alike(table, FLOOR_TABLE(floor, i - 1));
        met[i] = repeats ? met[i - 1] : meets(table, wish);
        seating->work += repeats ? WORK_OF_CHOICE : WORK_OF_WISH;
        binds |= met[i];
    }
    Known known = {*first, wish, binds ? usable_new(seating, met) : seating->unwished};
    *first = pool_copy(seating->pool, &known, sizeof known);
    return known.usable;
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
    Usable *usable = wish ? usable_for(seating, wish) : seating->unwished;
    const Choice **known = &usable->by_size[CLAMP(size, 0, PARTY_MAX_SIZE)];
    if (*known)
        return *known;
    Choice choice = singles(seating, usable->all, size, true);
    if (!choice.count)
        choice = singles(seating, usable->all, size, false);
    if (!choice.count)
        choice = groups(seating, usable->all, size);
    seating->work += (size_t)usable->all.count * WORK_OF_CHOICE;
    return *known = pool_copy(seating->pool, &choice, sizeof choice);
}

size_t seating_work(const Seating *seating)
{
    return seating->work;
}

/* Orders by time and then by `tie`, without a branch: the bits of floats from 0 up rise with them.
 */
static guint64 sort_key(float time, guint tie)
{
    guint32 bits;
    memcpy(&bits, &time, sizeof bits);
    return (guint64)bits << 32 | tie;
}

static void sift_down(guint64 *heap, guint count, guint at)
{
    guint64 key = heap[at];
    for (guint child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (key < heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = key;
}

/* Takes a group's tables as they come free, the larger of equals first, until they suffice, and
 * then lets go of those that it can do without. The last one taken stays last. */
static guint gather(const Seating *seating, const guint *group, guint count, int64_t size,
                    const float *free_at, guint *picked)
{
    const Floor *floor = seating->floor;
    guint64 *heap = seating->heap;
    for (guint i = 0; i < count; i++)
        heap[i] = sort_key(free_at[group[i]], ~i);
    for (guint i = count / 2; i > 0; i--)
        sift_down(heap, count, i - 1);
    guint taken = 0, kept = 0;
    int64_t spare = -size;
    while (spare < 0) {
        picked[taken] = group[~(guint)heap[0]];
        spare += FLOOR_TABLE(floor, picked[taken++])->capacity;
        heap[0] = heap[--count];
        sift_down(heap, count, 0);
    }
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
        guint count = gather(seating, choice->tables + start, choice->group_ends[group] - start,
                             size, free_at, seating->scratch);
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
    guint64 earliest = G_MAXUINT64;
    for (guint i = 0; i < choice->count; i++) {
        guint64 key = sort_key(free_at[choice->tables[i]], i);
        earliest = MIN(earliest, key);
    }
    picked[0] = choice->tables[(guint)earliest];
    return 1;
}
