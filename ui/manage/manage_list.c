/* The rows of one topic, with a key for each of its tasks. */
#include "base/text.h"
#include "tickets/cancel.h"
#include "ui/frame.h"
#include "ui/manage/manage.h"
#include "ui/screens.h"
#include "ui/widgets/selection.h"
#include "ui/widgets/tile.h"

#include <string.h>

enum { MOST_BINDINGS = 24, GAP = 2, PRESS_ROW = PRESS_OWN };

static void open_desk(App *app, Id row G_GNUC_UNUSED)
{
    desk_screen_open(app);
}

static void open_stand(App *app, Id row G_GNUC_UNUSED)
{
    stand_screen_open(app);
}

/* The topics whose rows have a screen of their own. */
static const struct {
    const Topic *topic;
    const char *name, *help;
    void (*open)(App *app, Id row);
} insides[] = {
    {&price_topic, "Grid", "Set its prices by seat category and ticket type", manage_prices_open},
    {&table_topic, "Stand", "Open the host stand", open_stand},
    {&lot_topic, "Desk", "Open the auction desk", open_desk},
    {&bidder_topic, "Desk", "Open the auction desk", open_desk},
};

typedef struct {
    const Topic *topic;
    Screen screen;
    Binding bindings[MOST_BINDINGS];
    Pool *pool; /* for the screen's life */
    List terms;
    void (*open)(App *app, Id row);

    Study study; /* of a List, of copies */
    List rows;
    Selection selection;
    Line search;
    bool with_past;
    Doing doing;
} Listing;

typedef struct {
    const Topic *topic;
    Line search;
    bool with_past;
} Wanted;

static const void *read_rows(Txn *txn, const void *args, Pool *pool)
{
    const Wanted *wanted = args;
    List all = topic_rows(txn, wanted->topic, wanted->with_past);
    List rows = {POOL_NEW(pool, const void *, all.count), 0};
    for (size_t i = 0; i < all.count; i++)
        if (!wanted->search.text[0] ||
            text_matches(topic_name(txn, wanted->topic, all.items[i]), wanted->search.text))
            rows.items[rows.count++] = shape_copy(topic_shape(wanted->topic), all.items[i], pool);
    return pool_copy(pool, &rows, sizeof rows);
}

static void follow_rows(App *app, Listing *self, bool waits)
{
    const List *rows = (waits ? study_await : study_follow)(
        app, &self->study, QUESTION(read_rows, Wanted, self->topic, self->search, self->with_past));
    self->rows = rows ? *rows : (List){0};
}

/* Any key but the one that leaves may be aimed at a row. */
static bool await_rows(App *app, void *self, Press press)
{
    follow_rows(app, self, press.key != PRESS_ESCAPE);
    return false;
}

/* The widest columns give way until all fit. */
static void fit(int *widths, size_t count, int room)
{
    for (size_t i = 0; i < count; i++)
        room -= widths[i] + GAP;
    for (; room < 0; room++) {
        size_t widest = 0;
        for (size_t i = 1; i < count; i++)
            widest = widths[i] > widths[widest] ? i : widest;
        widths[widest]--;
    }
}

static void draw_table(App *app, Listing *self, Canvas *canvas, Rect area)
{
    const Selection *selection = &self->selection;
    size_t columns = self->terms.count;
    size_t lines = 1 + MIN(self->rows.count - selection->top, selection->shown);
    const char **cells = POOL_NEW(txn_pool(app->txn), const char *, lines *columns);
    int *widths = POOL_NEW(txn_pool(app->txn), int, columns);
    for (size_t i = 0; i < lines * columns; i++) {
        const Term *term = self->terms.items[i % columns];
        cells[i] = i < columns ? term->label
                               : term_cell(app->txn, term,
                                           self->rows.items[selection->top + i / columns - 1]);
        widths[i % columns] =
            MAX(widths[i % columns], MIN(canvas_text_width(cells[i]), area.width));
    }
    fit(widths, columns, area.width - 1);
    for (size_t line = 0; line < lines; line++) {
        Rect row = {0, area.y + (int)line, area.width, 1};
        for (size_t i = 0, x = 2; i < columns; x += (size_t)widths[i++] + GAP) {
            const char *cell = cells[line * columns + i];
            bool is_number = ((const Term *)self->terms.items[i])->notation->is_number;
            int margin = is_number ? MAX(0, widths[i] - canvas_text_width(cell)) : 0;
            canvas_text(canvas, (int)x + margin, row.y, widths[i], line ? STYLE_PLAIN : STYLE_DIM,
                        cell);
        }
        if (!line)
            continue;
        size_t index = selection->top + line - 1;
        frame_row(canvas, row, index == selection->index);
        app_button_for(app, row, PRESS_ROW, ((const Row *)self->rows.items[index])->id);
    }
}

