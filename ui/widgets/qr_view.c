#include "ui/widgets/qr_view.h"

#include "print/render.h"

static GStrv lines_of(const char *text)
{
    g_autofree char *blocks = render_screen_code(text);
    return g_strsplit(blocks, "\n", -1);
}

Rect qr_view_size(const Canvas *canvas, const char *text)
{
    g_auto(GStrv) lines = lines_of(text);
    int width = *lines && !canvas->ascii ? canvas_text_width(*lines) : 0;
    return (Rect){.width = width, .height = (width + 1) / 2};
}

void qr_view_draw(Canvas *canvas, Rect box, const char *text)
{
    g_auto(GStrv) lines = lines_of(text);
    canvas_fill(canvas, box, STYLE_KEY, " ");
    for (int i = 0; i < box.height && lines[i]; i++)
        canvas_text(canvas, box.x, box.y + i, box.width, STYLE_KEY, lines[i]);
}
