#include "ui/widgets/tile.h"

#include "ui/frame.h"

enum { ROOMY_WIDTH = 110, ROOMY_HEIGHT = 30 };

int tile_height(Rect screen)
{
    return screen.width >= ROOMY_WIDTH && screen.height >= ROOMY_HEIGHT ? 3 : 2;
}

void tile_draw(App *app, Canvas *canvas, Rect area, Style style, const char *text, gunichar key)
{
    Style edge = theme_look(style)->edge;
    Rect face = {area.x, area.y + (area.height > 2), area.width - 1, MAX(area.height - 2, 1)};
    canvas_fill(canvas, area, STYLE_PLAIN, " ");
    canvas_fill(canvas, face, style, " ");
    frame_text_centre(canvas, (Rect){face.x, face.y + (face.height - 1) / 2, face.width, 1}, style,
                      text);
    if (face.y > area.y)
        canvas_fill(canvas, (Rect){face.x, face.y - 1, face.width, 1}, edge ? edge : style,
                    canvas_sign(canvas, edge ? "▄" : "┄", " "));
    canvas_fill(canvas, (Rect){face.x, face.y + face.height, face.width, 1}, edge ? edge : style,
                edge ? canvas_sign(canvas, "▀", "-") : canvas_sign(canvas, "┄", "."));
    app_button(app, area, key);
}

Rect tile_part(Rect row, int index, int count)
{
    int left = row.width * index / count, right = row.width * (index + 1) / count;
    return (Rect){row.x + left, row.y, right - left, row.height};
}

void tile_grid(App *app, Canvas *canvas, Rect first_row, int columns, const Binding *bindings,
               void *self)
{
    int count = 0, drawn = 0;
    for (const Binding *binding = bindings; binding->keys[0]; binding++)
        count += binding->tile != NULL;
    columns = columns ? columns : MAX(count, 1);
    for (const Binding *binding = bindings; binding->keys[0]; binding++) {
        if (!binding->tile)
            continue;
        Rect area = tile_part(first_row, drawn % columns, columns);
        area.y += drawn / columns * area.height;
        bool usable = !binding->unavailable || !binding->unavailable(app, self);
        Style style = !usable ? STYLE_DIM : drawn ? STYLE_KEY : STYLE_BADGE_GOOD;
        tile_draw(app, canvas, area, style, APP_TEXT(app, "%s %s", binding->label, binding->tile),
                  binding->keys[0]);
        drawn++;
    }
}

Rect tile_bar(App *app, Canvas *canvas, Rect screen, const Binding *bindings, void *self)
{
    int height = tile_height(screen);
    screen.height -= height;
    tile_grid(app, canvas, (Rect){screen.x + 1, screen.y + screen.height, screen.width - 1, height},
              0, bindings, self);
    return screen;
}
