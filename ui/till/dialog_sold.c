#include "base/text.h"
#include "print/printout.h"
#include "tickets/show.h"
#include "ui/frame.h"
#include "ui/screens.h"

enum { WIDTH = 68, OTHER_LINES = 8 };

typedef struct {
    Pool *pool;
    const Sale *sale;
    const char *deed; /* such as "Reprinted"; NULL for a sale */
    bool is_queued;
    Money given;
    size_t top; /* the first ticket in sight */
} Sold;

static void draw_printing(App *app, Canvas *canvas, int right, int y)
{
    SpoolerState spool = app_printer(app);
    if (spool.has_printer && spool.is_busy)
        frame_text_right(canvas, right, y, STYLE_PLAIN, "Printing");
    else if (spool.needs_clerk)
        frame_text_right(canvas, right, y, STYLE_BADGE_BAD, " Printer fault: F4 ");
    else if (spool.has_printer)
        frame_text_right(canvas, right, y, STYLE_GOOD,
                         spool.printed ? "Printed" : "Printed before");
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Sold *self = state;
    const Sale *sale = self->sale;
    Pool *pool = txn_pool(app->txn);
    size_t count = sale->tickets.count, shown = MIN(count, (size_t)(area.height - 2 - OTHER_LINES));
    self->top = MIN(self->top, count - shown);
    Rect inside =
        frame_dialog(canvas, area, WIDTH, (int)shown + OTHER_LINES,
                     pool_printf(pool, "%s %zu ticket%s", self->deed ? self->deed : "Sold", count,
                                 text_plural((gint64)count)));
    int y = inside.y + 1, right = inside.x + inside.width;
    canvas_text(canvas, inside.x, y, inside.width, STYLE_STRONG,
                show_name(app->txn, sale->order.show));
    y += 2;
    for (size_t i = self->top; i < self->top + shown; i++, y++) {
        const LabelledTicket *ticket = sale->tickets.items[i];
        int end = frame_text_right(canvas, right, y, STYLE_DIM, ticket->ticket.code);
        canvas_text(canvas, inside.x, y, end - inside.x - 2, STYLE_PLAIN, ticket->label);
    }
    if (shown < count)
        canvas_printf(canvas, inside.x, y, inside.width, STYLE_DIM,
                      "%zu to %zu of %zu; the arrows show the rest", self->top + 1,
                      self->top + shown, count);
    draw_printing(app, canvas, right, y + 3);
    if (self->deed) {
        canvas_text(canvas, inside.x, y + 1, inside.width, STYLE_PLAIN, "Paid for already.");
        return;
    }
    canvas_printf(canvas, inside.x, y + 1, inside.width, STYLE_PLAIN, "Total %s",
                  app_money(app, sale->order.total));
    if (self->given != INT_NONE)
        frame_text_right(
            canvas, right, y + 1, STYLE_BADGE_GOOD,
            pool_printf(pool, " Change due %s ", app_money(app, self->given - sale->order.total)));
    canvas_text(canvas, inside.x, y + 3, inside.width, STYLE_DIM,
                self->is_queued ? "Final: sold from this till's own stock."
                                : "Final: the server has confirmed it.");
}

static void scroll(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Sold *self = state;
    if (press.key == PRESS_DOWN || press.key == PRESS_WHEEL_DOWN)
        self->top++;
    else
        self->top -= self->top > 0;
}

static void close_sold(App *app G_GNUC_UNUSED, void *self)
{
    pool_free(((Sold *)self)->pool);
}

#define SOLD_BINDINGS(done)                                                                        \
    {.keys = {PRESS_ENTER, PRESS_ESCAPE, ' ', PRESS_CLICK},                                        \
     .label = "Enter",                                                                             \
     .name = done,                                                                                 \
     .run = app_close},                                                                            \
        {.keys = {PRESS_UP, PRESS_DOWN, PRESS_WHEEL_UP, PRESS_WHEEL_DOWN}, .run = scroll},         \
    {                                                                                              \
        .keys = {PRESS_F4}, .run = printer_screen_press                                            \
    }

static const Binding sale_bindings[] = {
    SOLD_BINDINGS("Done, or press 1-9 for the next sale"),
    {.keys = {0}},
};

static const Binding hand_over_bindings[] = {SOLD_BINDINGS("Done"), {.keys = {0}}};

static const Screen sale_dialog = {.is_dialog = true,
                                   .bindings = sale_bindings,
                                   .draw = draw,
                                   .type = app_give_way,
                                   .close = close_sold};

static const Screen hand_over_dialog = {.is_dialog = true,
                                        .bindings = hand_over_bindings,
                                        .draw = draw,
                                        .type = app_give_way,
                                        .close = close_sold};

static void print_and_open(App *app, const Screen *dialog, Sold sold, bool is_new)
{
    spooler_add(app->setup.spooler, printout_sale(app->txn, sold.sale, is_new));
    sold.pool = pool_new();
    sold.sale = shape_copy(&sale_shape, sold.sale, sold.pool);
    app_open(app, dialog, g_memdup2(&sold, sizeof sold));
}

void sold_open(App *app, const Sale *sale, bool is_queued, Money given)
{
    print_and_open(app, &sale_dialog, (Sold){.sale = sale, .is_queued = is_queued, .given = given},
                   true);
}

void sold_hand_over(App *app, const Sale *sale, const char *deed, bool is_new)
{
    print_and_open(app, &hand_over_dialog, (Sold){.sale = sale, .deed = deed, .given = INT_NONE},
                   is_new);
}
