#include "ui/kiosk/kiosk_view.h"
#include "ui/widgets/digits.h"

typedef struct {
    Pool *pool;
    KioskWord word;
    Binding bindings[3];
    Screen screen;
} Telling;

static void draw(App *app, void *self, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    const KioskWord *word = &((const Telling *)self)->word;
    Rect room = kiosk_view_frame(app, canvas, word->title);
    int figure = word->figure ? room.height / 2 : 0;
    kiosk_view_take(&room, (room.height - figure) / 4);
    kiosk_view_say(canvas, &room, word->style, word->headline, 1);
    if (word->figure)
        digits_draw(canvas, kiosk_view_take(&room, figure), word->style, word->figure);
    g_auto(GStrv) lines = g_strsplit(word->text, "\n", -1);
    for (char **line = lines; *line; line++)
        kiosk_view_say(canvas, &room, STYLE_PLAIN, *line, 1);
}

static void go_on(App *app, void *self, Press press G_GNUC_UNUSED)
{
    const KioskWord *word = &((const Telling *)self)->word;
    word->go_on(app, word->owner);
}

static void close_word(App *app G_GNUC_UNUSED, void *self)
{
    pool_free(((Telling *)self)->pool);
}

static const Binding last_bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_ESCAPE}, .tile = "Done", .run = kiosk_finish},
    {.keys = {0}},
};

void kiosk_tell(App *app, KioskWord word)
{
    Pool *pool = pool_new();
    word.title = pool_text(pool, word.title);
    word.headline = pool_text(pool, word.headline);
    word.figure = pool_text(pool, word.figure);
    word.text = pool_text(pool, word.text);
    Telling *self = g_new(Telling, 1);
    *self = (Telling){
        .pool = pool,
        .word = word,
        .bindings = {KIOSK_BACK,
                     {.keys = {KIOSK_YES}, .tile = pool_text(pool, word.button), .run = go_on}},
        .screen = {.is_bare = true,
                   .bindings = word.go_on ? self->bindings : last_bindings,
                   .draw = draw,
                   .close = close_word},
    };
    if (!word.go_on)
        kiosk_finish(app, NULL, (Press){0});
    app_open(app, &self->screen, self);
}
