#include "ui/paint/slide.h"

/* Savings are in cells that need not be sent. */
enum { MOST_LINES = 8, MOST_COLUMNS = 32, SAMPLED_LINES = 4, LEAST_SAVING = 60 };

/* One number for each cell. Two that clash only make for a poorer guess. */
typedef struct {
    int width, height;
    const guint32 *before, *after;
} Pair;

/* The lines or columns from `first` up to `end`. */
typedef struct {
    int first, end, saving;
} Span;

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

/* If the cells from `at` on were given what stood `by` cells further. */
static int saving(Pair pair, int at, int count, int by)
{
    return count_changes(pair.before + at, pair.after + at, count) -
           count_changes(pair.before + at + by, pair.after + at, count);
}

/* Takes the saving of the next place into the span that ends there, and keeps the best so far. */
static void extend(Span *span, Span *best, int saved)
{
    *span = (Span){span->first, span->end + 1, span->saving + saved};
    if (span->saving <= 0)
        *span = (Span){span->end, span->end, 0};
    else if (span->saving > best->saving)
        *best = *span;
}

static Span best_lines(Pair pair, Span columns, int up, int left)
{
    Span best = {0}, span = {MAX(0, -up), MAX(0, -up), 0};
    for (int y = span.first; y < MIN(pair.height, pair.height - up); y++)
        extend(&span, &best,
               saving(pair, y * pair.width + columns.first, columns.end - columns.first,
                      up * pair.width + left));
    return best;
}

/* Judged by every so many lines. */
static Span best_columns(Pair pair, int left, int stride)
{
    Span best = {0}, span = {MAX(0, -left), MAX(0, -left), 0};
    for (int x = span.first; x < MIN(pair.width, pair.width - left); x++) {
        int saved = 0;
        for (int y = stride / 2; y < pair.height; y += stride)
            saved += saving(pair, y * pair.width + x, 1, left);
        extend(&span, &best, saved);
    }
    return best;
}

static int find_upward(Pair pair, Slide *slide)
{
    int most = 0;
    for (int up = -MOST_LINES; up <= MOST_LINES; up++) {
        Span lines = best_lines(pair, (Span){0, pair.width, 0}, up, 0);
        if (lines.saving > most)
            *slide = (Slide){
                {0, lines.first + MIN(0, up), pair.width, lines.end - lines.first + ABS(up)},
                up,
                0};
        most = MAX(most, lines.saving);
    }
    return most;
}

static int find_sideways(Pair pair, Slide *slide)
{
    int most = 0, left = 0;
    for (int tried = -MOST_COLUMNS; tried <= MOST_COLUMNS; tried++) {
        int saved = best_columns(pair, tried, MAX(pair.height / SAMPLED_LINES, 1)).saving;
        left = saved > most ? tried : left;
        most = MAX(most, saved);
    }
    Span columns = best_columns(pair, left, 1), lines = best_lines(pair, columns, 0, left);
    *slide = (Slide){{columns.first + MIN(0, left), lines.first,
                      columns.end - columns.first + ABS(left), lines.end - lines.first},
                     0,
                     left};
    return lines.saving;
}

static bool has_wide_character(const Canvas *canvas, Rect lines)
{
    for (int i = lines.y * canvas->width; i < (lines.y + lines.height) * canvas->width; i++)
        if (!canvas->cells[i].text[0])
            return true;
    return false;
}

Slide slide_find(const Canvas *before, const Canvas *after)
{
    g_autofree guint32 *old = number_cells(before), *new = number_cells(after);
    Pair pair = {before->width, before->height, old, new};
    int changes = count_changes(old, new, pair.width * pair.height);
    if (changes < LEAST_SAVING)
        return (Slide){0};
    Slide upward = {0}, sideways = {0};
    int up = find_upward(pair, &upward), left = find_sideways(pair, &sideways);
    left = has_wide_character(before, sideways.area) ? 0 : left;
    if (MAX(up, left) < MAX(LEAST_SAVING, changes / 3))
        return (Slide){0};
    return up >= left ? upward : sideways;
}
