/* An order, and all that can be done with it. Steps apply to the marked tickets, or else to all. */
#include "base/text.h"
#include "model/json.h"
#include "tickets/buyer.h"
#include "tickets/handover.h"
#include "tickets/order_link.h"
#include "ui/asking.h"
#include "ui/order_view.h"
#include "ui/screen_exchange.h"
#include "ui/screens.h"
#include "ui/tile.h"

enum { TILE_COLUMNS = 5, TILE_ROWS = 2 };

typedef struct {
    Id order;
    Pool *pool;
    const OrderDetail *detail; /* as of `version`; NULL until the replica has the order */
    int64_t version;
    Selection selection;
    GHashTable *marked;
    Asking asking;
    const MutationType *step; /* the last that was proposed or sent */
    bool even_admitted;
} Opened;

static const OrderDetail *detail_of(App *app, Opened *self)
{
    const Order *order = self->detail ? &self->detail->sale.order : NULL;
    bool is_same = order && id_equal(order->row.id, self->order);
    if (is_same && self->version == app->status_version && order->state != ORDER_HELD)
        return self->detail;
    if (!is_same)
        g_hash_table_remove_all(self->marked);
    pool_clear(self->pool);
    order = txn_get(app->txn, &order_table, self->order);
    self->version = app->status_version;
    self->detail =
        order ? shape_copy(order_query.result, order_detail(app->txn, order), self->pool) : NULL;
    return self->detail;
}

/* Marks on tickets that have gone meanwhile count too, so that a step never widens to the rest. */
static List meant(App *app, Opened *self)
{
    const OrderDetail *detail = detail_of(app, self);
    GPtrArray *tickets = g_ptr_array_new();
    for (size_t i = 0; detail && i < detail->sale.tickets.count; i++) {
        const Ticket *ticket = detail->sale.tickets.items[i];
        if (g_hash_table_size(self->marked) ? g_hash_table_contains(self->marked, &ticket->row.id)
                                            : ticket->state != TICKET_REFUNDED)
            g_ptr_array_add(tickets, (void *)ticket);
    }
    return shape_list(tickets, txn_pool(app->txn));
}

static Picked picked(App *app, Opened *self)
{
    List tickets = meant(app, self);
    for (size_t i = 0; i < tickets.count; i++)
        tickets.items[i] = APP_TEXT(app, "%s", id_text(((const Row *)tickets.items[i])->id).text);
    return (Picked){self->order, tickets};
}

static void send_step(App *app, void *state)
{
    Opened *self = state;
    RefundArgs refund = {picked(app, self), self->even_admitted};
    const void *args = self->step == &order_refund    ? (const void *)&refund
                       : self->step == &order_reprint ? (const void *)&(ReprintArgs){refund.picked}
                                                      : &(ById){self->order};
    asking_send(app, &self->asking, self->step, args, NULL);
}

static void propose(App *app, Opened *self, const MutationType *step, const char *title,
                    const char *text)
{
    self->step = step;
    confirm_open(app, title, text, send_step, self);
}

static void hear(App *app, void *state, unsigned request, Answer answer)
{
    Opened *self = state;
    const Settlement *done = asking_hear(app, &self->asking, request, answer)
                                 ? json_read_text(&settlement_shape, answer.verdict.body,
                                                  JSON_LENIENT, txn_pool(app->txn), NULL)
                                 : NULL;
    if (!done)
        return;
    if (self->step == &order_reprint)
        order_view_hand_over(app, &done->sale, self->marked, "Reprinted");
    else if (self->step == &order_relink)
        order_view_hand_over(app, &done->sale, NULL, "Reprinted");
    else if (self->step == &order_collect)
        order_view_hand_over(app, &done->sale, NULL, "Collected");
    else if (!order_view_tell_returned(app, done->returned))
        app_notice(app, STYLE_GOOD,
                   self->step == &order_edit ? "Saved." : "Done; no money is due.");
    g_hash_table_remove_all(self->marked);
}

static void collect(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Opened *self = state;
    Time at = self->detail->sale.order.collected_at;
    self->step = &order_collect;
    if (!at)
        send_step(app, self);
    else
        confirm_open(app, "Already collected",
                     APP_TEXT(app,
                              "These tickets were handed over on %s. If they are lost, reprint "
                              "them: the old ones then stop working.",
                              app_time(app, at, "%a %-d %b at %H:%M")),
                     NULL, NULL);
}

static void pay(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Opened *self = state;
    if (self->detail->owed)
        propose(app, self, &order_pay_out, "Pay the guest?",
                APP_TEXT(app, "The show was cancelled, and %s is owed on this order.",
                         app_money(app, self->detail->owed)));
    else
        basket_resume(app, self->order);
}

