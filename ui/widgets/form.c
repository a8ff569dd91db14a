#include "ui/widgets/form.h"

#include "ui/frame.h"
#include "ui/widgets/tile.h"

#include <string.h>

enum { LABEL_WIDTH = 12, CLEAR_LINE = 'U' & 0x1f };

void form_object(Form *form, int blank, const char *wrong)
{
    if (form->wrong)
        return;
    form->wrong = wrong;
    form->focus = blank;
}

void form_require(App *app, Form *form, int blank)
{
    if (!g_strstrip(form->lines[blank].text)[0])
        form_object(form, blank,
                    APP_TEXT(app, "\"%s\" is needed.", form->type->blanks[blank].label));
}

const char *form_text(Form *form, int blank)
{
    bool is_same = g_str_equal(form->lines[blank].text, form->before[blank].text);
    return is_same && !id_is_none(form->subject) ? NULL : g_strstrip(form->lines[blank].text);
}

int64_t form_number(Form *form, int blank, int64_t empty)
{
    const char *text = form_text(form, blank);
    int64_t number = text ? empty : INT_NONE;
    if (text && text[0] && !g_ascii_string_to_signed(text, 10, 0, INT32_MAX, &number, NULL))
        form_object(form, blank, "Type a whole number here.");
    return number;
}

Money form_amount(App *app, Form *form, int blank, Money empty)
{
    const char *text = form_text(form, blank);
    Money amount = text ? empty : INT_NONE;
    if (text && text[0] && !money_parse(text, app->site->currency, &amount))
        form_object(form, blank, "Type an amount here, such as 250.");
    return amount;
}

/* -1 when its text is none of them. */
static int chosen(const Form *form, int blank)
{
    const char *const *choices = form->type->blanks[blank].choices;
    int index = (int)g_strv_length((char **)choices) - 1;
    while (index >= 0 && !g_str_equal(form->lines[blank].text, choices[index]))
        index--;
    return index;
}

unsigned form_choice(Form *form, int blank)
{
    return form_text(form, blank) ? (unsigned)(chosen(form, blank) + 1) : 0;
}

static void turn_choice(Form *self, bool backward)
{
    const char *const *choices = self->type->blanks[self->focus].choices;
    int count = (int)g_strv_length((char **)choices), now = chosen(self, self->focus);
    line_set(&self->lines[self->focus],
             choices[(backward ? MAX(now, 0) + count - 1 : now + 1) % count]);
}

static bool type_into_blank(Form *self, Press press)
{
    bool is_tap = press.key >= FORM_PRESS_BLANK;
    self->focus = is_tap ? (int)(press.key - FORM_PRESS_BLANK) : self->focus;
    const FormBlank *blank = &self->type->blanks[self->focus];
    bool is_typed = !blank->draw && (!blank->choices || blank->is_open);
    if (blank->choices && (is_tap || (press.key == ' ' && !is_typed))) {
        turn_choice(self, false);
        return true;
    }
    if (is_typed && press.key == CLEAR_LINE)
        line_set(&self->lines[self->focus], NULL);
    return is_tap || (is_typed && line_type(&self->lines[self->focus], press, NULL));
}

static bool take_key(App *app, void *state, Press press)
{
    Form *self = state;
    if (keyboard_type(&self->keyboard, press))
        return true;
    if (self->type->take && self->type->take(app, self, press))
        return true;
    self->is_touched = false;
    return type_into_blank(self, press);
}

static void turn(App *app, void *state, Press press)
{
    Form *self = state;
    if (self->type->turn)
        self->type->turn(app, self, press.key == PRESS_LEFT);
    else
        turn_choice(self, press.key == PRESS_LEFT);
}

static const char *without_choices(App *app G_GNUC_UNUSED, void *state)
{
    const Form *self = state;
    return self->type->turn || self->type->blanks[self->focus].choices
               ? NULL
               : "This field has no choices.";
}

static void go_on(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Form *self = state;
    int count = self->type->count;
    bool forward = press.key == PRESS_TAB || press.key == PRESS_DOWN;
    self->focus = (self->focus + (forward ? 1 : count - 1)) % count;
}

static void save(App *app, void *state, Press press)
{
    Form *self = state;
    self->wrong = NULL;
    self->type->send(app, self);
    if (self->wrong) {
        app_notice(app, STYLE_WARNING, "%s", self->wrong);
        return;
    }
    asking_end(self->asking);
    self->asking->draft = g_memdup2(self, sizeof *self);
    app_close(app, self, press);
}

