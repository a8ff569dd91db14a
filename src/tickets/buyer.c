#include "tickets/buyer.h"

#include "base/text.h"
#include "site/guest.h"
#include "site/outbox.h"
#include "site/site.h"
#include "tickets/refund.h"
#include "tickets/show.h"
#include "tickets/words.h"

enum { BATCH_ORDERS = 200 };

/* For a show that has had contacts. The id is the show's. */
typedef struct {
    Row row;
    Time due_at; /* when to look at it next; none once they are all gone */
} Erasure;

static const Field erasure_fields[] = {ROW_ID, FIELD(Erasure, due_at, TIME)};
static const Shape erasure_shape = SHAPE(Erasure, erasure_fields);

const Table erasure_table = {
    .name = "erasures",
    .noun = "erasure",
    .shape = &erasure_shape,
    .pulled_by = ROLES_SELLERS,
    .changes = TABLE_CHANGES(erasure_table, "erasures"),
};

#define ERASURES_DUE                                                                               \
    .table = &erasure_table, .name = "erasures_due", .where = "due_at IS NOT NULL",                \
    .order = "due_at"
static const Index erasures_due = {ERASURES_DUE, .all_sites = true};
static const Index erasures_of_site = {ERASURES_DUE};

static const Index orders_with_contact = {.table = &order_table,
                                          .name = "orders_with_contact",
                                          .match = "show",
                                          .where = "contact IS NOT NULL"};

/* Each day at least, since the show may move and the site's limit may change. */
static Time next_look(Txn *txn, Id id)
{
    const Show *show = txn_get(txn, &show_table, id);
    const Site *site = site_get(txn);
    Time now = txn_now(txn);
    return show && site ? CLAMP(show->starts_at + DAYS(site->phone_days), now, now + DAYS(1)) : now;
}

static const Erasure *set_due(Txn *txn, Id show, Time due_at)
{
    Erasure *erasure = TXN_NEW(txn, Erasure);
    *erasure = (Erasure){.row.id = show, .due_at = due_at};
    return txn_put(txn, &erasure_table, erasure);
}

void order_set_buyer(Txn *txn, Order *order, Buyer buyer)
{
    if (!buyer.name && !buyer.contact)
        return;
    order->name = buyer.name ? text_or_null(buyer.name) : order->name;
    order->contact = buyer.contact ? text_or_null(buyer.contact) : order->contact;
    words_index(txn, order);
    if (!order->contact)
        return;
    const Erasure *erasure = txn_get(txn, &erasure_table, order->show);
    if (!erasure || !erasure->due_at)
        set_due(txn, order->show, next_look(txn, order->show));
}

void buyer_send_link(Txn *txn, const Order *sold, Id link_id)
{
    if (id_is_none(sold->pass) || !sold->contact)
        return;
    const Site *site = site_get(txn);
    const char *link = guest_link(txn, ROLE_BUYER, link_id);
    if (!site || !link)
        return;
    const char *title = pool_printf(txn_pool(txn), "Your ticket%s for %s",
                                    text_plural(sold->quantity), show_name(txn, sold->show));
    outbox_post(txn, &(Letter){.topic = "order.sold",
                               .subject = sold->row.id,
                               .contact = sold->contact,
                               .title = title,
                               .body = pool_printf(txn_pool(txn), "%s: %s.", site->name, title),
                               .link = link,
                               .stale_at = txn_now(txn) + DAYS(1),
                               .can_wait = true,
                               .unvouched = !sold->total});
}

static const Order *change(Txn *txn, const Order *old, Buyer buyer)
{
    Order *order = txn_edit(txn, &order_table, old);
    order_set_buyer(txn, order, buyer);
    return txn_put(txn, &order_table, order);
}

/* Returns how many it erased. */
static size_t erase(Txn *txn, Id show, size_t limit)
{
    List orders = txn_list(txn, (Scan){.index = &orders_with_contact, .key = show, .limit = limit});
    for (size_t i = 0; i < orders.count; i++)
        change(txn, orders.items[i], (Buyer){.contact = ""});
    return orders.count;
}

void buyer_forget(Txn *txn, Time before)
{
    List erasures = txn_list(txn, (Scan){.index = &erasures_of_site});
    for (size_t i = 0; i < erasures.count; i++) {
        const Show *show = txn_get(txn, &show_table, ((const Row *)erasures.items[i])->id);
        if (show && show->starts_at <= before)
            erase(txn, show->row.id, 0);
    }
}

static const void *sweep(Txn *txn, const void *args)
{
    Id show = ((const ById *)args)->id;
    if (!txn_need(txn, &erasure_table, show))
        return NULL;
    Time next = next_look(txn, show);
    bool is_done = next == txn_now(txn) && erase(txn, show, BATCH_ORDERS) < BATCH_ORDERS;
    return set_due(txn, show, is_done ? 0 : next);
}

static const MutationType erasure_sweep = {
    .action = {.name = "erasure.sweep", .args = &shape_by_id, .result = &shape_empty, .run = sweep},
    .is_heavy = true,
};

const Deadline erasure_deadline = {&erasures_due, &erasure_sweep};

static const void *edit(Txn *txn, const void *given)
{
    const BuyerArgs *args = given;
    const Order *order = txn_need(txn, &order_table, args->order);
    if (order && order->state == ORDER_HELD && order->name && args->buyer.name &&
        !text_or_null(args->buyer.name))
        return txn_refuse(txn, &reason_invalid, "A reservation needs a \"name\".");
    return order ? ticket_stored_sale(txn, change(txn, order, args->buyer)) : NULL;
}

static const char *describe(Txn *txn, const void *args)
{
    return refund_describe(txn, "new name or contact on", ((const BuyerArgs *)args)->order);
}

static const Field edit_fields[] = {
    FIELD(BuyerArgs, order, ID, .required = true, .names_row_of = &order_table),
    BUYER_FIELDS(BuyerArgs),
};
static const Shape edit_shape = SHAPE(BuyerArgs, edit_fields);

const MutationType order_edit = {
    .action = {.name = "order.edit",
               .method = "PATCH",
               .route = "/orders/{order}",
               .roles = ROLES_SELLERS,
               .args = &edit_shape,
               .result = &sale_shape,
               .run = edit},
    .offline = CLASS_QUEUED,
    .describe = describe,
};
