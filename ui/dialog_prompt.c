#include "ui/frame.h"
#include "ui/line.h"
#include "ui/screens.h"

typedef struct {
    Prompt prompt;
    Line line;
} Asking;

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Asking *self = state;
    bool has_pad = self->prompt.is_number;
    Rect inside = frame_dialog(canvas, area, has_pad ? 2 * LINE_PAD_WIDTH : 48,
                               has_pad ? LINE_PAD_HEIGHT + 2 : 5, self->prompt.title);
    canvas_text(canvas, inside.x, inside.y + 1, inside.width, STYLE_PLAIN, self->prompt.question);
    line_draw(&self->line, canvas, inside.x, inside.y + 3,
              inside.width - (has_pad ? LINE_PAD_WIDTH + 1 : 0));
    if (has_pad) {
        line_draw_pad(app, canvas, inside.x + LINE_PAD_WIDTH, inside.y + 1, false);
        frame_button(app, canvas, inside.x, inside.y + LINE_PAD_HEIGHT, "Enter  OK", PRESS_ENTER);
    }
}

static bool type(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Asking *self = state;
    return line_type(&self->line, press, self->prompt.is_number ? G_CSET_DIGITS : NULL);
}

static void take(App *app, void *state, Press press)
{
    const Asking *self = state;
    const char *wrong = self->prompt.take(app, self->prompt.owner, self->line.text);
    if (wrong)
        app_notice(app, STYLE_WARNING, "%s", wrong);
    else
        app_close(app, state, press);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER}, .label = "Enter", .name = "OK", .run = take},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Cancel", .run = app_close},
    {.keys = {0}},
};

static const Screen dialog = {.is_dialog = true, .bindings = bindings, .draw = draw, .type = type};

void prompt_open(App *app, Prompt prompt)
{
    app_open(app, &dialog, g_memdup2(&(Asking){.prompt = prompt}, sizeof(Asking)));
}