static const char *unless_server(App *app, void *state)
{
    const Form *self = state;
    return self->type->works_offline ? NULL : asking_why_not(app, self->asking);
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
    {.keys = {PRESS_RIGHT, PRESS_LEFT},
     .label = "Right Left",
     .name = "Choose",
     .run = turn,
     .unavailable = without_choices},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Cancel", .tile = "Cancel", .run = app_close},
    {.keys = {0}},
};

static void draw_blank(App *app, Form *self, Canvas *canvas, Rect row, int index)
{
    const FormBlank *blank = &self->type->blanks[index];
    const Line *line = &self->lines[index];
    bool focused = index == self->focus;
    int x = row.x + LABEL_WIDTH, width = row.width - LABEL_WIDTH - 2;
    app_button(app, row, FORM_PRESS_BLANK + (gunichar)index);
    if (blank->draw)
        blank->draw(app, self, canvas, (Rect){x, row.y, row.width - LABEL_WIDTH, row.height});
    row.y += row.height > 2;
    canvas_text(canvas, row.x, row.y, LABEL_WIDTH, focused ? STYLE_SELECTED : STYLE_DIM,
                blank->label);
    if (blank->draw)
        return;
    if (blank->choices && !blank->is_open) {
        canvas_printf(canvas, x, row.y, width, STYLE_STRONG, focused ? "< %s >" : "%s", line->text);
        return;
    }
    canvas_fill(canvas, (Rect){x, row.y, width, 1}, STYLE_DIM, canvas_sign(canvas, "·", "."));
    Line stars;
    if (blank->is_secret) {
        line_set(&stars, pool_adopt(txn_pool(app->txn), g_strnfill(strlen(line->text), '*')));
        line = &stars;
    }
    if (blank->choices) {
        width -= 3;
        canvas_text(canvas, x + width, row.y, 3, focused ? STYLE_ACCENT : STYLE_DIM, " <>");
    }
    if (focused)
        line_draw(line, canvas, x, row.y, width);
    else
        canvas_text(canvas, x, row.y, width, STYLE_STRONG, line->text);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Form *self = state;
    const FormType *form = self->type;
    int unit = tile_height(area), halves = 0;
    bool has_tiles = false, has_hints = form->blanks[0].hint;
    for (int i = 0; i < form->count; i++) {
        halves += form->blanks[i].is_wide ? 2 + halves % 2 : 1;
        has_tiles |= form->blanks[i].draw != NULL;
    }
    int lines = (halves + 1) / 2, rest = has_hints + (KEYBOARD_ROWS + 1) * unit;
    int pitch = has_tiles ? unit : 2 * lines + rest + 2 <= area.height ? 2 : 1;
    Rect inside =
        frame_dialog(canvas, area, KEYBOARD_WIDTH(unit), lines * pitch + rest, self->title);
    Rect row = {inside.x - 1, inside.y, inside.width + 3, pitch};
    for (int i = 0, half = 0; i < form->count; half += 1 + form->blanks[i++].is_wide) {
        half += form->blanks[i].is_wide ? half % 2 : 0;
        row.y = inside.y + half / 2 * pitch;
        draw_blank(app, self, canvas, form->blanks[i].is_wide ? row : tile_part(row, half % 2, 2),
                   i);
    }
    row.y += pitch;
    if (has_hints)
        canvas_text(canvas, row.x, row.y++, row.width - 1, STYLE_ACCENT,
                    form->blanks[self->focus].hint);
    const char *first = self->lines[0].text;
    keyboard_draw(app, &self->keyboard, canvas,
                  (Rect){row.x, row.y, row.width - 1, KEYBOARD_ROWS * unit},
                  self->focus == 0 &&
                      (!first[0] || (form->blanks[0].is_name && g_str_has_suffix(first, " "))));
    Rect foot = {row.x, row.y + KEYBOARD_ROWS * unit, row.width, unit};
    if (form->draw_foot)
        form->draw_foot(app, self, canvas, tile_part(foot, 0, 2));
    tile_grid(app, canvas, form->draw_foot ? tile_part(foot, 1, 2) : foot, 0, bindings, self);
}

static const Screen dialog = {
    .is_dialog = true, .bindings = bindings, .draw = draw, .type = take_key};

Form *form_new(const FormType *type, const char *title, Asking *asking, Id subject,
               const char *const *texts)
{
    Form *form = g_new(Form, 1);
    *form = (Form){.type = type, .title = title, .asking = asking, .subject = subject};
    for (int i = 0; i < type->count; i++) {
        const char *const *choices = type->blanks[i].choices;
        line_set(&form->lines[i], texts[i] || !choices ? texts[i] : choices[0]);
        form->before[i] = form->lines[i];
    }
    return form;
}

void form_open(App *app, Form *form)
{
    app_open(app, &dialog, form);
}
