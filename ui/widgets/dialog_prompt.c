#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/line.h"
#include "ui/widgets/tile.h"

typedef struct {
    Prompt prompt;
    Line line;
    Keyboard keyboard;
    bool has_point;
    bool goes_on; /* `take` has set the next question */
} Prompting;

static bool type(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Prompting *self = state;
    return keyboard_type(&self->keyboard, press) || line_type(&self->line, press,
                                                              !self->prompt.is_number ? NULL
                                                              : self->has_point ? G_CSET_DIGITS ".,"
                                                                                : G_CSET_DIGITS);
}

static void take(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Prompting *self = state;
    self->goes_on = false;
    const char *wrong = self->prompt.take(app, self->prompt.owner, self->line.text);
    if (wrong)
        app_notice(app, STYLE_WARNING, "%s", wrong);
    else if (!self->goes_on)
        app_dismiss(app, self);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER}, .label = "Enter", .name = "OK", .tile = "OK", .run = take},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Cancel", .tile = "Cancel", .run = app_close},
    {.keys = {0}},
};

static void draw_for_number(App *app, Prompting *self, Canvas *canvas, Rect area)
{
    int left = 26;
    Rect inside = frame_dialog(canvas, area, left + 2 + LINE_PAD_WIDTH, LINE_PAD_HEIGHT + 2,
                               self->prompt.title);
    canvas_paragraph(canvas, (Rect){inside.x, inside.y + 1, left, 3}, STYLE_PLAIN,
                     self->prompt.question);
    line_draw(&self->line, canvas, inside.x, inside.y + 5, left);
    line_draw_pad(app, canvas, inside.x + left + 2, inside.y + 1, self->has_point);
    tile_grid(app, canvas, (Rect){inside.x, inside.y + LINE_PAD_HEIGHT, left, 2}, 2, bindings,
              self);
}

static void draw_for_text(App *app, Prompting *self, Canvas *canvas, Rect area)
{
    int unit = tile_height(area);
    Rect inside = frame_dialog(canvas, area, KEYBOARD_WIDTH(unit), (KEYBOARD_ROWS + 1) * unit + 6,
                               self->prompt.title);
    canvas_paragraph(canvas, (Rect){inside.x, inside.y + 1, inside.width, 2}, STYLE_PLAIN,
                     self->prompt.question);
    line_draw(&self->line, canvas, inside.x, inside.y + 4, inside.width);
    keyboard_draw(app, &self->keyboard, canvas,
                  (Rect){inside.x - 1, inside.y + 6, inside.width + 2, KEYBOARD_ROWS * unit},
                  false);
    tile_grid(app, canvas,
              (Rect){inside.x - 1, inside.y + inside.height - unit, inside.width + 3, unit}, 2,
              bindings, self);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Prompting *self = state;
    (self->prompt.is_number ? draw_for_number : draw_for_text)(app, self, canvas, area);
}

static const Screen dialog = {
    .is_dialog = true, .takes_bursts = true, .bindings = bindings, .draw = draw, .type = type};

void prompt_open(App *app, Prompt prompt)
{
    Prompting *self = g_new0(Prompting, 1);
    self->prompt = prompt;
    line_set(&self->line, prompt.text);
    app_open(app, &dialog, self);
}

void prompt_go_on(App *app, Prompt prompt)
{
    Prompting *self = app_top(app).self;
    *self = (Prompting){.prompt = prompt, .goes_on = true};
    line_set(&self->line, prompt.text);
}

void prompt_open_amount(App *app, Prompt prompt)
{
    prompt.is_number = true;
    prompt_open(app, prompt);
    ((Prompting *)app_top(app).self)->has_point = true;
}
