/* An order in words, as a clerk knows it. */
#include "base/text.h"
#include "tickets/order.h"
#include "tickets/show.h"

static const char *places_of(Txn *txn, const Order *order)
{
    const Show *show = order->seats.count ? txn_get(txn, &show_table, order->show) : NULL;
    return show ? hall_seat_names(txn, show->hall, order->seats)
                : pool_printf(txn_pool(txn), "%d place%s", (int)order->quantity,
                              text_plural(order->quantity));
}

static const char *name_with(Txn *txn, const Order *order, const char *handle)
{
    return pool_printf(txn_pool(txn), "%s%s order (%s%s)", order->name ? order->name : "the",
                       order->name ? "'s" : "", places_of(txn, order), handle);
}

static const char *name_with_id(Txn *txn, const Order *order)
{
    return name_with(txn, order,
                     pool_printf(txn_pool(txn), ", id %s", id_text(order->row.id).text));
}

const char *order_name(Txn *txn, const Order *order)
{
    List tickets =
        txn_list(txn, (Scan){.index = &tickets_of_order, .key = order->row.id, .limit = 1});
    const Ticket *ticket = tickets.count ? tickets.items[0] : NULL;
    if (ticket)
        return name_with(txn, order, pool_printf(txn_pool(txn), ", ticket %s", ticket->code));
    return order->name ? name_with(txn, order, "") : name_with_id(txn, order);
}

static const char *with_show(Txn *txn, Id id, const char *(*name)(Txn *txn, const Order *order))
{
    const Order *order = txn_get(txn, &order_table, id);
    return order ? pool_printf(txn_pool(txn), "%s for %s", name(txn, order),
                               show_name(txn, order->show))
                 : pool_printf(txn_pool(txn), "the unknown order %s", id_text(id).text);
}

const char *order_name_with_show(Txn *txn, Id id)
{
    return with_show(txn, id, order_name);
}

const char *order_name_for_audit(Txn *txn, Id id)
{
    return with_show(txn, id, name_with_id);
}
