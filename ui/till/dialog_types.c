/* The type of each ticket in the basket, and a discount. Nothing changes until Enter, so that a
 * supervisor is asked once. */
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/till/basket_view.h"
#include "ui/widgets/selection.h"

enum { WIDTH = 70, OTHER_LINES = 9, TYPE_WIDTH = 16, PRICE_WIDTH = 16, TYPE_LINES = 2 };

typedef struct {
    Choice draft; /* only its types and discount count: the seats may still be on their way */
    int place, top;
    unsigned setbacks;
} Typing;

static const Show *show_of(App *app)
{
    return txn_get(app->txn, &show_table, app->basket->asked.show);
}

/* False when the basket has lost places since the dialog opened. */
static bool follow_basket(App *app, Typing *self)
{
    if (app->basket->setbacks != self->setbacks || !show_of(app))
        return false;
    basket_choice_settle(&self->draft, basket_seats(app->basket));
    return true;
}

static const char *why_not(App *app, void *state)
{
    Typing *self = state;
    return follow_basket(app, self) ? basket_quote_choice(app, &self->draft).wrong
                                    : "The basket is not what it was. Esc goes back to it.";
}

static void draw_places(App *app, Typing *self, Quote quote, Canvas *canvas, Rect area)
{
    self->top = selection_scroll(self->top, area.height, (int)self->draft.count, self->place);
    for (int i = 0; i < area.height; i++) {
        int place = self->top + i;
        Rect row = {area.x - 2, area.y + i, area.width + 4, 1};
        const Charge *charge = basket_quote_charge(quote, place);
        int x = area.x + area.width - PRICE_WIDTH - TYPE_WIDTH;
        canvas_text(canvas, area.x, row.y, x - area.x - 1, STYLE_PLAIN,
                    basket_view_place(app, place));
        canvas_text(canvas, x, row.y, TYPE_WIDTH, STYLE_STRONG, self->draft.types->pdata[place]);
        if (charge)
            frame_text_right(canvas, area.x + area.width, row.y, STYLE_PLAIN,
                             app_money(app, charge->price));
        frame_row(canvas, row, place == self->place);
        app_button(app, row, PRESS_OWN + (gunichar)place);
    }
}

static void draw_types(App *app, Canvas *canvas, Rect area)
{
    List types = price_types(app->txn, show_of(app));
    for (int i = 0, x = 0, y = 0; i < (int)MIN(types.count, 9); i++) {
        const char *text = APP_TEXT(app, "%d  %s", i + 1, (const char *)types.items[i]);
        if (x && x + canvas_text_width(text) + 2 > area.width)
            x = 0, y++;
        if (y < area.height)
            x += frame_button(app, canvas, area.x + x, area.y + y, text, (gunichar)('1' + i)) + 1;
    }
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Typing *self = state;
    int shown = (int)MIN(self->draft.count, area.height - 2 - OTHER_LINES);
    Rect inside = frame_dialog(canvas, area, WIDTH, shown + OTHER_LINES, "Ticket types");
    int x = inside.x, y = inside.y + 1;
    if (!follow_basket(app, self)) {
        canvas_text(canvas, x, y, WIDTH, STYLE_WARNING, why_not(app, self));
        return;
    }
    Quote quote = basket_quote_choice(app, &self->draft);
    draw_types(app, canvas, (Rect){x, y, WIDTH, TYPE_LINES});
    y += TYPE_LINES;
    draw_places(app, self, quote, canvas, (Rect){x, y, WIDTH, shown});
    y += shown;
    if (shown < self->draft.count)
        canvas_printf(canvas, x, y, WIDTH, STYLE_DIM, "Ticket %d of %d", self->place + 1,
                      (int)self->draft.count);
    if (quote.wrong) {
        canvas_paragraph(canvas, (Rect){x, y + 1, WIDTH, 2}, STYLE_BAD, quote.wrong);
    } else {
        canvas_printf(canvas, x, y + 1, WIDTH, STYLE_STRONG, "Total for %s",
                      basket_view_types(app, quote));
        frame_text_right(canvas, x + WIDTH, y + 1, STYLE_STRONG,
                         APP_TEXT(app, "  %s", app_money(app, quote.total)));
        canvas_text(canvas, x, y + 2, WIDTH, STYLE_DIM, basket_view_extras(app, quote));
    }
    if (self->draft.discount)
        canvas_printf(canvas, x, y + 3, WIDTH, STYLE_WARNING, "Discount: %s off each ticket",
                      app_money(app, self->draft.discount));
    x += frame_button(app, canvas, x, y + 5, "Enter  Done", PRESS_ENTER) + 1;
    x += frame_button(app, canvas, x, y + 5, "a  All like this", 'a') + 1;
    x += frame_button(app, canvas, x, y + 5, "d  Discount", 'd') + 1;
    frame_button(app, canvas, x, y + 5, "Esc  Cancel", PRESS_ESCAPE);
}

