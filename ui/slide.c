#include "ui/slide.h"

#include <string.h>

/* Savings are in cells that need not be sent. */
enum { MOST_LINES = 8, MOST_COLUMNS = 32, SAMPLED_LINES = 4, LEAST_SAVING = 60, COST_OF_A_LINE = 3 };

static const Cell blank = {.text = {' '}};

/* The places from `first` up to `end` get what stood `by` places further on. */
typedef struct {
    int first, end, by, saving;
} Shift;

/* One number for each cell. Two that clash only make for a poorer guess. */
typedef struct {
    int width, height;
    const guint32 *before, *after;
} Pair;

static guint32 *number_cells(const Canvas *canvas)
{
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    guint32 *numbers = g_new0(guint32, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = canvas->cells[i].text[0] * STYLE_COUNT + canvas->cells[i].style;
    return numbers;
}

static int count_changes(const guint32 *before, const guint32 *after, int count)
{
    int changes = 0;
    for (int i = 0; i < count; i++)
        changes += before[i] != after[i];
    return changes;
}

/* Among `count` places of `size` cells each: lines of a canvas, or cells of a line. */
static inline Shift best_run(const guint32 *before, const guint32 *after, int count, int size, int by)
{
    Shift best = {0}, run = {.first = MAX(0, -by), .by = by};
    for (int place = run.first; place < MIN(count, count - by); place++) {
        int at = place * size, from = (place + by) * size;
        run.end = place + 1;
        run.saving += count_changes(before + at, after + at, size) -
                      count_changes(before + from, after + at, size);
        if (run.saving <= 0)
            run = (Shift){.first = run.end, .by = by};
        else if (run.saving > best.saving)
            best = run;
    }
    return best;
}

/* Moves `count` cells as the terminal would, and blanks those that are left behind. */
static void move_cells(Cell *cells, int count, int by)
{
    int kept = count - ABS(by);
    memmove(cells + MAX(0, -by), cells + MAX(0, by), (size_t)kept * sizeof *cells);
    for (int i = 0; i < ABS(by); i++)
        cells[(by > 0 ? kept : 0) + i] = blank;
}

static int scroll_lines(Canvas *canvas, Pair pair)
{
    Shift shift = {0};
    for (int by = -MOST_LINES; by <= MOST_LINES; by++) {
        Shift run = best_run(pair.before, pair.after, pair.height, pair.width, by);
        shift = run.saving > shift.saving ? run : shift;
    }
    int first = (shift.first + MIN(0, shift.by)) * pair.width;
    move_cells(canvas->cells + first, (shift.end - shift.first + ABS(shift.by)) * pair.width,
               shift.by * pair.width);
    return shift.saving;
}

static bool has_wide_character(const Cell *line, int width)
{
    for (int x = 0; x < width; x++)
        if (!line[x].text[0])
            return true;
    return false;
}

/* A pane moves as one, so some of its lines tell how far. */
static int columns_moved(Pair pair)
{
    int best = 0, best_saving = 0;
    for (int by = -MOST_COLUMNS; by <= MOST_COLUMNS; by++) {
        int saving = 0;
        for (int i = 1; i <= SAMPLED_LINES; i++) {
            int at = pair.height * i / (SAMPLED_LINES + 2) * pair.width;
            saving += best_run(pair.before + at, pair.after + at, pair.width, 1, by).saving;
        }
        best = saving > best_saving ? by : best;
        best_saving = MAX(saving, best_saving);
    }
    return best;
}

/* Takes out what leaves the pane. The second step then puts in what enters it. */
static int shorten_lines(Canvas *canvas, const Canvas *after, Pair pair)
{
    int saving = 0, by = columns_moved(pair);
    for (int at = 0; by && at < pair.width * pair.height; at += pair.width) {
        Shift shift = best_run(pair.before + at, pair.after + at, pair.width, 1, by);
        if (shift.saving <= COST_OF_A_LINE || has_wide_character(canvas->cells + at, pair.width) || has_wide_character(after->cells + at, pair.width))
            continue;
        /* The other way round, the step is what comes after, less what enters. */
        if (by < 0)
            memcpy(canvas->cells + at, after->cells + at, (size_t)pair.width * sizeof(Cell));
        int x = shift.first + MIN(0, by);
        move_cells(canvas->cells + at + x, pair.width - x, ABS(by));
        saving += shift.saving - COST_OF_A_LINE;
    }
    return saving;
}

Canvas *slide_between(const Canvas *before, const Canvas *after)
{
    g_autofree guint32 *old = number_cells(before), *new = number_cells(after);
    Pair pair = {before->width, before->height, old, new};
    int changes = count_changes(old, new, pair.width * pair.height);
    if (changes < LEAST_SAVING)
        return NULL;
    g_autoptr(Canvas) scrolled = canvas_copy(before);
    g_autoptr(Canvas) shortened = canvas_copy(before);
    int down = scroll_lines(scrolled, pair), across = shorten_lines(shortened, after, pair);
    if (MAX(down, across) < MAX(LEAST_SAVING, changes / 3))
        return NULL;
    return down >= across ? g_steal_pointer(&scrolled) : g_steal_pointer(&shortened);
}
