#include "ui/till/basket_view.h"

#include "base/text.h"
#include "tickets/hall.h"
#include "ui/frame.h"

static Id hall_of_basket(App *app)
{
    const Show *show = txn_get(app->txn, &show_table, app->basket->asked.show);
    return show ? show->hall : ID_NONE;
}

static const char *ticket_count(App *app)
{
    int count = (int)app->basket->asked.count;
    return APP_TEXT(app, "%d ticket%s", count, text_plural(count));
}

static const char *unnumbered(App *app)
{
    return id_is_none(hall_of_basket(app)) ? "General admission" : "The best seats";
}

const char *basket_view_contents(App *app)
{
    const Basket *basket = app->basket;
    int standing = (int)basket->asked.standing;
    Seats seats = basket->is_resumed ? basket->held->seats : basket_seats(basket);
    if (standing == basket->asked.count)
        return APP_TEXT(app, "%d standing", standing);
    const char *names =
        seats.count ? hall_seat_names(app->txn, hall_of_basket(app), seats) : unnumbered(app);
    return standing ? APP_TEXT(app, "%s, %d standing", names, standing) : names;
}

const char *basket_view_place(App *app, int64_t place)
{
    const Choice *asked = &app->basket->asked;
    Seats seats = basket_seats(app->basket);
    if ((size_t)place < seats.count)
        return hall_seat_names(app->txn, hall_of_basket(app), (Seats){&seats.at[place], 1});
    return place < asked->count - asked->standing ? unnumbered(app) : HALL_STANDING;
}

const char *basket_view_types(App *app, Quote quote)
{
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autofree int64_t *counts = g_new0(int64_t, quote.lines.count);
    for (size_t i = 0; i < quote.lines.count; i++) {
        const OrderLine *line = quote.lines.items[i];
        guint at = types->len;
        if (!g_ptr_array_find_with_equal_func(types, line->charge.type, g_str_equal, &at))
            g_ptr_array_add(types, (void *)line->charge.type);
        counts[at] += line->count;
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < types->len; i++)
        g_string_append_printf(text, "%s%d %s", i ? ", " : "", (int)counts[i],
                               (const char *)types->pdata[i]);
    return pool_adopt(txn_pool(app->txn), g_string_free(text, FALSE));
}

const char *basket_view_extras(App *app, Quote quote)
{
    MoneyText tax = money_plain(quote.tax, app->site->currency),
              fees = money_plain(quote.fees, app->site->currency);
    if (quote.tax && quote.fees)
        return APP_TEXT(app, "includes tax %s, fees %s", tax.text, fees.text);
    if (quote.tax)
        return APP_TEXT(app, "includes tax %s", tax.text);
    return quote.fees ? APP_TEXT(app, "includes fees %s", fees.text) : "";
}

static const char *total_text(App *app, Quote quote)
{
    return quote.wrong ? "no price" : app_money(app, quote.total);
}

const char *basket_view_hold(App *app, Style *style)
{
    const Basket *basket = app->basket;
    *style = STYLE_WARNING;
    if (basket->pay_asked)
        return basket->checkout.until ? "reserving..." : "selling...";
    if (basket->state == BASKET_HOLDING)
        return "asking...";
    if (!basket->held) {
        *style = STYLE_SEAT_OURS;
        return basket->slip ? "kiosk slip" : "this till's";
    }
    Time left = basket->held->expires_at - txn_now(app->txn);
    *style = left <= MINUTES(1) ? STYLE_BAD : STYLE_GOOD;
    if (left > HOURS(1))
        return app_time(app, basket->held->expires_at, "held until %-d %b %H:%M");
    return APP_TEXT(app, "held %s", app_countdown(app, basket->held->expires_at));
}

static const char *hint(App *app)
{
    if (app->link == LINK_OFFLINE)
        return "Offline: press 1-9 to sell from this till's own stock.";
    return id_is_none(hall_of_basket(app))
               ? "Press 1-9 for that many tickets."
               : "Press 1-9 for the best seats, or pick them with Space or a click.";
}