static void refund(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Opened *self = state;
    List tickets = meant(app, self);
    Money price = 0;
    self->even_admitted = false;
    for (size_t i = 0; i < tickets.count; i++) {
        const Ticket *ticket = tickets.items[i];
        price += ticket->charge.price;
        self->even_admitted |= ticket->admitted_at != 0;
    }
    propose(app, self, &order_refund, "Refund?",
            APP_TEXT(app, "%s%zu ticket%s will stop working, and %s goes back.",
                     self->even_admitted ? "THE GUEST HAS BEEN ADMITTED. " : "", tickets.count,
                     text_plural((gint64)tickets.count), app_money(app, price)));
}

static void reprint(App *app, void *self, Press press G_GNUC_UNUSED)
{
    size_t count = meant(app, self).count;
    propose(app, self, &order_reprint, "Reprint?",
            APP_TEXT(app,
                     "%zu ticket%s will be printed anew, and the old code%s will stop working.",
                     count, text_plural((gint64)count), text_plural((gint64)count)));
}

static void relink(App *app, void *self, Press press G_GNUC_UNUSED)
{
    propose(app, self, &order_relink, "Replace the link?",
            "The order's link, its collection code and all its tickets will stop working. New "
            "tickets are printed, and an online buyer gets a new link at the order's contact.");
}

static void exchange(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Opened *self = state;
    Id show = self->detail->sale.order.show;
    exchange_screen_open(app, picked(app, self), show, &self->order);
}

static void take_back(App *app, void *state, Press press)
{
    Opened *self = state;
    if (press.key == 'x')
        propose(app, self, &order_release, "Release?", "The seats go back on sale.");
    else
        propose(app, self, &order_void, "Void the sale?",
                APP_TEXT(app, "Take all of its tickets back from the guest. %s goes back.",
                         app_money(app, self->detail->sale.order.total)));
}

static const char *save(App *app, Opened *self, Buyer buyer)
{
    self->step = &order_edit;
    asking_send(app, &self->asking, &order_edit, &(BuyerArgs){self->order, buyer}, NULL);
    return NULL;
}

static const char *save_name(App *app, void *self, const char *text)
{
    return save(app, self, (Buyer){.name = text});
}

static const char *save_contact(App *app, void *self, const char *text)
{
    return save(app, self, (Buyer){.contact = text});
}

static void edit(App *app, void *state, Press press)
{
    Opened *self = state;
    const Order *order = &self->detail->sale.order;
    bool is_name = press.key == 'n';
    prompt_open(app, (Prompt){.title = is_name ? "Name" : "Contact",
                              .question = is_name ? "Whose order is it?"
                                                  : "A phone number or an e-mail address:",
                              .take = is_name ? save_name : save_contact,
                              .owner = self,
                              .text = is_name ? order->name : order->contact});
}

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
    if (detail_of(app, self))
        selection_move(&self->selection, self->detail->sale.tickets, press);
}

static const char *when_awaiting(App *app G_GNUC_UNUSED, void *state)
{
    Opened *self = state;
    return self->asking.awaited ? "The last step has not been answered yet." : NULL;
}

static const char *when_busy(App *app, void *self)
{
    return detail_of(app, self) ? when_awaiting(app, self) : "The order has not arrived here yet.";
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
    STEP("c", "Collect", "Hand the tickets over", collect, unless_sold),
    STEP("p", "Pay", "Take payment for a reservation, or pay out what is owed", pay,
         unless_payable),
    STEP("t", "Reprint", "Print new tickets; the old codes die", reprint, unless_server),
    STEP("e", "Exchange", "Move tickets to other seats or another show", exchange, unless_server),
    STEP("r", "Refund", "Refund tickets", refund, unless_server),
    STEP("n", "Name", "Change the name", edit, when_busy),
    STEP("o", "Contact", "Change the phone number or address", edit, when_busy),
    STEP("v", "Void", "Undo a sale from this till's own stock", take_back, unless_voidable),
    STEP("x", "Release", "Give up a reservation", take_back, unless_held),
    STEP("k", "New link", "End a link or a collection code that has leaked", relink, unless_server),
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
    if (detail_of(app, self))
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

static const Screen screen = {
    .title = "Order", .bindings = bindings, .draw = draw, .hear = hear, .close = close_order};

void order_screen_open(App *app, Id order, Id ticket)
{
    Opened self = {.order = order,
                   .selection.id = ticket,
                   .pool = pool_new(),
                   .marked = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL)};
    app_open(app, &screen, g_memdup2(&self, sizeof self));
}
