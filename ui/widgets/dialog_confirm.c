#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"

#include <string.h>

enum { WIDTH = 60 };

typedef struct {
    const char *title;
    void (*confirmed)(App *app, void *owner);
    void *owner;
    char text[];
} Confirm;

static void yes(App *app, void *state, Press press)
{
    const Confirm *self = state;
    app_close(app, state, press);
    self->confirmed(app, self->owner);
}

/* Enter answers neither: it may have been meant for the screen that this one covered. */
static const Binding question_bindings[] = {
    {.keys = {'y'}, .label = "y", .name = "Yes", .tile = "Yes", .run = yes},
    {.keys = {PRESS_ESCAPE, 'n'}, .label = "Esc", .name = "No", .tile = "No", .run = app_close},
    {.keys = {0}},
};
static const Binding warning_bindings[] = {
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Understood",
     .tile = "Understood",
     .run = app_close},
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Confirm *self = state;
    int lines = canvas_paragraph(canvas, (Rect){.width = WIDTH}, STYLE_PLAIN, self->text);
    Rect inside = frame_dialog(canvas, area, WIDTH, lines + 4, self->title);
    canvas_paragraph(canvas, (Rect){inside.x, inside.y + 1, WIDTH, inside.height - 4},
                     self->confirmed ? STYLE_PLAIN : STYLE_WARNING, self->text);
    tile_grid(app, canvas, (Rect){inside.x, inside.y + inside.height - 2, WIDTH, 2}, 3,
              self->confirmed ? question_bindings : warning_bindings, state);
}

static const Screen question = {.is_dialog = true, .bindings = question_bindings, .draw = draw};
static const Screen warning = {.is_dialog = true, .bindings = warning_bindings, .draw = draw};

void confirm_open(App *app, const char *title, const char *text,
                  void (*confirmed)(App *app, void *owner), void *owner)
{
    size_t size = strlen(text) + 1;
    Confirm *self = g_malloc(sizeof *self + size);
    *self = (Confirm){.title = title, .confirmed = confirmed, .owner = owner};
    memcpy(self->text, text, size);
    app_open(app, confirmed ? &question : &warning, self);
}
