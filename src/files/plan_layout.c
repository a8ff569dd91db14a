/* Sections that stand side by side form a band. Bands follow each other away from the stage, one
 * to a shelf, or several where that would make a tall column. */
#include "files/plan_layout.h"

#include "base/error.h"
#include "files/plan_block.h"

#include <math.h>
#include <string.h>

enum {
    AISLE = 2 * PLAN_MARGIN,
    STAGE_LINES = 2,
    TALL_LINES = 100,   /* a hall up to this depth is never tiled */
    MAX_ABREAST = 16,   /* blocks in a band */
    MAX_LOOK_BACK = 64, /* bands searched for a partner; keeps the time linear */
};
#define SCREEN_SHAPE 1.6 /* seats across for each line down */

typedef struct {
    GPtrArray *blocks; /* from the left */
    int rank;          /* from the stage */
    bool boxes;
    int32_t width, height;
} Band;

static void band_free(gpointer data)
{
    Band *band = data;
    g_ptr_array_unref(band->blocks);
    g_free(band);
}

static PlanBlock *block_at(const Band *band, guint index)
{
    return band->blocks->pdata[index];
}

static void band_add(Band *band, PlanBlock *block)
{
    guint at = 0;
    while (at < band->blocks->len && block_at(band, at)->side <= block->side)
        at++;
    band->width += block->width + (band->blocks->len ? AISLE : 0);
    band->height = MAX(band->height, block->height);
    g_ptr_array_insert(band->blocks, (gint)at, block);
}

static Band *band_new(const char *name, PlanTier tier)
{
    Band *band = g_new0(Band, 1);
    band->blocks = g_ptr_array_new();
    band->rank = (int)tier * 3 + plan_words_depth(name);
    band->boxes = tier == PLAN_BOXES;
    return band;
}

/* Whether they are like "Box 1 (left)" and "Box 2 (right)". */
static bool face_each_other(const PlanBlock *a, const PlanBlock *b)
{
    if (a->side == PLAN_CENTRE || b->side == PLAN_CENTRE || a->side == b->side)
        return false;
    const char *left = a->stem, *right = b->stem;
    for (;; left++, right++) {
        left += strspn(left, "0123456789");
        right += strspn(right, "0123456789");
        if (*left != *right || !*left)
            return *left == *right;
    }
}

static GHashTable *count_stems(const PlanBlock *blocks, size_t count)
{
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        guint seen = GPOINTER_TO_UINT(g_hash_table_lookup(counts, blocks[i].stem));
        g_hash_table_insert(counts, (gpointer)blocks[i].stem, GUINT_TO_POINTER(seen + 1));
    }
    return counts;
}

static bool is_alone(GHashTable *stem_counts, const PlanBlock *block)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(stem_counts, block->stem)) == 1;
}

static Band *facing_band(const GPtrArray *bands, GHashTable *stem_counts, const PlanBlock *block)
{
    if (block->side == PLAN_CENTRE || !is_alone(stem_counts, block))
        return NULL;
    for (guint i = bands->len - MIN(bands->len, MAX_LOOK_BACK); i < bands->len; i++) {
        Band *band = bands->pdata[i];
        if (band->blocks->len == 1 && face_each_other(block_at(band, 0), block) &&
            is_alone(stem_counts, block_at(band, 0)))
            return band;
    }
    return NULL;
}

static int compare_bands(gconstpointer left, gconstpointer right)
{
    return (*(Band *const *)left)->rank - (*(Band *const *)right)->rank;
}

/* In order from the stage. A section whose name tells nothing stays after the one before it. */
static GPtrArray *form_bands(const Plan *plan, PlanBlock *blocks)
{
    GPtrArray *bands = g_ptr_array_new_with_free_func(band_free);
    g_autoptr(GHashTable) stem_counts = count_stems(blocks, plan->section_count);
    g_autoptr(GHashTable) by_stem = g_hash_table_new(g_str_hash, g_str_equal);
    PlanTier tier = PLAN_STALLS;
    for (size_t i = 0; i < plan->section_count; i++) {
        const char *name = plan->sections[i].name;
        PlanTier named = plan_words_tier(name);
        if (named != PLAN_TIER_UNKNOWN && named != PLAN_BOXES)
            tier = named;
        Band *band = g_hash_table_lookup(by_stem, blocks[i].stem);
        if (!band)
            band = facing_band(bands, stem_counts, &blocks[i]);
        if (!band || band->blocks->len == MAX_ABREAST) {
            band = band_new(name, named == PLAN_BOXES ? named : tier);
            g_ptr_array_add(bands, band);
        }
        band_add(band, &blocks[i]);
        g_hash_table_insert(by_stem, (gpointer)blocks[i].stem, band);
    }
    g_ptr_array_sort(bands, compare_bands);
    return bands;
}

