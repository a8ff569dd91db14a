#include "recovery/order_bundles.h"

#include "tickets/payment.h"

typedef struct {
    const Order *order;
    List tickets;
    bool is_tied; /* it came of an exchange, or has given up a place */
    bool is_bundled;
} Lost;

static int by_sale(const void *a, const void *b)
{
    const Order *first = *(const Order *const *)a, *second = *(const Order *const *)b;
    if (first->state != second->state)
        return first->state == ORDER_REFUNDED ? -1 : 1;
    return first->sold_at != second->sold_at
               ? (first->sold_at < second->sold_at ? -1 : 1)
               : table_compare((Place){0, first->row.id}, (Place){0, second->row.id});
}

static int by_position(const void *a, const void *b)
{
    const Lost *first = *(const Lost *const *)a, *second = *(const Lost *const *)b;
    return (first > second) - (first < second);
}

/* Places without a seat are all alike. */
static bool makes_way(const Lost *giver, const Lost *taker)
{
    if (giver > taker || !id_equal(giver->order->show, taker->order->show))
        return false;
    for (size_t g = 0; g < giver->tickets.count; g++) {
        const Ticket *given = giver->tickets.items[g];
        for (size_t t = 0; given->state == TICKET_REFUNDED && t < taker->tickets.count; t++) {
            const Ticket *taken = taker->tickets.items[t];
            if (taken->state == TICKET_VALID && taken->seat == given->seat)
                return true;
        }
    }
    return false;
}

static bool needs(const Lost *member, const Lost *other)
{
    return id_equal(member->order->exchanged_from, other->order->row.id) ||
           id_equal(other->order->exchanged_from, member->order->row.id) ||
           makes_way(other, member);
}

static GPtrArray *gather(Lost *first, const GPtrArray *tied)
{
    GPtrArray *members = g_ptr_array_new();
    first->is_bundled = true;
    g_ptr_array_add(members, first);
    for (guint m = 0; first->is_tied && m < members->len; m++)
        for (guint i = 0; i < tied->len; i++) {
            Lost *other = tied->pdata[i];
            if (other->is_bundled || !needs(members->pdata[m], other))
                continue;
            other->is_bundled = true;
            g_ptr_array_add(members, other);
        }
    g_ptr_array_sort(members, by_position);
    return members;
}

static void extend(GPtrArray *all, List rows)
{
    for (size_t i = 0; i < rows.count; i++)
        g_ptr_array_add(all, (void *)rows.items[i]);
}

static OrderRows rows_of(Txn *txn, const GPtrArray *members)
{
    GPtrArray *shows = g_ptr_array_new(), *orders = g_ptr_array_new();
    GPtrArray *tickets = g_ptr_array_new(), *payments = g_ptr_array_new();
    for (guint i = 0; i < members->len; i++) {
        const Lost *lost = members->pdata[i];
        const Show *show = txn_get(txn, &show_table, lost->order->show);
        if (show && !g_ptr_array_find(shows, show, NULL))
            g_ptr_array_add(shows, (void *)show);
        g_ptr_array_add(orders, (void *)lost->order);
        extend(tickets, lost->tickets);
        extend(payments, payment_list(txn, lost->order->row.id));
    }
    Pool *pool = txn_pool(txn);
    return (OrderRows){shape_list(shows, pool), shape_list(orders, pool), shape_list(tickets, pool),
                       shape_list(payments, pool)};
}

void order_bundles_visit(Txn *txn, GPtrArray *orders,
                         void (*visit)(const OrderRows *rows, void *context), void *context)
{
    g_ptr_array_sort(orders, by_sale);
    Lost *all = POOL_NEW(txn_pool(txn), Lost, orders->len);
    g_autoptr(GPtrArray) tied = g_ptr_array_new();
    for (guint i = 0; i < orders->len; i++) {
        const Order *order = orders->pdata[i];
        List tickets = txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id});
        all[i] = (Lost){order, tickets, .is_tied = !id_is_none(order->exchanged_from)};
        for (size_t t = 0; t < tickets.count; t++)
            all[i].is_tied |= ((const Ticket *)tickets.items[t])->state == TICKET_REFUNDED;
        if (all[i].is_tied)
            g_ptr_array_add(tied, &all[i]);
    }
    for (guint i = 0; i < orders->len; i++) {
        if (all[i].is_bundled)
            continue;
        g_autoptr(GPtrArray) members = gather(&all[i], tied);
        OrderRows rows = rows_of(txn, members);
        visit(&rows, context);
    }
}
