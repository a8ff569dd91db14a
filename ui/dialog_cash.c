#include "ui/basket_view.h"
#include "ui/frame.h"
#include "ui/line.h"
#include "ui/screens.h"

enum { WIDTH = 56, FIGURES_WIDTH = 33, LABEL_WIDTH = 10 };

typedef struct {
    Line given;
    unsigned setbacks; /* the basket's count when the dialog opened */
} Cash;

/* Nothing typed is the exact amount. */
static bool read_given(App *app, const Cash *self, Money *given)
{
    *given = basket_total(app);
    return !self->given.text[0] || money_parse(self->given.text, app->site->currency, given);
}

static const char *why_not(App *app, void *state)
{
    const Cash *self = state;
    Money given;
    if (app->basket->setbacks != self->setbacks)
        return "The basket is not what it was. Esc goes back to it.";
    if (!read_given(app, self, &given))
        return pool_printf(txn_pool(app->txn), "That is not an amount; type it like %s.",
                           app_money(app, basket_total(app)));
    return given < basket_total(app) ? "That is less than the total." : basket_why_unpayable(app);
}

static void draw_figure(Canvas *canvas, Rect inside, int y, Style style, const char *label,
                        const char *figure)
{
    canvas_text(canvas, inside.x, y, inside.width, style, label);
    frame_text_right(canvas, inside.x + FIGURES_WIDTH, y, style, figure);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Cash *self = state;
    Money total = basket_total(app), given;
    Rect inside = frame_dialog(canvas, area, WIDTH, LINE_PAD_HEIGHT + 5, "Cash");
    if (app->basket->setbacks != self->setbacks) {
        canvas_paragraph(canvas, (Rect){inside.x, inside.y + 1, WIDTH, 3}, STYLE_WARNING,
                         "Take no money: these seats could not be kept. Esc goes back.");
        return;
    }
    Style style;
    const char *hold = basket_view_hold(app, &style);
    int end = frame_text_right(canvas, inside.x + WIDTH, inside.y + 1, style, hold),
        y = inside.y + 4;
    canvas_paragraph(canvas, (Rect){inside.x, inside.y + 1, end - inside.x - 2, 2}, STYLE_PLAIN,
                     basket_view_contents(app));
    line_draw_pad(app, canvas, inside.x + WIDTH - LINE_PAD_WIDTH, y, true);

    draw_figure(canvas, inside, y, STYLE_STRONG, "Total", app_money(app, total));
    draw_figure(canvas, inside, y + 2, STYLE_PLAIN, "Given", "");
    line_draw(&self->given, canvas, inside.x + LABEL_WIDTH, y + 2, FIGURES_WIDTH - LABEL_WIDTH);
    if (!self->given.text[0])
        frame_text_right(canvas, inside.x + FIGURES_WIDTH, y + 2, STYLE_DIM, "exact, or type it");
    if (!read_given(app, self, &given))
        draw_figure(canvas, inside, y + 4, STYLE_BAD, "Not an amount", "");
    else
        draw_figure(canvas, inside, y + 4, given < total ? STYLE_BAD : STYLE_GOOD,
                    given < total ? "Short by" : "Change due", app_money(app, ABS(given - total)));
    frame_button(app, canvas, inside.x, y + 6, "Enter  Sell", PRESS_ENTER);
    frame_button(app, canvas, inside.x + 15, y + 6, "Esc  Back", PRESS_ESCAPE);
}

static bool type(App *app G_GNUC_UNUSED, void *self, Press press)
{
    return line_type(&((Cash *)self)->given, press, G_CSET_DIGITS ".,");
}

static void sell(App *app, void *self, Press press)
{
    Money given;
    read_given(app, self, &given);
    app_close(app, self, press);
    basket_pay(app, given);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER}, .label = "Enter", .name = "Sell", .run = sell, .unavailable = why_not},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Back", .run = app_close},
    {.keys = {0}},
};

static const Screen dialog = {.is_dialog = true, .bindings = bindings, .draw = draw, .type = type};

void cash_open(App *app)
{
    app_open(app, &dialog, g_memdup2(&(Cash){.setbacks = app->basket->setbacks}, sizeof(Cash)));
}
