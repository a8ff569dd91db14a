#include "ui/basket_view.h"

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
    return pool_printf(txn_pool(app->txn), "%d ticket%s", count, text_plural(count));
}

const char *basket_view_contents(App *app)
{
    Seats seats = basket_seats(app->basket);
    if (seats.count)
        return hall_seat_names(app->txn, hall_of_basket(app), seats);
    return id_is_none(hall_of_basket(app)) ? "General admission" : "The best seats";
}

const char *basket_view_hold(App *app, Style *style)
{
    const Basket *basket = app->basket;
    *style = STYLE_WARNING;
    if (basket->pay_asked)
        return "selling...";
    if (basket->state == BASKET_HOLDING)
        return "asking...";
    if (id_is_none(basket->order)) {
        *style = STYLE_SEAT_OURS;
        return "this till's";
    }
    int left = (int)((MAX(basket->expires_at - txn_now(app->txn), 0) + 999) / 1000);
    *style = left <= 60 ? STYLE_BAD : STYLE_GOOD;
    return pool_printf(txn_pool(app->txn), "held %d:%02d", left / 60, left % 60);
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
    end =
        frame_text_right(canvas, end, area.y, STYLE_STRONG, app_money(app, basket_total(app))) - 2;
    canvas_text(canvas, x, area.y, end - x, STYLE_PLAIN, basket_view_contents(app));
}

void basket_view_panel(App *app, Canvas *canvas, Rect area)
{
    canvas_box(canvas, area, app->basket->asked.count ? STYLE_ACCENT : STYLE_DIM, "Basket");
    Rect inside = {area.x + 2, area.y + 2, area.width - 4, area.height - 3};
    if (!app->basket->asked.count) {
        canvas_paragraph(canvas, inside, STYLE_DIM, hint(app));
        return;
    }
    Seats seats = basket_seats(app->basket);
    int y = inside.y, last = inside.y + inside.height - 6, right = inside.x + inside.width;
    if (!seats.count)
        canvas_text(canvas, inside.x, y++, inside.width, STYLE_PLAIN, basket_view_contents(app));
    for (size_t i = 0; i < seats.count; i++) {
        if (y >= last) {
            canvas_printf(canvas, inside.x, y++, inside.width, STYLE_DIM, "and %zu more",
                          seats.count - i);
            break;
        }
        const char *label =
            hall_seat_names(app->txn, hall_of_basket(app), (Seats){&seats.at[i], 1});
        int lines =
            canvas_paragraph(canvas, (Rect){inside.x, y, inside.width, 2}, STYLE_PLAIN, label);
        y += MIN(lines, 2);
    }

    Style style;
    const char *hold = basket_view_hold(app, &style);
    canvas_fill(canvas, (Rect){inside.x, y++, inside.width, 1}, STYLE_DIM,
                canvas_sign(canvas, "─", "-"));
    canvas_text(canvas, inside.x, y, inside.width, STYLE_STRONG, ticket_count(app));
    frame_text_right(canvas, right, y++, STYLE_STRONG, app_money(app, basket_total(app)));
    frame_text_right(canvas, right, y, style, hold);
    frame_button(app, canvas, inside.x, y + 2, " c  Take cash ", 'c');
}
