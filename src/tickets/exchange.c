#include "tickets/exchange.h"

#include "site/site.h"
#include "site/staff.h"
#include "tickets/till.h"

const Reason reason_difference_due = {409, "difference_due", "The new tickets cost more"};

static const Field difference_fields[] = {FIELD(Difference, due, INT)};
const Shape difference_shape = SHAPE(Difference, difference_fields);

static List same_types(Txn *txn, const Show *show, List tickets)
{
    List offered = price_types(txn, show);
    List types = {POOL_NEW(txn_pool(txn), const void *, tickets.count), tickets.count};
    for (size_t i = 0; i < tickets.count; i++) {
        types.items[i] = PRICE_ADULT;
        for (size_t at = 0; at < offered.count; at++)
            if (g_str_equal(offered.items[at], ((const Ticket *)tickets.items[i])->charge.type))
                types.items[i] = offered.items[at];
    }
    return types;
}

bool exchange_quote(Txn *txn, const Show *show, List tickets, Seats places, Money *due)
{
    *due = price_try(txn, show, (Terms){.types = same_types(txn, show, tickets)},
                     (Order){.quantity = (int64_t)tickets.count, .seats = places});
    if (*due < 0)
        return false;
    for (size_t i = 0; i < tickets.count; i++)
        *due -= ((const Ticket *)tickets.items[i])->charge.price;
    return true;
}

static const Order *take_new(Txn *txn, const ExchangeArgs *args, const Order *old, List tickets)
{
    const Show *show = txn_need(txn, &show_table, args->wish.show);
    if (!show)
        return NULL;
    Wish wish = args->wish;
    if (!wish_count(&wish))
        wish.quantity = (int64_t)tickets.count;
    if (wish_count(&wish) != (int64_t)tickets.count)
        return txn_refuse(txn, &reason_invalid,
                          "An exchange needs as many new places as tickets, which is %zu.",
                          tickets.count);
    Terms terms = args->terms;
    if (!terms.types.count)
        terms.types = same_types(txn, show, tickets);
    const Order *held = order_take(txn, &wish, terms, (Buyer){old->name, old->contact});
    Order *order = held ? txn_edit(txn, &order_table, held) : NULL;
    if (!order)
        return NULL;
    order->exchanged_from = old->row.id;
    order->pass = old->pass;
    return order;
}

/* The guest's shares for what is due, and one for the value that moves. */
static bool share_out(Txn *txn, Paying paying, Money due, Money moved, List *shares)
{
    if (due && !paying.tender && !paying.payments.count) {
        txn_refuse(txn, &reason_difference_due, "The new tickets cost %s more.",
                   site_money(txn, due));
        txn_refused_with(txn, &difference_shape, &(Difference){due});
        return false;
    }
    List paid;
    if (!payment_shares(txn, paying, due, &paid) || !payment_check(txn, paid, due))
        return false;
    GPtrArray *all = g_ptr_array_new();
    if (moved)
        g_ptr_array_add(
            all, pool_copy(txn_pool(txn), &(Share){TENDER_EXCHANGE, moved, NULL}, sizeof(Share)));
    for (size_t i = 0; i < paid.count; i++)
        g_ptr_array_add(all, (void *)paid.items[i]);
    *shares = shape_list(all, txn_pool(txn));
    return true;
}

static const void *exchange(Txn *txn, const void *given)
{
    const ExchangeArgs *args = given;
    List tickets, shares;
    const Order *old = refund_pick(txn, args->picked, &tickets);
    if (!old || !refund_check_unused(txn, tickets, "It cannot be exchanged."))
        return NULL;
    Money value = refund_end_tickets(txn, old, tickets, ENDING_EXCHANGE, ticket_clerk(txn));
    const Order *order = take_new(txn, args, old, tickets);
    if (!order)
        return NULL;
    Money moved = MIN(value, order->total);
    if ((value > moved && !staff_need_supervisor(txn, "An exchange that returns money")) ||
        !share_out(txn, args->paying, order->total - moved, moved, &shares) ||
        !order_complete(txn, order, shares))
        return NULL;
    if (moved)
        payment_record(txn, old->row.id, (Share){TENDER_EXCHANGE, -moved, NULL}, txn_now(txn));
    Payback payback = {{0}};
    payback_now(txn, old, value - moved, &payback);
    return refund_settlement(txn, order->row.id, &payback);
}

static bool prepare(Txn *txn, const void *args, bool online)
{
    if (online && wish_count(args))
        till_make_way(txn, args);
    return false;
}

static const char *describe(Txn *txn, const void *args)
{
    return refund_describe_picked(txn, "exchange", ((const ExchangeArgs *)args)->picked);
}

static const Field exchange_fields[] = {PICKED_FIELDS(ExchangeArgs), TERMS_FIELDS(ExchangeArgs),
                                        PAYING_FIELDS(ExchangeArgs)};
static const Shape exchange_shape = SHAPE(ExchangeArgs, exchange_fields, .base = &wish_shape);

const MutationType order_exchange = {
    .action = {.name = "order.exchange",
               .method = "POST",
               .route = "/orders/{order}/exchange",
               .roles = ROLES_SELLERS,
               .args = &exchange_shape,
               .result = &settlement_shape,
               .run = exchange},
    .creates = true,
    .prepare = prepare,
    .describe = describe,
};
