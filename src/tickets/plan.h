/* A hall's seat plan: where each seat is, what it is called and who its neighbours are.
 * A seat is its index, from 0, in the order of the imported file. A plan never changes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define PLAN_STAGE "STAGE" /* what the seats face, where a file does not say */

enum {
    PLAN_MAX_SEATS = 100000,
    PLAN_MAX_SECTIONS = 5000,
    PLAN_MAX_CATEGORIES = 1000,
    PLAN_MAX_LABEL = 200,      /* bytes */
    PLAN_MAX_SIDE = 200000,    /* cells */
    PLAN_MAX_CELLS = 16000000, /* width times height */
};

/* Places are cells of a grid, from (0, 0). A seat fills one cell and shares it with nothing; aisles
 * are empty cells. y grows away from the stage, unless the seats surround it. */
typedef struct {
    int32_t x, y, width, height;
} PlanBox;

/* Imports leave the line above `box` free for a title. Boxes overlap where tiers form rings. */
typedef struct {
    const char *name; /* may be empty */
    PlanBox box;      /* round its seats, of which it has at least one */
} PlanSection;

/* Consecutive seats under one label. A row may curve or run in any direction, several may share a
 * line of the grid, and those of a section need not be consecutive. */
typedef struct {
    const char *label; /* may be empty */
    int32_t section;
    int32_t first, count;
} PlanRow;

typedef struct {
    const char *number;
    int32_t x, y;
    int32_t row;
    int16_t category;
    bool joined; /* the next seat is its neighbour; never so at the end of a row */
} PlanSeat;

/* Owns all that it points to. Every text is UTF-8 without control characters. */
typedef struct Plan {
    size_t seat_count, row_count, section_count, category_count; /* each at least 1 */
    PlanSeat *seats;
    PlanRow *rows;
    PlanSection *sections;
    const char **categories; /* seats without a category have an empty one */
    PlanBox stage;           /* or pitch; at least one cell */
    const char *stage_label;
    int32_t width, height; /* round the seats and the stage */
    struct PlanRanking *ranking;
    GStringChunk *texts;
} Plan;

static inline bool plan_box_holds(PlanBox box, int32_t x, int32_t y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/* The smallest box round both. A box without width counts as nothing. */
PlanBox plan_box_join(PlanBox a, PlanBox b);

/* Whether a grid of this size is within the limits. */
bool plan_grid_fits(int64_t width, int64_t height);

/* The text that plan_unpack() reads, for the caller to free. It leaves out what follows from the
 * rest: the sections' boxes, the plan's size and the ranking. */
char *plan_pack(const Plan *plan);

/* Reads the JSON text that a hall row stores. Any text is safe to give it: what is not a sound plan
 * gives NULL and ERROR_INPUT. */
Plan *plan_unpack(const char *packed, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Names seats as a clerk would say them: "Stalls row F seats 7-8, row G seat 3". A long list ends
 * in "and 12 more". The caller frees the text. */
char *plan_describe(const Plan *plan, const int32_t *seats, size_t count);

/* For each seat of `from`, the seat of `to` with its section, row and number in any case, or -1.
 * Seats that share a label pair off in order. The caller frees the array. */
int32_t *plan_match(const Plan *from, const Plan *to);

/* The seat that a clerk means by "F7", "f 7" or "balcony 2 14", or -1. Of several matches it gives
 * the first one after the seat `after`, wrapping round, so that asking again visits them all. */
int32_t plan_find(const Plan *plan, const char *typed, int32_t after);
