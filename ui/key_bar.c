#include "ui/key_bar.h"

#include "ui/guard.h"

enum { MARGIN = 1, GAP = 2 };

static int key_width(const Binding *binding)
{
    return canvas_text_width(binding->label) + 1 + canvas_text_width(binding->name);
}

static bool is_way_back(const Binding *binding)
{
    return binding->keys[0] == PRESS_ESCAPE || binding->run == app_close;
}

static bool goes_first(BoundKey key, const void *own)
{
    return key.self == own && key.binding->help && !is_way_back(key.binding);
}

void key_bar_fit(GArray *keys, const void *own, int width)
{
    int needed = 2 * MARGIN - GAP;
    for (guint i = keys->len; i-- > 0;) {
        const Binding *binding = g_array_index(keys, BoundKey, i).binding;
        if (binding->name)
            needed += key_width(binding) + GAP;
        else
            g_array_remove_index(keys, i);
    }
    for (int round = 0; round < 2; round++)
        for (guint i = keys->len; needed > width && i-- > 0;) {
            BoundKey key = g_array_index(keys, BoundKey, i);
            if (round ? is_way_back(key.binding) : !goes_first(key, own))
                continue;
            needed -= key_width(key.binding) + GAP;
            g_array_remove_index(keys, i);
        }
}

void key_bar_draw(App *app, Canvas *canvas, int y)
{
    Layer top = guard_front(app);
    g_autoptr(GArray) keys = app_keys(app, top);
    key_bar_fit(keys, top.self, canvas->width);
    int x = MARGIN;
    for (guint i = 0; i < keys->len; i++, x += GAP) {
        BoundKey key = g_array_index(keys, BoundKey, i);
        const Binding *binding = key.binding;
        bool usable = !binding->unavailable || !binding->unavailable(app, key.self);
        app_button(app, (Rect){x, y, key_width(binding), 1}, binding->keys[0]);
        x += canvas_text(canvas, x, y, canvas->width, usable ? STYLE_KEY : STYLE_DIM,
                         binding->label);
        x += canvas_printf(canvas, x, y, canvas->width, usable ? STYLE_PLAIN : STYLE_DIM, " %s",
                           binding->name);
    }
}
