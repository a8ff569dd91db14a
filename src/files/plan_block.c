#include "files/plan_block.h"

#include "files/plan_layout.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* A row's place on a line. Rows such as "9 left" and "9 right", or A3 and B3, share the line. */
typedef struct {
    const PlanRow *row;
    const char *stem;
    int32_t line;
    int32_t order; /* from the left; parts of one row have the same, and no aisle between them */
} Part;

/* The "3" of "b3", or NULL. */
static const char *after_letter(const char *stem)
{
    bool fits = g_ascii_isalpha(stem[0]) && stem[1] && !stem[1 + strspn(stem + 1, DIGITS)];
    return fits ? stem + 1 : NULL;
}

/* Only rows that follow each other, since A1, A2, B1, B2 are four lines. */
static bool continues_line(const Part *part, const Part *before)
{
    const char *number = after_letter(part->stem);
    return number && g_strcmp0(number, after_letter(before->stem)) == 0;
}

static void describe_part(Part *part, PlanSide block_side, Pool *pool)
{
    PlanSide side;
    part->stem = pool_adopt(pool, plan_words_stem(part->row->label, &side));
    if (!*part->stem && side == PLAN_CENTRE)
        part->stem = part->row->label;
    /* Letters count outwards from the middle of the hall. */
    int32_t letter = after_letter(part->stem) ? part->stem[0] : 0;
    part->order = (int32_t)side * 256 + (block_side == PLAN_LEFT ? -letter : letter);
}

/* Returns the number of lines. */
static int32_t assign_lines(Part *parts, size_t count)
{
    g_autoptr(GHashTable) by_stem = g_hash_table_new(g_str_hash, g_str_equal);
    int32_t lines = 0;
    for (size_t i = 0; i < count; i++) {
        const Part *same = g_hash_table_lookup(by_stem, parts[i].stem);
        if (!same && i > 0 && continues_line(&parts[i], &parts[i - 1]))
            same = &parts[i - 1];
        parts[i].line = same ? same->line : lines++;
        g_hash_table_insert(by_stem, (gpointer)parts[i].stem, &parts[i]);
    }
    return lines;
}

/* Whether the file lists rows from the back: 12, 11, 10 or C, B, A. */
static bool counts_down(const Part *parts, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const char *before = parts[i - 1].stem, *stem = parts[i].stem;
        bool numbers = g_ascii_isdigit(*before) && g_ascii_isdigit(*stem);
        bool letters = strlen(before) == 1 && strlen(stem) == 1;
        bool falls = numbers ? strtol(stem, NULL, 10) < strtol(before, NULL, 10)
                             : letters && *stem < *before;
        if (!falls && parts[i].line != parts[i - 1].line)
            return false;
    }
    return true;
}

static int compare_parts(const void *left, const void *right)
{
    const Part *a = left, *b = right;
    if (a->row->section != b->row->section)
        return a->row->section - b->row->section;
    if (a->line != b->line)
        return a->line - b->line;
    return a->order != b->order ? a->order - b->order : a->row->first - b->row->first;
}

/* Places sorted parts from the left end of their lines, and notes the lines' widths. */
static void fill_lines(Plan *plan, const Part *parts, size_t count, int32_t *widths)
{
    for (size_t i = 0; i < count; i++) {
        const Part *part = &parts[i];
        if (widths[part->line] && part->order != part[-1].order)
            widths[part->line] += PLAN_MARGIN;
        for (int32_t n = 0; n < part->row->count; n++) {
            plan->seats[part->row->first + n].x = widths[part->line]++;
            plan->seats[part->row->first + n].y = part->line;
        }
    }
}

/* A side block keeps a straight edge along the aisle; any other is centred. */
static int32_t indent(const PlanBlock *block, int32_t width)
{
    int32_t spare = block->width - width;
    return block->side == PLAN_LEFT ? spare : block->side == PLAN_RIGHT ? 0 : spare / 2;
}

static void lay_out(Plan *plan, PlanBlock *block, Part *parts, size_t count, Pool *pool)
{
    for (size_t i = 0; i < count; i++)
        describe_part(&parts[i], block->side, pool);
    block->height = assign_lines(parts, count);
    if (counts_down(parts, count))
        for (size_t i = 0; i < count; i++)
            parts[i].line = block->height - 1 - parts[i].line;
    qsort(parts, count, sizeof *parts, compare_parts);
    block->last_line = parts[count - 1].stem;

    int32_t *widths = POOL_NEW(pool, int32_t, (size_t)block->height);
    fill_lines(plan, parts, count, widths);
    for (int32_t line = 0; line < block->height; line++)
        block->width = MAX(block->width, widths[line]);
    for (const Part *part = parts; part < parts + count; part++)
        for (int32_t n = 0; n < part->row->count; n++)
            plan->seats[part->row->first + n].x += indent(block, widths[part->line]);
}

PlanBlock *plan_blocks(Plan *plan, Pool *pool)
{
    PlanBlock *blocks = POOL_NEW(pool, PlanBlock, plan->section_count);
    Part *parts = POOL_NEW(pool, Part, plan->row_count);
    for (size_t i = 0; i < plan->row_count; i++)
        parts[i].row = &plan->rows[i];
    qsort(parts, plan->row_count, sizeof *parts, compare_parts);
    for (size_t first = 0, end = 0; first < plan->row_count; first = end) {
        int32_t section = parts[first].row->section;
        while (end < plan->row_count && parts[end].row->section == section)
            end++;
        PlanBlock *block = &blocks[section];
        block->stem = pool_adopt(pool, plan_words_stem(plan->sections[section].name, &block->side));
        lay_out(plan, block, parts + first, end - first, pool);
    }
    return blocks;
}