int32_t plan_layout_screen_width(double area)
{
    return (int32_t)MIN(sqrt(area * SCREEN_SHAPE), PLAN_MAX_SIDE);
}

/* The width of the hall, and whether bands share shelves. */
static int32_t hall_width(const GPtrArray *bands, bool *tiled)
{
    int32_t widest = 0, abreast = -AISLE, height = 0;
    double area = 0;
    for (guint i = 0; i < bands->len; i++) {
        const Band *band = bands->pdata[i];
        widest = MAX(widest, band->width);
        abreast += band->width + AISLE;
        height += band->height + PLAN_TITLE_LINES;
        area += (double)(band->width + AISLE) * (band->height + PLAN_TITLE_LINES);
    }
    *tiled = height > TALL_LINES && height > widest;
    return *tiled ? CLAMP(plan_layout_screen_width(area), widest, abreast) : widest;
}

/* Blocks that end in the same row line up at the back. */
static void place_band(const Band *band, int32_t x, int32_t y)
{
    const PlanBlock *first = block_at(band, 0), *last = block_at(band, band->blocks->len - 1);
    bool ends_level = g_str_equal(first->last_line, last->last_line);
    for (guint i = 0; i < band->blocks->len; i++) {
        PlanBlock *block = block_at(band, i);
        bool at_back = ends_level && g_str_equal(block->last_line, last->last_line);
        block->x = x;
        block->y = at_back ? y + band->height - block->height : y;
        x += block->width + AISLE;
    }
}

/* Side boxes, and a side section without a partner, belong by the wall. */
static void push_to_walls(const Band *band, int32_t width)
{
    if (!band->boxes && band->blocks->len > 1)
        return;
    PlanBlock *first = block_at(band, 0), *last = block_at(band, band->blocks->len - 1);
    if (first->side == PLAN_LEFT)
        first->x = 0;
    if (last->side == PLAN_RIGHT)
        last->x = width - last->width;
}

/* Centres the bands from `first` on that fit one shelf. Returns how many, and moves `y` on. */
static guint fill_shelf(const GPtrArray *bands, guint first, guint most, int32_t width, int32_t *y)
{
    Band **shelf = (Band **)bands->pdata + first;
    guint count = 1;
    int32_t used = shelf[0]->width, height = 0;
    while (count < most && used + AISLE + shelf[count]->width <= width)
        used += AISLE + shelf[count++]->width;
    int32_t x = (width - used) / 2;
    for (guint i = 0; i < count; i++) {
        place_band(shelf[i], x, *y + PLAN_TITLE_LINES);
        x += shelf[i]->width + AISLE;
        height = MAX(height, shelf[i]->height);
    }
    if (count == 1)
        push_to_walls(shelf[0], width);
    *y += PLAN_TITLE_LINES + height;
    return count;
}

int32_t plan_layout_stage(Plan *plan, int32_t width)
{
    int32_t inset = width / 4;
    plan->stage = (PlanBox){PLAN_MARGIN + inset, 0, width - 2 * inset, STAGE_LINES};
    plan->stage_label = PLAN_STAGE;
    return STAGE_LINES;
}

bool plan_layout(Plan *plan, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    PlanBlock *blocks = plan_blocks(plan, pool);
    g_autoptr(GPtrArray) bands = form_bands(plan, blocks);
    bool tiled;
    int32_t width = hall_width(bands, &tiled);
    int32_t y = plan_layout_stage(plan, width);
    for (guint done = 0; done < bands->len;)
        done += fill_shelf(bands, done, tiled ? bands->len - done : 1, width, &y);
    if (!plan_grid_fits(PLAN_MARGIN + width, y))
        return error_set(error, ERROR_TOO_LARGE,
                         "the hall would be %d seats wide and %d deep, which is too large to draw",
                         width, y);
    for (size_t i = 0; i < plan->seat_count; i++) {
        PlanSeat *seat = &plan->seats[i];
        const PlanBlock *block = &blocks[plan->rows[seat->row].section];
        seat->x += PLAN_MARGIN + block->x;
        seat->y += block->y;
    }
    return true;
}
