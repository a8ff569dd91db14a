/* Which shows a door admits to. */
#include "tickets/hall.h"
#include "ui/frame.h"
#include "ui/till/door.h"
#include "ui/widgets/selection.h"
#include "ui/widgets/tile.h"

enum { WIDTH = 70, ROWS = 10 };

typedef struct {
    Door *door;
    Selection selection;
} Choosing;

List door_chosen_shows(App *app, const Door *door)
{
    Pool *pool = txn_pool(app->txn);
    List shows = {POOL_NEW(pool, const void *, door->chosen->len), door->chosen->len};
    for (guint i = 0; i < door->chosen->len; i++)
        shows.items[i] = pool_text(pool, id_text(g_array_index(door->chosen, Id, i)).text);
    return shows;
}

List door_shows_near(App *app, Time before, Time after)
{
    Time now = txn_now(app->txn);
    return txn_list(app->txn, (Scan){.index = &shows_by_start,
                                     .after = table_place_after(now - before - 1),
                                     .until = now + after});
}

static List offered(App *app)
{
    return door_shows_near(app, HOURS(18), HOURS(36));
}

static void toggle(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Choosing *self = state;
    GArray *chosen = self->door->chosen;
    const Show *show = selection_aim(&self->selection, offered(app), app->tapped);
    for (guint i = 0; show && i < chosen->len; i++)
        if (id_equal(g_array_index(chosen, Id, i), show->row.id)) {
            g_array_remove_index(chosen, i);
            return;
        }
    if (show && chosen->len < SCAN_MAX_SHOWS)
        g_array_append_vals(chosen, &show->row.id, 1);
}

static void move(App *app, void *self, Press press)
{
    selection_move(&((Choosing *)self)->selection, offered(app), press);
}

static void follow_clock(App *app, void *self, Press press)
{
    g_array_set_size(((Choosing *)self)->door->chosen, 0);
    app_close(app, self, press);
}

static const Binding bindings[] = {
    {.keys = {' '}, .label = "Space", .name = "Tick or untick", .run = toggle},
    SELECTION_BINDINGS(move, "a show"),
    {.keys = {PRESS_BACKSPACE},
     .label = "Backspace",
     .name = "Go by the clock",
     .tile = "Go by the clock",
     .run = follow_clock},
    {.keys = {PRESS_ENTER, PRESS_ESCAPE, PRESS_F2},
     .label = "Enter",
     .name = "Done",
     .tile = "Done",
     .run = app_close},
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Choosing *self = state;
    List shows = offered(app), ticked = door_chosen_shows(app, self->door);
    Rect inside = frame_dialog(canvas, area, WIDTH, ROWS + 5, "This door admits to");
    canvas_text(canvas, inside.x, inside.y, WIDTH, STYLE_DIM,
                shows.count ? "With none ticked, the shows that start within two hours of now."
                            : "There are no shows today or tomorrow.");
    const Show *current = selection_find(&self->selection, shows);
    size_t end = selection_reveal(&self->selection, shows, ROWS);
    for (size_t i = self->selection.top; i < end; i++) {
        const Show *show = shows.items[i];
        const Hall *hall = txn_get(app->txn, &hall_table, show->hall);
        Rect row = {inside.x, inside.y + 2 + (int)(i - self->selection.top), WIDTH, 1};
        canvas_printf(canvas, row.x + 2, row.y, WIDTH - 20, STYLE_PLAIN, "[%c] %s  %s",
                      ticked.count && judge_is_open(app->txn, show, ticked) ? 'x' : ' ',
                      app_time(app, show->starts_at, "%a %H:%M"), show->title);
        canvas_text(canvas, row.x + WIDTH - 16, row.y, 16, STYLE_DIM,
                    show->cancelled_at ? "cancelled"
                    : hall             ? hall->name
                                       : "");
        frame_row(canvas, row, show == current);
        app_button_for(app, row, ' ', show->row.id);
    }
    tile_grid(app, canvas, (Rect){inside.x, inside.y + inside.height - 2, WIDTH, 2}, 2, bindings,
              self);
}

/* A scan puts the dialog away and goes to the door. */
static const Screen dialog = {
    .is_dialog = true, .bindings = bindings, .draw = draw, .type = app_give_way};

void door_shows_open(App *app, Door *door)
{
    Choosing choice = {.door = door};
    List open = door_shows_near(app, JUDGE_DOORS_OPEN, DAYS(1));
    if (open.count)
        choice.selection.id = ((const Show *)open.items[0])->row.id;
    app_open(app, &dialog, g_memdup2(&choice, sizeof choice));
}
