/* A link or a token, which is shown only once. */
#include "ui/manage/manage.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"

typedef struct {
    Line headline, use, secret;
} Secret;

static void copy(App *app, void *self, Press press G_GNUC_UNUSED)
{
    tty_copy(((Secret *)self)->secret.text);
    app_notice(app, STYLE_GOOD, "Sent to the clipboard, if this terminal program allows that.");
}

static const Binding bindings[] = {
    {.keys = {'c'},
     .label = "c",
     .name = "Copy",
     .tile = "Copy",
     .help = "Copy it to the clipboard",
     .run = copy},
    TILE_BACK,
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Secret *self = state;
    area = tile_bar(app, canvas, area, bindings, state);
    canvas_text(canvas, 0, area.y + 1, area.width, STYLE_GOOD, self->headline.text);
    int y = area.y + 3;
    y += canvas_paragraph(canvas, (Rect){0, y, area.width, 3}, STYLE_PLAIN, self->use.text) + 1;
    y += canvas_paragraph(canvas, (Rect){0, y, area.width, area.height - y}, STYLE_STRONG,
                          self->secret.text);
    canvas_text(canvas, 0, y + 1, area.width, STYLE_DIM,
                "To select it with the mouse, hold Shift.");
}

static const Screen screen = {.title = "Shown once", .bindings = bindings, .draw = draw};

void manage_secret_open(App *app, Outcome outcome)
{
    Secret *self = g_new(Secret, 1);
    line_set(&self->headline, outcome.headline);
    line_set(&self->use, outcome.secret_use);
    line_set(&self->secret, outcome.secret);
    app_open(app, &screen, self);
}
