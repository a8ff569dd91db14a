/* Seats a party in several pieces.
 *
 * The longest open stretches tell how few pieces will do, and how many seats they would have over.
 * Each of them is a slot. A group starts at an anchor and takes the nearest stretches that either
 * fill a slot of their own length or, paying with seats over, the shortest slot. So every group
 * has the fewest pieces, and the closest group wins. */
#include "tickets/best_stretch.h"

#include <stdlib.h>

enum {
    ALTERNATIVES = 192, /* stretches of one length to consider, beyond those that may be needed */
    EFFORT = 12000,     /* stretches looked at over all anchors */
    SPREAD_WEIGHT = 4,  /* being apart, against being far from the best spot */
    OTHER_SECTION = 20, /* seats of distance */
};

typedef struct {
    BestStretch open;
    int32_t x, y, section, cost; /* of its middle */
} Piece;

typedef struct {
    int32_t *slots; /* how many there are of each length */
    int32_t shortest, over;
} Quota;

typedef struct {
    const BestHall *hall;
    int32_t count;
    GArray *pieces; /* about the best first */
    Quota quota;
    int32_t longest;
    guint piece_count; /* in a group */
} Split;

static Piece *piece_at(const Split *split, size_t index)
{
    return &g_array_index(split->pieces, Piece, index);
}

static Piece piece_of(const Plan *plan, BestStretch open)
{
    int32_t middle = open.first + open.count / 2;
    const PlanSeat *seat = &plan->seats[middle];
    return (Piece){open, seat->x, seat->y, plan->rows[seat->row].section,
                   plan->ranking->costs[middle]};
}

/* Lists stretches, and counts those of each length in the slots. */
static void collect(Split *split)
{
    const PlanRanking *ranking = split->hall->plan->ranking;
    int32_t *seen = split->quota.slots, enough = split->count + ALTERNATIVES, least = 1;
    for (size_t i = 0; i < ranking->bench_count; i++) {
        const PlanBench *bench = &ranking->benches[i];
        for (BestStretch open = {bench->first, 0};
             best_next_stretch(split->hall, bench, least, &open);) {
            Piece piece = piece_of(split->hall->plan, open);
            g_array_append_val(split->pieces, piece);
            split->longest = MAX(split->longest, open.count);
            if (++seen[open.count] == enough)
                least = open.count + 1;
        }
    }
}

/* Keeps as slots only the longest stretches that seat the party. False when all are too few. */
static bool set_quota(Split *split)
{
    Quota *quota = &split->quota;
    int32_t lacking = split->count;
    for (int32_t length = split->longest; length > 0; length--) {
        int32_t needed = lacking > 0 ? (lacking + length - 1) / length : 0;
        quota->slots[length] = MIN(quota->slots[length], needed);
        if (quota->slots[length])
            quota->shortest = length;
        lacking -= quota->slots[length] * length;
        split->piece_count += (guint)quota->slots[length];
    }
    quota->over = -lacking;
    return lacking <= 0;
}

static void drop_too_short(Split *split)
{
    guint kept = 0;
    for (guint i = 0; i < split->pieces->len; i++)
        if (piece_at(split, i)->open.count >= split->quota.shortest - split->quota.over)
            *piece_at(split, kept++) = *piece_at(split, i);
    g_array_set_size(split->pieces, kept);
}

/* Needs a slot to be left. */
static bool fill_slot(Quota *quota, int32_t length)
{
    while (!quota->slots[quota->shortest])
        quota->shortest++;
    int32_t slot = MAX(length, quota->shortest);
    if (!quota->slots[slot] || slot - length > quota->over)
        return false;
    quota->slots[slot]--;
    quota->over -= slot - length;
    return true;
}

static uint64_t distance(const Piece *a, const Piece *b)
{
    int32_t seats = abs(a->x - b->x) + 2 * abs(a->y - b->y);
    return (uint64_t)seats + (a->section == b->section ? 0 : OTHER_SECTION);
}

static void sift_down(uint64_t *heap, size_t count, size_t at)
{
    uint64_t value = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (value <= heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = value;
}

/* Distances above, indices below. A heap, since a group needs only the nearest few. */
static uint64_t *heap_round(const Split *split, const Piece *anchor)
{
    size_t count = split->pieces->len;
    uint64_t *heap = g_new(uint64_t, count);
    for (size_t i = 0; i < count; i++)
        heap[i] = distance(anchor, piece_at(split, i)) << 32 | i;
    for (size_t i = count / 2; i-- > 0;)
        sift_down(heap, count, i);
    return heap;
}

/* Writes the group, nearest first, and returns its cost. */
static int64_t gather(const Split *split, const Piece *anchor, Piece *group)
{
    g_autofree uint64_t *heap = heap_round(split, anchor);
    g_autofree int32_t *slots =
        g_memdup2(split->quota.slots, sizeof *slots * ((size_t)split->longest + 1));
    Quota quota = {slots, split->quota.shortest, split->quota.over};
    int64_t cost = 0;
    guint taken = 0;
    for (size_t left = split->pieces->len; taken < split->piece_count; sift_down(heap, left, 0)) {
        g_assert(left > 0);
        const Piece *piece = piece_at(split, (uint32_t)heap[0]);
        if (fill_slot(&quota, piece->open.count)) {
            cost += piece->cost + (int64_t)(heap[0] >> 32) * SPREAD_WEIGHT * PLAN_SEAT_COST;
            group[taken++] = *piece;
        }
        heap[0] = heap[--left];
    }
    return cost + (quota.over == 1 ? BEST_SINGLE_COST : 0);
}

/* Gives up the seats over, from the far end of the furthest piece. */
static void trim(const Split *split, Piece *group)
{
    int32_t over = -split->count;
    for (guint i = 0; i < split->piece_count; i++)
        over += group[i].open.count;
    BestStretch *last = &group[split->piece_count - 1].open;
    Piece head = piece_of(split->hall->plan, (BestStretch){last->first, 1});
    Piece tail = piece_of(split->hall->plan, (BestStretch){last->first + last->count - 1, 1});
    if (distance(group, &tail) < distance(group, &head))
        last->first += over;
    last->count -= over;
}

static int compare_pieces(const void *left, const void *right)
{
    return ((const Piece *)left)->open.first - ((const Piece *)right)->open.first;
}

static void seat_closest_group(const Split *split, int32_t *seats)
{
    g_autofree Piece *group = g_new0(Piece, split->piece_count);
    guint anchors = EFFORT / (split->pieces->len + 4 * split->piece_count) + 1, best = 0;
    int64_t best_cost = INT64_MAX;
    for (guint i = 0; anchors > 1 && i < MIN(anchors, split->pieces->len); i++) {
        int64_t cost = gather(split, piece_at(split, i), group);
        if (cost < best_cost) {
            best_cost = cost;
            best = i;
        }
    }
    gather(split, piece_at(split, best), group);
    trim(split, group);
    qsort(group, split->piece_count, sizeof *group, compare_pieces);
    for (guint i = 0; i < split->piece_count; i++)
        seats = best_write(group[i].open, seats);
}

bool best_split(const BestHall *hall, int32_t count, int32_t *seats)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autofree int32_t *slots = g_new0(int32_t, (size_t)count);
    Split split = {.hall = hall, .count = count, .pieces = pieces, .quota.slots = slots};
    collect(&split);
    if (!set_quota(&split))
        return false;
    drop_too_short(&split);
    seat_closest_group(&split, seats);
    return true;
}