void basket_view_line(App *app, Canvas *canvas, Rect area)
{
    bool is_empty = !app->basket->asked.count;
    int x = area.x +
            canvas_printf(canvas, area.x, area.y, area.width, is_empty ? STYLE_KEY : STYLE_SELECTED,
                          " %s ", is_empty ? "Basket" : ticket_count(app)) +
            1;
    int end = area.x + area.width - 1;
    if (is_empty) {
        canvas_text(canvas, x, area.y, end - x, STYLE_DIM, hint(app));
        return;
    }
    Style style;
    const char *hold = basket_view_hold(app, &style);
    end = frame_text_right(canvas, end, area.y, style, hold) - 2;
    Quote quote = basket_quote(app);
    end = frame_text_right(canvas, end, area.y, STYLE_STRONG, total_text(app, quote)) - 2;
    if (basket_choice_terms(&app->basket->asked).types.count)
        x += canvas_printf(canvas, x, area.y, end - x, STYLE_STRONG, "%s  ",
                           basket_view_types(app, quote));
    canvas_text(canvas, x, area.y, end - x, STYLE_PLAIN, basket_view_contents(app));
}

/* Returns the line after the last. */
static int draw_places(App *app, Quote quote, Canvas *canvas, Rect area)
{
    int y = area.y, right = area.x + area.width;
    const Choice *asked = &app->basket->asked;
    for (int64_t place = 0; place < asked->count; place++, y += 2) {
        if (y + 2 >= area.y + area.height) {
            canvas_printf(canvas, area.x, y++, area.width, STYLE_DIM, "and %d more",
                          (int)(asked->count - place));
            break;
        }
        const Charge *charge = basket_quote_charge(quote, place);
        canvas_text(canvas, area.x, y, area.width, STYLE_PLAIN, basket_view_place(app, place));
        int end = frame_text_right(canvas, right, y + 1, STYLE_PLAIN,
                                   charge ? app_money(app, charge->price) : "");
        canvas_text(canvas, area.x + 2, y + 1, end - area.x - 3, STYLE_DIM,
                    asked->types->pdata[place]);
    }
    return y;
}

void basket_view_panel(App *app, Canvas *canvas, Rect area)
{
    canvas_box(canvas, area, app->basket->asked.count ? STYLE_ACCENT : STYLE_DIM, "Basket");
    Rect inside = {area.x + 2, area.y + 2, area.width - 4, area.height - 3};
    if (!app->basket->asked.count) {
        canvas_paragraph(canvas, inside, STYLE_DIM, hint(app));
        return;
    }
    Quote quote = basket_quote(app);
    int right = inside.x + inside.width,
        y = draw_places(app, quote, canvas,
                        (Rect){inside.x, inside.y, inside.width, inside.height - 8});
    Style style;
    const char *hold = basket_view_hold(app, &style);
    canvas_fill(canvas, (Rect){inside.x, y++, inside.width, 1}, STYLE_DIM,
                canvas_sign(canvas, "─", "-"));
    canvas_text(canvas, inside.x, y, inside.width, STYLE_STRONG, ticket_count(app));
    frame_text_right(canvas, right, y++, STYLE_STRONG, total_text(app, quote));
    canvas_text(canvas, inside.x, y++, inside.width, STYLE_DIM, basket_view_extras(app, quote));
    frame_text_right(canvas, right, y, style, hold);
    frame_button(app, canvas, inside.x, y + 2, " c  Take cash ", 'c');
    frame_button(app, canvas, inside.x + 17, y + 2, "m  Card machine", 'm');
    frame_button(app, canvas, inside.x, y + 4, " t  Types     ", 't');
    frame_button(app, canvas, inside.x + 17, y + 4, "r  Reserve     ", 'r');
}
