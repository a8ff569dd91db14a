#include "ui/frame.h"
#include "ui/screens.h"

enum { WIDTH = 68, LABEL_WIDTH = 11 };

typedef struct {
    Layer below;
    int page, pages;
} Help;

/* Keys that do not fit go on to further pages, and the advice follows the last of them whole. */
static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Help *self = state;
    g_autoptr(GArray) keys = app_keys(app, self->below);
    for (guint i = keys->len; i > 0; i--)
        if (!g_array_index(keys, BoundKey, i - 1).binding->help)
            g_array_remove_index(keys, i - 1);
    const char *advice = app->trouble ? app->trouble : self->below.screen->advice;
    int count = (int)keys->len, room = area.height - 3;
    int advice_lines =
        advice ? canvas_paragraph(canvas, (Rect){.width = WIDTH}, STYLE_PLAIN, advice) : 0;
    int advice_at = count + 1;
    if (advice_at % room + advice_lines > room)
        advice_at += room - advice_at % room;
    int lines = advice ? advice_at + MIN(advice_lines, room) : count;
    self->pages = (lines + room - 1) / room;
    self->page = MIN(self->page, self->pages - 1);

    const char *title = self->pages > 1 ? APP_TEXT(app, "Help, page %d of %d; Space turns it",
                                                   self->page + 1, self->pages)
                                        : "Help";
    Rect inside = frame_dialog(canvas, area, WIDTH, MIN(lines, room) + 1, title);
    int first = self->page * room, top = inside.y + 1 - first;
    for (int i = first; i < MIN(count, first + room); i++) {
        const Binding *binding = g_array_index(keys, BoundKey, i).binding;
        canvas_text(canvas, inside.x, top + i, LABEL_WIDTH, STYLE_ACCENT, binding->label);
        canvas_text(canvas, inside.x + LABEL_WIDTH, top + i, WIDTH - LABEL_WIDTH, STYLE_PLAIN,
                    binding->help);
    }
    if (advice && self->page == self->pages - 1)
        canvas_paragraph(canvas, (Rect){inside.x, top + advice_at, WIDTH, lines - advice_at},
                         app->trouble ? STYLE_WARNING : STYLE_DIM, advice);
}

static void turn_page(App *app, void *state, Press press)
{
    Help *self = state;
    bool is_back = press.key == PRESS_UP || press.key == PRESS_PAGE_UP;
    if (is_back)
        self->page -= self->page > 0;
    else if (self->page + 1 < self->pages)
        self->page++;
    else if (press.key == ' ' || press.key == PRESS_CLICK)
        app_close(app, self, press);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ESCAPE, PRESS_ENTER, '?', 'q'},
     .label = "Esc",
     .name = "Close",
     .run = app_close},
    {.keys = {PRESS_F1}, .run = app_close},
    {.keys = {' ', PRESS_CLICK}, .run = turn_page},
    {.keys = {PRESS_UP, PRESS_DOWN, PRESS_PAGE_UP, PRESS_PAGE_DOWN}, .run = turn_page},
    {.keys = {0}},
};

static const Screen dialog = {.is_dialog = true, .bindings = bindings, .draw = draw};

void help_open(App *app)
{
    app_open(app, &dialog, g_memdup2(&(Help){.below = app_top(app)}, sizeof(Help)));
}