static void move(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Typing *self = state;
    int place = self->place + (selection_goes_up(press) ? -1 : 1);
    self->place = CLAMP(place, 0, (int)self->draft.count - 1);
}

static void set_type(App *app, void *state, Press press)
{
    Typing *self = state;
    if (!follow_basket(app, self))
        return;
    List types = price_types(app->txn, show_of(app));
    void **type = &self->draft.types->pdata[self->place];
    size_t index = 0;
    g_assert(types.count);
    while (index < types.count && !g_str_equal(types.items[index], *type))
        index++;
    bool steps = press.key == PRESS_LEFT || press.key == PRESS_RIGHT;
    index = steps ? (index + (press.key == PRESS_LEFT ? types.count - 1 : 1)) % types.count
                  : press.key - '1';
    if (index >= types.count)
        return;
    *type = (void *)g_intern_string(types.items[index]);
    if (!steps)
        move(app, self, press);
}

static void set_all(App *app G_GNUC_UNUSED, void *state, Press press G_GNUC_UNUSED)
{
    Typing *self = state;
    for (int64_t place = 0; place < self->draft.count; place++)
        self->draft.types->pdata[place] = self->draft.types->pdata[self->place];
}

static const char *take_discount(App *app, void *state, const char *text)
{
    Money discount = 0;
    if (*text && (!money_parse(text, app->site->currency, &discount) || discount > MONEY_MAX_PRICE))
        return "That is not an amount.";
    ((Typing *)state)->draft.discount = discount;
    return NULL;
}

static void ask_discount(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open_amount(app, (Prompt){"Discount", "The amount off each ticket, or nothing for none:",
                                     .take = take_discount, .owner = self});
}

static void apply(App *app, void *state, Press press)
{
    Typing *self = state;
    basket_ask(app, &self->draft);
    app_close(app, self, press);
}

static bool tap(App *app G_GNUC_UNUSED, void *self, Press press)
{
    if (press.key >= PRESS_OWN)
        ((Typing *)self)->place = (int)(press.key - PRESS_OWN);
    return press.key >= PRESS_OWN;
}

static void close_typing(App *app G_GNUC_UNUSED, void *self)
{
    basket_choice_clear(&((Typing *)self)->draft);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER}, .label = "Enter", .name = "Done", .run = apply, .unavailable = why_not},
    {.keys = {'1'}, .through = '9', .label = "1-9", .name = "Type", .run = set_type},
    {.keys = {PRESS_RIGHT, PRESS_LEFT}, .label = "Right", .name = "Next type", .run = set_type},
    {.keys = {PRESS_DOWN, PRESS_UP, PRESS_WHEEL_UP, PRESS_WHEEL_DOWN},
     .label = "Down",
     .name = "Next ticket",
     .run = move},
    {.keys = {'a'}, .label = "a", .name = "All", .run = set_all},
    {.keys = {'d'}, .label = "d", .name = "Discount", .run = ask_discount},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Cancel", .run = app_close},
    {.keys = {0}},
};

static const Screen dialog = {
    .is_dialog = true, .bindings = bindings, .draw = draw, .type = tap, .close = close_typing};

void types_open(App *app)
{
    Typing *self = g_new0(Typing, 1);
    self->setbacks = app->basket->setbacks;
    basket_choice_copy(&self->draft, &app->basket->asked);
    app_open(app, &dialog, self);
}
