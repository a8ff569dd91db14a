#include "tickets/cancel.h"

#include "site/inbox.h"
#include "site/mail_address.h"
#include "site/outbox.h"
#include "site/site.h"
#include "site/staff.h"
#include "tickets/allotment.h"
#include "tickets/production.h"
#include "tickets/refund.h"
#include "tickets/show.h"
#include "tickets/words.h"

/* A batch ends with the order that reaches either. */
enum { BATCH_ORDERS = 400, BATCH_TICKETS = 2000 };

static const Time text_fresh_for = DAYS(2);

/* The id is the show's. */
typedef struct {
    Row row;
    Id cancelled_by;
    const char *note;
    Time due_at; /* none while nothing is left to do */
    int64_t tickets;
    Money amount;
    int64_t texted, untold; /* orders and reservations */
} Cancellation;

static const Field cancellation_fields[] = {
    ROW_ID,
    FIELD(Cancellation, cancelled_by, ID),
    FIELD(Cancellation, note, TEXT),
    FIELD(Cancellation, due_at, TIME),
    FIELD(Cancellation, tickets, INT),
    FIELD(Cancellation, amount, INT),
    FIELD(Cancellation, texted, INT),
    FIELD(Cancellation, untold, INT),
};
static const Shape cancellation_shape = SHAPE(Cancellation, cancellation_fields);

const Table cancellation_table = {
    .name = "cancellations", .noun = "cancellation of the show", .shape = &cancellation_shape};

static const char *money_news(Txn *txn, Money price, Money owed)
{
    const char *currency = site_currency(txn);
    const char *to_card = price > owed
                              ? pool_printf(txn_pool(txn), " %s is going back to your card.",
                                            money_text(price - owed, currency).text)
                              : "";
    return owed ? pool_printf(txn_pool(txn), "%s Your refund of %s is at the box office.", to_card,
                              money_text(owed, currency).text)
                : to_card;
}

/* The operator's webhook hears of each buyer whom Usher has no way to write to. */
static void tell(Txn *txn, Cancellation *work, const Order *order, const char *news)
{
    const Site *site = site_get(txn);
    Id message = ID_NONE;
    if (site && (words_is_phone(order->contact) || mail_address(order->contact, txn_pool(txn))))
        message = outbox_post(
            txn, &(Letter){.topic = "order.cancelled",
                           .subject = order->row.id,
                           .contact = order->contact,
                           .title = pool_printf(txn_pool(txn), "Cancelled: %s",
                                                show_name(txn, order->show)),
                           .body = pool_printf(txn_pool(txn), "%s: %s is cancelled.%s%s%s",
                                               site->name, show_name(txn, order->show), news,
                                               work->note ? " " : "", work->note ? work->note : ""),
                           .stale_at = txn_now(txn) + text_fresh_for,
                           .can_wait = true});
    if (id_is_none(message) && order->contact)
        outbox_announce(txn, "order.cancelled", order->row.id, &shape_by_id, order);
    *(id_is_none(message) ? &work->untold : &work->texted) += 1;
}

/* These say whether their batch was full. */
static bool end_holds(Txn *txn, Cancellation *work)
{
    List held = txn_list(
        txn, (Scan){.index = &orders_held_of_show, .key = work->row.id, .limit = BATCH_ORDERS});
    for (size_t i = 0; i < held.count; i++) {
        const Order *order = held.items[i];
        if (order->name && order->expires_at > txn_now(txn))
            tell(txn, work, order, " Your reservation has been released.");
        order_end_hold(txn, order, ORDER_EXPIRED);
    }
    return held.count == BATCH_ORDERS;
}

static bool refund_orders(Txn *txn, Cancellation *work)
{
    List sold = txn_list(
        txn, (Scan){.index = &orders_sold_of_show, .key = work->row.id, .limit = BATCH_ORDERS});
    int64_t enough = work->tickets + BATCH_TICKETS;
    for (size_t i = 0; i < sold.count && work->tickets < enough; i++) {
        const Order *order = sold.items[i];
        List tickets = refund_standing(txn, order);
        Money price = refund_end_tickets(txn, order, tickets, ENDING_CANCELLED, work->cancelled_by);
        tell(txn, work, order, money_news(txn, price, payback_later(txn, order, price)));
        work->tickets += (int64_t)tickets.count;
        work->amount += price;
    }
    return sold.count == BATCH_ORDERS || work->tickets >= enough;
}