static void draw_single(App *app, const Listing *self, Canvas *canvas, Rect area)
{
    for (size_t i = 0; i < self->terms.count; i++) {
        const Term *term = self->terms.items[i];
        int y = area.y + (int)i;
        canvas_text(canvas, 2, y, 14, STYLE_DIM, term->label);
        canvas_text(canvas, 16, y, area.width - 17, STYLE_STRONG,
                    term_cell(app->txn, term, self->rows.items[0]));
    }
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Listing *self = state;
    follow_rows(app, self, false);
    List rows = self->rows;
    area = tile_bar(app, canvas, area, self->bindings, self);
    Rect table = {area.x, area.y + 2, area.width, area.height - 3};
    selection_reveal(&self->selection, rows, (size_t)table.height - 1);
    const char *place = APP_TEXT(app, "%zu of %zu%s", rows.count ? self->selection.index + 1 : 0,
                                 rows.count, self->with_past ? ", past ones too" : "");
    int end = frame_text_right(canvas, area.width - 1, area.y, STYLE_DIM,
                               self->topic->is_single    ? ""
                               : self->study.is_answered ? place
                                                         : "Reading...");
    canvas_text(canvas, 2, area.y, end - 3, STYLE_ACCENT,
                self->search.text[0] ? APP_TEXT(app, "Search: %s", self->search.text)
                                     : self->topic->summary);
    const char *progress = manage_progress(app, &self->doing);
    if (progress)
        canvas_text(canvas, 2, area.y + 1, area.width - 3, STYLE_WARNING, progress);
    if (!rows.count)
        canvas_text(canvas, 2, table.y + 1, area.width - 4, STYLE_PLAIN,
                    !self->study.result    ? (self->study.refusal ? self->study.refusal : "")
                    : self->search.text[0] ? "Nothing matches. / changes the search."
                                           : "There are none.");
    else if (self->topic->is_single)
        draw_single(app, self, canvas, table);
    else
        draw_table(app, self, canvas, table);
}

static const Row *chosen(Listing *self)
{
    return selection_find(&self->selection, self->rows);
}

static const char *unless_server(App *app, void *self)
{
    return asking_why_not(app, &((Listing *)self)->doing.asking);
}

static const char *unless_row(App *app, void *self)
{
    return chosen(self) ? unless_server(app, self) : "The list is empty.";
}

static void start(App *app, void *state, Press press)
{
    Listing *self = state;
    Job job = {self->topic, self->topic->tasks, NULL};
    while ((gunichar)job.task->key != press.key)
        job.task++;
    job.chosen = task_needs_row(job) ? chosen(self) : NULL;
    if (job.chosen && job.task->type == &show_cancel)
        cancel_show_open(app, ((const Row *)job.chosen)->id);
    else
        manage_start(app, &self->doing, job);
}

static void go_in(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Listing *self = state;
    const Row *row = chosen(self);
    self->open(app, row ? row->id : ID_NONE);
}

static void move(App *app, void *state, Press press)
{
    Listing *self = state;
    selection_steer(&self->selection, self->rows, press, app->tapped);
}

static const char *take_search(App *app G_GNUC_UNUSED, void *state, const char *text)
{
    Listing *self = state;
    line_set(&self->search, text);
    study_reopen(&self->study);
    return NULL;
}

static void search(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){"Search", "Words of its name; none for all", .take = take_search,
                              .owner = self});
}

static void toggle_past(App *app G_GNUC_UNUSED, void *state, Press press G_GNUC_UNUSED)
{
    Listing *self = state;
    self->with_past = !self->with_past;
    study_reopen(&self->study);
}

static void hear(App *app, void *self, unsigned request, Answer answer)
{
    manage_hear(app, &((Listing *)self)->doing, request, answer);
}

static void close_list(App *app G_GNUC_UNUSED, void *state)
{
    Listing *self = state;
    manage_end(&self->doing);
    study_clear(&self->study);
    pool_free(self->pool);
}

static const Binding common[] = {
    TILE_BACK,
    {.keys = {'/'}, .label = "/", .name = "Search", .help = "Search by name", .run = search},
    {.keys = {'p'}, .label = "p", .help = "List what is over or gone too", .run = toggle_past},
    SELECTION_BINDINGS(move, "a row"),
    {.keys = {PRESS_ROW}, .run = move},
};

static void bind_keys(Listing *self)
{
    Binding *next = self->bindings;
    for (const Task *task = self->topic->tasks; task->verb; task++) {
        char *name = pool_text(self->pool, task->verb);
        name[0] = g_ascii_toupper(name[0]);
        bool needs_row = task_needs_row((Job){self->topic, task, NULL});
        *next++ = (Binding){.keys = {(gunichar)task->key},
                            .label = pool_printf(self->pool, "%c", task->key),
                            .tile = name,
                            .help = task->summary,
                            .run = start,
                            .unavailable = needs_row ? unless_row : unless_server};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(insides); i++)
        if (insides[i].topic == self->topic) {
            self->open = insides[i].open;
            *next++ = (Binding){.keys = {PRESS_ENTER},
                                .label = "Enter",
                                .tile = insides[i].name,
                                .help = insides[i].help,
                                .run = go_in};
        }
    g_assert(next + G_N_ELEMENTS(common) < self->bindings + MOST_BINDINGS);
    memcpy(next, common, sizeof common);
    next->tile = NULL;
}

void manage_list_open(App *app, const Topic *topic)
{
    Listing *self = g_new(Listing, 1);
    *self = (Listing){.topic = topic, .pool = pool_new()};
    self->terms = term_list(topic, topic_shape(topic), topic->columns, self->pool);
    bind_keys(self);
    self->screen = (Screen){.title = topic->title,
                            .bindings = self->bindings,
                            .advice = topic->advice,
                            .draw = draw,
                            .type = await_rows,
                            .hear = hear,
                            .close = close_list};
    app_open(app, &self->screen, self);
}
