#include "site/pin.h"
#include "ui/kiosk/kiosk_view.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/line.h"

#include <sodium.h>
#include <string.h>

enum { FIELD_WIDTH = 44, PAD_ROWS = 4 };

static const struct {
    const char *allowed; /* NULL for any */
    long longest;
    bool has_letters;
    char sign; /* on the number pad */
} kinds[] = {
    [ASK_NAME] = {NULL, 40, true},
    [ASK_CODE] = {G_CSET_A_2_Z G_CSET_DIGITS "- ", 40, true},
    [ASK_NUMBER] = {G_CSET_DIGITS, 9},
    [ASK_AMOUNT] = {G_CSET_DIGITS ".,", 13, .sign = '.'},
    [ASK_PHONE] = {G_CSET_DIGITS "+ -", 20, .sign = '+'},
    [ASK_PIN] = {G_CSET_DIGITS, PIN_MAX_DIGITS},
};

typedef struct {
    KioskQuestion question;
    Line hint, line;
    bool is_suggested; /* so the first key replaces it */
    Keyboard keyboard;
} Ask;

static void draw_field(const Ask *self, Canvas *canvas, Rect rows)
{
    Line shown = self->line;
    if (self->question.kind == ASK_PIN)
        memset(shown.text, '*', strlen(shown.text));
    Rect box = {rows.x + (rows.width - FIELD_WIDTH) / 2, rows.y, FIELD_WIDTH, rows.height};
    canvas_box(canvas, box, STYLE_ACCENT, NULL);
    line_draw(&shown, canvas, box.x + 2, box.y + 1, box.width - 4);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    const Ask *self = state;
    AskKind kind = self->question.kind;
    Rect room = kiosk_view_frame(app, canvas, self->question.title);
    int height = CLAMP((room.height - 5) / PAD_ROWS, 2, kiosk_view_tile_height(canvas));
    int spare = MAX(room.height - 5 - PAD_ROWS * height, 0);
    kiosk_view_take(&room, spare / 3);
    kiosk_view_say(canvas, &room, STYLE_STRONG, self->question.question, spare > 3);
    kiosk_view_say(canvas, &room, STYLE_PLAIN, self->hint.text, spare > 3);
    draw_field(self, canvas, kiosk_view_take(&room, 3));
    kiosk_view_take(&room, spare / 3);
    Rect keys = kiosk_view_take(&room, PAD_ROWS * height);
    size_t length = strlen(self->line.text);
    if (kinds[kind].has_letters)
        keyboard_draw(app, &self->keyboard, canvas, keys,
                      kind == ASK_CODE || !length || self->line.text[length - 1] == ' ');
    else
        line_draw_keys(
            app, canvas,
            (Rect){keys.x + (keys.width - FIELD_WIDTH) / 2, keys.y, FIELD_WIDTH + 1, keys.height},
            "123456789", kinds[kind].sign);
}

static bool type(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Ask *self = state;
    AskKind kind = self->question.kind;
    if (keyboard_type(&self->keyboard, press))
        return true;
    if (kind == ASK_CODE && press.key < 128)
        press.key = (gunichar)g_ascii_toupper((char)press.key);
    Line typed = self->is_suggested ? (Line){0} : self->line;
    if (!line_type(&typed, press, kinds[kind].allowed))
        return false;
    if (g_utf8_strlen(typed.text, -1) <= kinds[kind].longest)
        self->line = typed;
    self->is_suggested = false;
    return true;
}

/* A secret does not stay in the field, whatever becomes of it. */
static void enter(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Ask *self = state;
    Line typed = self->line;
    const char *wrong = self->question.take(app, self->question.owner, g_strstrip(typed.text));
    if (wrong)
        app_notice(app, STYLE_BAD, "%s", wrong);
    if (self->question.kind == ASK_PIN || (self->question.kind == ASK_CODE && !wrong))
        self->line = (Line){0};
}

static void close_ask(App *app G_GNUC_UNUSED, void *self)
{
    sodium_memzero(&((Ask *)self)->line, sizeof(Line));
}

static const Binding bindings[] = {
    KIOSK_BACK,
    {.keys = {PRESS_ENTER}, .tile = "Next", .run = enter},
    {.keys = {0}},
};

static const Screen screen = {.is_bare = true,
                              .takes_bursts = true,
                              .bindings = bindings,
                              .draw = draw,
                              .type = type,
                              .close = close_ask};

void kiosk_ask(App *app, KioskQuestion question)
{
    Ask *self = g_new0(Ask, 1);
    self->question = question;
    self->is_suggested = question.text;
    line_set(&self->hint, question.hint);
    line_set(&self->line, question.text);
    app_open(app, &screen, self);
}
