#include "ui/frame.h"
#include "ui/screens.h"

enum { WIDTH = 68, LABEL_WIDTH = 11 };

static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    const Layer *below = self;
    g_autoptr(GArray) keys = app_keys(app, *below);
    const char *advice = app->trouble ? app->trouble : below->screen->advice;
    int lines =
        advice ? 1 + canvas_paragraph(canvas, (Rect){.width = WIDTH}, STYLE_PLAIN, advice) : 0;
    for (guint i = 0; i < keys->len; i++)
        lines += g_array_index(keys, BoundKey, i).binding->help != NULL;

    Rect inside = frame_dialog(canvas, area, WIDTH, lines + 1, "Help");
    int y = inside.y + 1;
    for (guint i = 0; i < keys->len; i++) {
        const Binding *binding = g_array_index(keys, BoundKey, i).binding;
        if (!binding->help)
            continue;
        canvas_text(canvas, inside.x, y, LABEL_WIDTH, STYLE_ACCENT, binding->label);
        canvas_text(canvas, inside.x + LABEL_WIDTH, y++, WIDTH - LABEL_WIDTH, STYLE_PLAIN,
                    binding->help);
    }
    if (advice)
        canvas_paragraph(canvas, (Rect){inside.x, y + 1, WIDTH, inside.y + inside.height - y - 1},
                         app->trouble ? STYLE_WARNING : STYLE_DIM, advice);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ESCAPE, PRESS_ENTER, '?', 'q'},
     .label = "Esc",
     .name = "Close",
     .run = app_close},
    {.keys = {PRESS_CLICK, PRESS_F1}, .run = app_close},
    {.keys = {0}},
};

static const Screen dialog = {.is_dialog = true, .bindings = bindings, .draw = draw};

void help_open(App *app)
{
    Layer below = app_top(app);
    app_open(app, &dialog, g_memdup2(&below, sizeof below));
}
