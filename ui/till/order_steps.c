#include "ui/till/order_steps.h"

#include "base/text.h"
#include "model/json.h"
#include "tickets/buyer.h"
#include "tickets/handover.h"
#include "tickets/order_link.h"
#include "ui/screens.h"
#include "ui/till/exchange.h"

const OrderDetail *order_steps_detail(App *app, Opened *self)
{
    const Order *order = self->detail ? &self->detail->sale.order : NULL;
    bool is_same = order && id_equal(order->row.id, self->order);
    if (is_same && self->version == replica_version(app->txn) && order->state != ORDER_HELD)
        return self->detail;
    if (!is_same)
        g_hash_table_remove_all(self->marked);
    pool_clear(self->pool);
    order = txn_get(app->txn, &order_table, self->order);
    self->version = replica_version(app->txn);
    self->detail =
        order ? shape_copy(order_query.result, order_detail(app->txn, order), self->pool) : NULL;
    return self->detail;
}

/* Marks on tickets that have gone meanwhile count too, so that a step never widens to the rest. */
static List meant(App *app, Opened *self)
{
    const OrderDetail *detail = order_steps_detail(app, self);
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

void order_steps_hear(App *app, void *state, unsigned request, Answer answer)
{
    Opened *self = state;
    const Settlement *done = asking_hear(app, &self->asking, request, answer)
                                 ? json_read_text(&settlement_shape, answer.verdict.body,
                                                  JSON_LENIENT, txn_pool(app->txn), NULL)
                                 : NULL;
    if (!done)
        return;
    if (self->step == &order_reprint)
        order_view_hand_over(app, &done->sale, self->marked, "Reprinted", false);
    else if (self->step == &order_relink)
        order_view_hand_over(app, &done->sale, NULL, "Reprinted", false);
    else if (self->step == &order_collect)
        order_view_hand_over(app, &done->sale, NULL, "Collected", false);
    else if (!order_view_tell_returned(app, done))
        app_notice(app, STYLE_GOOD,
                   self->step == &order_edit ? "Saved." : "Done; no money is due.");
    g_hash_table_remove_all(self->marked);
}

void order_steps_collect(App *app, void *state, Press press G_GNUC_UNUSED)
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

void order_steps_pay(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Opened *self = state;
    if (self->detail->owed)
        propose(app, self, &order_pay_out, "Pay the guest?",
                APP_TEXT(app, "The show was cancelled, and %s is owed on this order.",
                         app_money(app, self->detail->owed)));
    else
        basket_resume(app, self->order);
}

static const char *scope(App *app, Opened *self)
{
    return !g_hash_table_size(self->marked) && meant(app, self).count > 1
               ? " That is all of them. For only some, mark those with Space first."
               : "";
}

void order_steps_refund(App *app, void *state, Press press G_GNUC_UNUSED)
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
            APP_TEXT(app, "%s%zu ticket%s will stop working, and %s goes back.%s",
                     self->even_admitted ? "THE GUEST HAS BEEN ADMITTED. " : "", tickets.count,
                     text_plural((gint64)tickets.count), app_money(app, price), scope(app, self)));
}

void order_steps_reprint(App *app, void *self, Press press G_GNUC_UNUSED)
{
    size_t count = meant(app, self).count;
    propose(
        app, self, &order_reprint, "Reprint?",
        APP_TEXT(app, "%zu ticket%s will be printed anew, and the old code%s will stop working.%s",
                 count, text_plural((gint64)count), text_plural((gint64)count), scope(app, self)));
}

void order_steps_relink(App *app, void *self, Press press G_GNUC_UNUSED)
{
    propose(app, self, &order_relink, "Replace the link?",
            "The order's link, its collection code and all its tickets will stop working. New "
            "tickets are printed, and an online buyer gets a new link at the order's contact.");
}

void order_steps_exchange(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Opened *self = state;
    Id show = self->detail->sale.order.show;
    exchange_screen_open(app, picked(app, self), show, &self->order);
}

void order_steps_take_back(App *app, void *state, Press press)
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

void order_steps_edit(App *app, void *state, Press press)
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
