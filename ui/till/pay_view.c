#include "ui/till/pay_view.h"

#include "ui/frame.h"
#include "ui/till/basket_view.h"

enum { WIDTH = 62, HEIGHT = 16, FIGURES_WIDTH = 39, LABEL_WIDTH = 14 };

Money pay_view_due(const Pay *self)
{
    Money due = self->checkout.total;
    for (size_t i = 0; i < self->checkout.share_count; i++)
        due -= self->checkout.shares[i].amount;
    return due;
}

bool pay_view_amount(const App *app, const Pay *self, Money *amount)
{
    *amount = pay_view_due(self);
    return !self->amount.text[0] || money_parse(self->amount.text, app->site->currency, amount);
}

static void draw_figure(Canvas *canvas, int x, int y, Style style, const char *label,
                        const char *figure)
{
    frame_figure(canvas, (Rect){x, y, FIGURES_WIDTH, 1}, style, label, figure);
}

static const char *parts_text(App *app, const Pay *self)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < self->checkout.share_count; i++) {
        const Share *share = &self->checkout.shares[i];
        g_string_append_printf(text, "%s%s %s", i ? ", " : "", tender_names[share->tender],
                               money_plain(share->amount, app->site->currency).text);
    }
    return pool_adopt(txn_pool(app->txn), g_string_free(text, FALSE));
}

/* Says so, if the basket or its total is not the one that the dialog was opened for. */
static bool draw_upset(App *app, const Pay *self, Quote quote, Canvas *canvas, Rect inside)
{
    const char *text = NULL;
    if (app->basket->setbacks != self->setbacks)
        text = "Take no money: these seats could not be kept. Esc goes back.";
    else if (quote.wrong)
        text = APP_TEXT(app, "Take no money. %s Esc goes back.", quote.wrong);
    else if (quote.total != self->checkout.total)
        text = APP_TEXT(app, "The total is now %s, and not %s. Enter starts again with it.",
                        app_money(app, quote.total), app_money(app, self->checkout.total));
    if (!text)
        return false;
    canvas_paragraph(canvas, (Rect){inside.x, inside.y + 1, WIDTH, 3}, STYLE_WARNING, text);
    if (self->checkout.share_count)
        canvas_paragraph(canvas, (Rect){inside.x, inside.y + 5, WIDTH, 3}, STYLE_BAD,
                         APP_TEXT(app, "Give back what was paid: %s.", parts_text(app, self)));
    return true;
}

static void draw_tenders(App *app, const Pay *self, Canvas *canvas, int x, int y)
{
    List offered = tenders_offered(app);
    for (size_t i = 0; i < offered.count; i++) {
        const TenderKind *kind = offered.items[i];
        bool chosen = kind == self->kind;
        int width = frame_button(
            app, canvas, x, y,
            APP_TEXT(app, "(%c) %c  %s", chosen ? '*' : ' ', (char)kind->key, kind->name),
            kind->key);
        if (chosen)
            canvas_restyle(canvas, (Rect){x, y, width, 1}, STYLE_BADGE_GOOD);
        x += width + 1;
    }
}

static void draw_amount(App *app, const Pay *self, Canvas *canvas, int x, int y)
{
    Money due = pay_view_due(self), amount;
    canvas_text(canvas, x, y, LABEL_WIDTH, STYLE_PLAIN,
                self->kind->gives_change ? "Given" : "Charged");
    line_draw(&self->amount, canvas, x + LABEL_WIDTH, y, FIGURES_WIDTH - LABEL_WIDTH);
    if (!self->amount.text[0])
        frame_text_right(canvas, x + FIGURES_WIDTH, y, STYLE_DIM, "exact, or type it");
    y += 2;
    if (!pay_view_amount(app, self, &amount))
        draw_figure(canvas, x, y, STYLE_BAD, "Not an amount", "");
    else if (amount < due)
        draw_figure(canvas, x, y, STYLE_BAD, "Short by", app_money(app, due - amount));
    else if (self->kind->gives_change || amount > due)
        draw_figure(canvas, x, y, self->kind->gives_change ? STYLE_GOOD : STYLE_BAD,
                    self->kind->gives_change ? "Change due" : "Too much by",
                    app_money(app, amount - due));
    else if (self->kind->advice)
        canvas_text(canvas, x, y, FIGURES_WIDTH, STYLE_ACCENT, self->kind->advice);
}

static void draw_buttons(App *app, const Pay *self, Canvas *canvas, int x, int y)
{
    x += frame_button(app, canvas, x, y, "Enter  Sell", PRESS_ENTER) + 1;
    x += frame_button(app, canvas, x, y, "s  Split", 's') + 1;
    x += frame_button(app, canvas, x, y, "b  Buyer", 'b') + 1;
    if (self->kind->has_slip)
        x += frame_button(app, canvas, x, y, "n  Slip", 'n') + 1;
    frame_button(app, canvas, x, y, "Esc  Back", PRESS_ESCAPE);
}

void pay_view_draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Pay *self = state;
    Quote quote = basket_quote(app);
    Rect inside = frame_dialog(canvas, area, WIDTH, HEIGHT, "Payment");
    if (draw_upset(app, self, quote, canvas, inside))
        return;
    Style style;
    const char *hold = basket_view_hold(app, &style), *name = app->basket->buyer.name;
    int x = inside.x, y = inside.y + 6;
    int end = frame_text_right(canvas, x + WIDTH, inside.y + 1, style, hold);
    canvas_text(canvas, x, inside.y + 1, end - x - 2, STYLE_PLAIN, basket_view_contents(app));
    canvas_printf(canvas, x, inside.y + 2, WIDTH, STYLE_PLAIN, "%s%s%s",
                  basket_view_types(app, quote), name && *name ? " for " : "", name ? name : "");
    draw_tenders(app, self, canvas, x, inside.y + 4);
    line_draw_pad(app, canvas, x + WIDTH - LINE_PAD_WIDTH, y, true);

    draw_figure(canvas, x, y, STYLE_STRONG, "Total", app_money(app, quote.total));
    canvas_text(canvas, x, y + 1, FIGURES_WIDTH + 4, STYLE_DIM, basket_view_extras(app, quote));
    if (self->checkout.share_count) {
        canvas_printf(canvas, x, y + 2, FIGURES_WIDTH, STYLE_GOOD, "Paid: %s",
                      parts_text(app, self));
        draw_figure(canvas, x, y + 3, STYLE_STRONG, "Still to pay",
                    app_money(app, pay_view_due(self)));
    }
    draw_amount(app, self, canvas, x, y + 4);
    const char *slip = self->slips[self->checkout.share_count];
    if (self->kind->has_slip && *slip)
        canvas_printf(canvas, x, y + 7, FIGURES_WIDTH, STYLE_PLAIN, "Slip %s", slip);
    draw_buttons(app, self, canvas, x, y + 9);
}
