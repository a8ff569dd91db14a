#include "ui/desk_form.h"

#include "ui/frame.h"
#include "ui/tile.h"

enum { LABEL_WIDTH = 12, PRESS_FIELD = PRESS_OWN };

void desk_form_object(DeskForm *form, int blank, const char *wrong)
{
    if (form->wrong)
        return;
    form->wrong = wrong;
    form->focus = blank;
}

void desk_form_require(App *app, DeskForm *form, int blank)
{
    if (!g_strstrip(form->lines[blank].text)[0])
        desk_form_object(form, blank,
                         APP_TEXT(app, "\"%s\" is needed.", form->type->blanks[blank].label));
}

const char *desk_form_text(DeskForm *form, int blank)
{
    bool is_same = g_str_equal(form->lines[blank].text, form->before[blank].text);
    return is_same && !id_is_none(form->subject) ? NULL : g_strstrip(form->lines[blank].text);
}

int64_t desk_form_number(DeskForm *form, int blank, int64_t empty)
{
    const char *text = desk_form_text(form, blank);
    int64_t number = text ? empty : INT_NONE;
    if (text && text[0] &&
        !g_ascii_string_to_signed(text, 10, 0, AUCTION_MAX_NUMBER, &number, NULL))
        desk_form_object(form, blank, "Type a whole number here.");
    return number;
}

Money desk_form_amount(App *app, DeskForm *form, int blank, Money empty)
{
    const char *text = desk_form_text(form, blank);
    Money amount = text ? empty : INT_NONE;
    if (text && text[0] && !money_parse(text, app->site->currency, &amount))
        desk_form_object(form, blank, "Type an amount here, such as 250.");
    return amount;
}

static bool is_second(const DeskForm *form, int blank)
{
    return g_str_equal(form->lines[blank].text, form->type->blanks[blank].choices[1]);
}

unsigned desk_form_choice(DeskForm *form, int blank)
{
    return desk_form_text(form, blank) ? 1U + is_second(form, blank) : 0;
}

static bool take_key(App *app G_GNUC_UNUSED, void *state, Press press)
{
    DeskForm *self = state;
    if (keyboard_type(&self->keyboard, press))
        return true;
    bool is_tap = press.key >= PRESS_FIELD;
    self->focus = is_tap ? (int)(press.key - PRESS_FIELD) : self->focus;
    const char *const *choices = self->type->blanks[self->focus].choices;
    if (!choices[0])
        return is_tap || line_type(&self->lines[self->focus], press, NULL);
    bool flips = is_tap || press.key == ' ' || press.key == PRESS_LEFT || press.key == PRESS_RIGHT;
    if (flips)
        line_set(&self->lines[self->focus], choices[!is_second(self, self->focus)]);
    return flips;
}

static void go_on(App *app G_GNUC_UNUSED, void *state, Press press)
{
    DeskForm *self = state;
    int count = self->type->count;
    bool forward = press.key == PRESS_TAB || press.key == PRESS_DOWN;
    self->focus = (self->focus + (forward ? 1 : count - 1)) % count;
}

static void save(App *app, void *state, Press press)
{
    DeskForm *self = state;
    self->wrong = NULL;
    self->type->send(app, self);
    if (self->wrong) {
        app_notice(app, STYLE_WARNING, "%s", self->wrong);
        return;
    }
    self->desk->draft = g_memdup2(self, sizeof *self);
    app_close(app, self, press);
}

static const char *unless_server(App *app, void *self)
{
    return desk_why_not_ask(app, ((DeskForm *)self)->desk);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .name = "Save",
     .tile = "Save",
     .run = save,
     .unavailable = unless_server},
    {.keys = {PRESS_TAB, PRESS_BACK_TAB, PRESS_UP, PRESS_DOWN},
     .label = "Tab",
     .name = "Next field",
     .run = go_on},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Cancel", .tile = "Cancel", .run = app_close},
    {.keys = {0}},
};

static void draw_blank(App *app, const DeskForm *self, Canvas *canvas, Rect row, int index)
{
    const DeskBlank *blank = &self->type->blanks[index];
    const Line *line = &self->lines[index];
    bool focused = index == self->focus;
    int x = row.x + LABEL_WIDTH, width = row.width - LABEL_WIDTH - 2;
    canvas_text(canvas, row.x, row.y, LABEL_WIDTH, focused ? STYLE_SELECTED : STYLE_DIM,
                blank->label);
    app_button(app, row, PRESS_FIELD + (gunichar)index);
    if (blank->choices[0]) {
        canvas_printf(canvas, x, row.y, width, STYLE_STRONG, focused ? "< %s >" : "%s", line->text);
        return;
    }
    canvas_fill(canvas, (Rect){x, row.y, width, 1}, STYLE_DIM, canvas_sign(canvas, "·", "."));
    if (focused)
        line_draw(line, canvas, x, row.y, width);
    else
        canvas_text(canvas, x, row.y, width, STYLE_STRONG, line->text);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    DeskForm *self = state;
    const DeskFormType *form = self->type;
    int unit = tile_height(area), halves = 0;
    for (int i = 0; i < form->count; i++)
        halves += 1 + form->blanks[i].is_wide;
    int lines = (halves + 1) / 2, rest = 1 + (KEYBOARD_ROWS + 1) * unit;
    int pitch = 2 * lines + rest + 2 <= area.height ? 2 : 1;
    Rect inside =
        frame_dialog(canvas, area, KEYBOARD_WIDTH(unit), lines * pitch + rest, self->title);
    Rect row = {inside.x - 1, inside.y, inside.width + 3, pitch};
    for (int i = 0, half = 0; i < form->count; half += 1 + form->blanks[i++].is_wide) {
        row.y = inside.y + half / 2 * pitch;
        draw_blank(app, self, canvas, form->blanks[i].is_wide ? row : tile_part(row, half % 2, 2),
                   i);
    }
    row.y += pitch;
    canvas_text(canvas, row.x, row.y++, row.width - 1, STYLE_ACCENT,
                form->blanks[self->focus].hint);
    keyboard_draw(app, &self->keyboard, canvas,
                  (Rect){row.x, row.y, row.width - 1, KEYBOARD_ROWS * unit},
                  self->focus == 0 && !self->lines[0].text[0]);
    tile_grid(app, canvas, (Rect){row.x, row.y + KEYBOARD_ROWS * unit, row.width, unit}, 0,
              bindings, self);
}

static const Screen dialog = {
    .is_dialog = true, .bindings = bindings, .draw = draw, .type = take_key};

DeskForm *desk_form_new(const DeskFormType *type, const char *title, Desk *desk, Id subject,
                        const char *const *texts)
{
    DeskForm *form = g_new(DeskForm, 1);
    *form = (DeskForm){.type = type, .title = title, .desk = desk, .subject = subject};
    for (int i = 0; i < type->count; i++) {
        line_set(&form->lines[i], texts[i] ? texts[i] : type->blanks[i].choices[0]);
        form->before[i] = form->lines[i];
    }
    return form;
}

void desk_form_open(App *app, DeskForm *form)
{
    app_open(app, &dialog, form);
}