static const void *get(Txn *txn, const void *args)
{
    return txn_need(txn, &cancellation_table, ((const ById *)args)->id);
}

static const void *sweep(Txn *txn, const void *args)
{
    const Cancellation *old = get(txn, args);
    if (!old)
        return NULL;
    Cancellation *work = txn_edit(txn, &cancellation_table, old);
    /* The time stays, so that after a restore every batch is known to have been due before it. */
    if (!end_holds(txn, work) && !refund_orders(txn, work))
        work->due_at = 0;
    return txn_put(txn, &cancellation_table, work);
}

static const MutationType cancellation_sweep = {
    .action = {.name = "cancellation.sweep",
               .args = &shape_by_id,
               .result = &shape_empty,
               .run = sweep},
    .is_heavy = true,
};

static const Index cancellations_due = {.table = &cancellation_table,
                                        .name = "cancellations_due",
                                        .where = "due_at IS NOT NULL",
                                        .order = "due_at",
                                        .all_sites = true};

const Deadline cancellation_deadline = {&cancellations_due, &cancellation_sweep};

/* The show was thought to be unsold. It stays cancelled, but is listed again. */
static void undelete(Txn *txn, Id id)
{
    const Show *old = txn_get(txn, &show_table, id);
    if (!old)
        return;
    Show *show = txn_edit(txn, &show_table, old);
    show->deleted = false;
    txn_put(txn, &show_table, show);
    inbox_add(txn, INBOX_CLASH,
              "A till sold tickets for %s, which had been deleted. The guests have paid: exchange "
              "or refund its orders.",
              show_name(txn, id));
}

void cancel_note_sale(Txn *txn, const Show *show)
{
    if (show->deleted)
        undelete(txn, show->row.id);
    const Cancellation *old =
        show->cancelled_at ? txn_get(txn, &cancellation_table, show->row.id) : NULL;
    if (!old)
        return;
    Cancellation *work = txn_edit(txn, &cancellation_table, old);
    work->due_at = txn_now(txn);
    txn_put(txn, &cancellation_table, work);
}

static const void *cancel(Txn *txn, const void *given)
{
    const CancelArgs *args = given;
    const Show *old = txn_need(txn, &show_table, args->show);
    if (old && old->cancelled_at)
        return txn_refuse(txn, &reason_show_cancelled, "The show has already been cancelled.");
    if (!old || !staff_need_supervisor(txn, "Cancelling a show"))
        return NULL;
    Cancellation *work = TXN_NEW(txn, Cancellation);
    *work = (Cancellation){.row.id = args->show,
                           .cancelled_by = ticket_clerk(txn),
                           .note = args->note,
                           .due_at = txn_made_at(txn)};
    txn_put(txn, &cancellation_table, work);

    List allotments = txn_list(txn, (Scan){.index = &allotments_of_show, .key = args->show});
    for (size_t i = 0; i < allotments.count; i++) {
        const Allotment *allotment = allotments.items[i];
        if (allotment->state == ALLOTMENT_OPEN)
            txn_then(txn, &allotment_recall, &(ById){allotment->row.id});
    }
    txn_then(txn, &cancellation_sweep, &(ById){args->show});

    Show *show = txn_edit(txn, &show_table, old);
    show->cancelled_at = txn_now(txn);
    txn_put(txn, &show_table, show);
    production_review_shows(txn);
    return show;
}

static const char *describe(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "The cancellation of %s",
                       show_name(txn, ((const CancelArgs *)args)->show));
}

static const Field cancel_fields[] = {FIELD(CancelArgs, show, ID, .required = true),
                                      FIELD(CancelArgs, note, TEXT, .min = 1, .max = 200)};
static const Shape cancel_shape = SHAPE(CancelArgs, cancel_fields);

const MutationType show_cancel = {
    .action = {.name = "show.cancel",
               .method = "POST",
               .route = "/shows/{show}/cancel",
               .roles = ROLES_MANAGERS,
               .args = &cancel_shape,
               .result = &show_shape,
               .run = cancel},
    .describe = describe,
};

const Action cancellation_query = {.name = "cancellation",
                                   .method = "GET",
                                   .route = "/shows/{id}/cancellation",
                                   .roles = ROLES_SELLERS,
                                   .args = &shape_by_id,
                                   .result = &cancellation_shape,
                                   .server_only = true,
                                   .run = get};
