/* An order's screen: its keys, and when each can be used. */
#include "ui/screens.h"
#include "ui/till/order_steps.h"
#include "ui/widgets/tile.h"

enum { TILE_COLUMNS = 6, TILE_ROWS = 2 };

static void mark(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Opened *self = state;
    const Ticket *ticket = selection_aim(&self->selection, self->detail->sale.tickets, app->tapped);
    if (ticket && !g_hash_table_remove(self->marked, &ticket->row.id) &&
        ticket->state != TICKET_REFUNDED)
        g_hash_table_add(self->marked, g_memdup2(&ticket->row.id, sizeof(Id)));
}

static void move(App *app, void *state, Press press)
{
    Opened *self = state;
    if (order_steps_detail(app, self))
        selection_move(&self->selection, self->detail->sale.tickets, press);
}

static const char *when_awaiting(App *app G_GNUC_UNUSED, void *state)
{
    Opened *self = state;
    return self->asking.awaited ? "The last step has not been answered yet." : NULL;
}

static const char *when_busy(App *app, void *self)
{
    return order_steps_detail(app, self) ? when_awaiting(app, self)
                                         : "The order has not arrived here yet.";
}

static const char *unless_in(App *app, Opened *self, OrderState state, const char *why)
{
    const char *busy = when_busy(app, self);
    return busy ? busy : self->detail->sale.order.state == state ? NULL : why;
}

static const char *unless_sold(App *app, void *self)
{
    return unless_in(app, self, ORDER_SOLD, "The order has no tickets that stand.");
}

static const char *unless_held(App *app, void *self)
{
    return unless_in(app, self, ORDER_HELD, "The order is not reserved.");
}

static const char *unless_server(App *app, void *self)
{
    const char *why = unless_sold(app, self);
    return why ? why : asking_why_not(app, &((Opened *)self)->asking);
}

static const char *unless_payable(App *app, void *state)
{
    Opened *self = state;
    const char *why = unless_in(app, self, ORDER_HELD, "Nothing is due on this order.");
    return why && !(self->detail && self->detail->owed) ? why : asking_why_not(app, &self->asking);
}

static const char *unless_voidable(App *app, void *state)
{
    Opened *self = state;
    const char *why = unless_sold(app, self);
    return why ? why : void_why_not(app->txn, &self->detail->sale.order, app_is_online(app));
}

#define STEP(key, text, what, function, guard)                                                     \
    {                                                                                              \
        .keys = {(gunichar)(key)[0]}, .label = key, .tile = text, .help = what, .run = function,   \
        .unavailable = guard                                                                       \
    }

static const Binding bindings[] = {
    STEP("c", "Collect", "Hand the tickets over", order_steps_collect, unless_sold),
    STEP("p", "Pay", "Take payment for a reservation, or pay out what is owed", order_steps_pay,
         unless_payable),
    STEP("t", "Reprint", "Print new tickets; the old codes die", order_steps_reprint,
         unless_server),
    STEP("e", "Exchange", "Move tickets to other seats or another show", order_steps_exchange,
         unless_server),
    STEP("r", "Refund", "Refund tickets", order_steps_refund, unless_server),
    STEP("n", "Name", "Change the name", order_steps_edit, when_busy),
    STEP("o", "Contact", "Change the phone number or address", order_steps_edit, when_busy),
    STEP("v", "Void", "Undo a sale from this till's own stock", order_steps_take_back,
         unless_voidable),
    STEP("x", "Release", "Give up a reservation", order_steps_take_back, unless_held),
    STEP("k", "New link", "End a link or a collection code that has leaked", order_steps_relink,
         unless_server),
    {.keys = {' ', PRESS_TICKET},
     .label = "Space",
     .name = "Mark a ticket",
     .help = "Mark a ticket; with none marked, a step is for all",
     .run = mark,
     .unavailable = when_busy},
    SELECTION_BINDINGS(move, "a ticket"),
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Back",
     .tile = "Back",
     .help = "Go back",
     .run = app_close,
     .unavailable = when_awaiting},
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Opened *self = state;
    int unit = tile_height(area);
    area.height -= TILE_ROWS * unit;
    tile_grid(app, canvas, (Rect){area.x + 1, area.y + area.height, area.width - 1, unit},
              TILE_COLUMNS, bindings, self);
    if (order_steps_detail(app, self))
        order_view_draw(app, self->detail, &self->selection, self->marked, canvas, area);
    else
        canvas_text(canvas, 2, area.y, area.width, STYLE_DIM, when_busy(app, self));
}

static void close_order(App *app G_GNUC_UNUSED, void *state)
{
    Opened *self = state;
    g_hash_table_unref(self->marked);
    pool_free(self->pool);
}

static const Screen screen = {.title = "Order",
                              .bindings = bindings,
                              .draw = draw,
                              .hear = order_steps_hear,
                              .close = close_order};

void order_screen_open(App *app, Id order, Id ticket)
{
    Opened self = {.order = order,
                   .selection.id = ticket,
                   .pool = pool_new(),
                   .marked = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL)};
    app_open(app, &screen, g_memdup2(&self, sizeof self));
}
