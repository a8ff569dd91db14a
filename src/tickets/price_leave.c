/* What takes a supervisor's leave: comps, discounts and house seats. */
#include "site/staff.h"
#include "tickets/price.h"
#include "tickets/supply.h"

static int64_t count_comps(const Order *order)
{
    int64_t comps = 0;
    for (size_t i = 0; order && i < order->lines.count; i++) {
        const OrderLine *line = order->lines.items[i];
        comps += g_str_equal(line->charge.type, PRICE_COMP) ? line->count : 0;
    }
    return comps;
}

/* An order keeps only its prices, so its discount is the least that explains them. */
static bool had_discount(Txn *txn, const Show *show, const Order *order, Money discount)
{
    List types = price_types_of(txn, order);
    return price_try(txn, show, (Terms){types, discount}, *order) == order->total &&
           price_try(txn, show, (Terms){types, discount - 1}, *order) > order->total;
}

static bool adds_house_seat(Txn *txn, const Show *show, const Order *order, const Order *former)
{
    const Hall *hall = order->seats.count ? txn_get(txn, &hall_table, show->hall) : NULL;
    for (size_t i = 0; hall && i < hall->house.count; i++) {
        Seats seat = {&hall->house.at[i], 1};
        if (supply_seats_meet(seat, order->seats) &&
            !(former && supply_seats_meet(seat, former->seats)))
            return true;
    }
    return false;
}

static const char *new_favour(Txn *txn, const Show *show, Money discount, const Order *order,
                              const Order *former)
{
    if (count_comps(order) > count_comps(former))
        return "A comp";
    if (discount > 0 && !(former && order->quantity <= former->quantity &&
                          had_discount(txn, show, former, discount)))
        return "A discount";
    return adds_house_seat(txn, show, order, former) ? "A house seat" : NULL;
}

bool price_order_after(Txn *txn, const Show *show, Terms terms, Order *order, const Order *former)
{
    if (!price_quote(txn, show, terms, order))
        return false;
    former = former && id_equal(former->show, show->row.id) ? former : NULL;
    const char *favour = new_favour(txn, show, terms.discount, order, former);
    if (favour && !role_in(txn_actor(txn)->role, ROLES_SELLERS))
        return txn_refuse(txn, &reason_forbidden, "%s can be had only at the box office.", favour);
    return !favour || staff_need_supervisor(txn, favour);
}

bool price_order(Txn *txn, const Show *show, Terms terms, Order *order)
{
    return price_order_after(txn, show, terms, order, NULL);
}
