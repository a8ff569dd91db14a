#include "tickets/payback.h"

typedef struct {
    Money by_tender[TENDER_OWED + 1];
} Balance;

static Balance balance_of(Txn *txn, Id order)
{
    Balance balance = {{0}};
    List payments = payment_list(txn, order);
    for (size_t i = 0; i < payments.count; i++) {
        const Share *share = &((const Payment *)payments.items[i])->share;
        balance.by_tender[share->tender] += share->amount;
    }
    return balance;
}

static void note(Txn *txn, Id order, Tender tender, Money amount)
{
    if (amount)
        payment_record(txn, order, (Share){tender, amount, NULL}, txn_now(txn));
}

static void give_own(Txn *txn, Id order, Balance before, Money amount, Payback *payback)
{
    if (!amount)
        return;
    payment_return(txn, order, amount);
    Balance after = balance_of(txn, order);
    for (Tender tender = TENDER_CASH; tender <= TENDER_STRIPE; tender++)
        payback->by_tender[tender] += before.by_tender[tender] - after.by_tender[tender];
}

/* Returns how much went back, which is all of it unless `unattended`. */
static Money give(Txn *txn, const Order *order, Money amount, bool unattended, Payback *payback)
{
    Balance balance = balance_of(txn, order->row.id);
    const Money *paid = balance.by_tender;
    Money own = MIN(amount, paid[TENDER_CASH] + paid[TENDER_CARD] + paid[TENDER_STRIPE]);
    Money given = unattended ? MIN(own, paid[TENDER_STRIPE]) : own;
    give_own(txn, order->row.id, balance, given, payback);

    const Order *source = own < amount ? txn_get(txn, &order_table, order->exchanged_from) : NULL;
    if (!source)
        return given;
    Money moved = give(txn, source, amount - own, unattended, payback);
    note(txn, order->row.id, TENDER_EXCHANGE, -moved);
    note(txn, source->row.id, TENDER_EXCHANGE, moved);
    return given + moved;
}

void payback_now(Txn *txn, const Order *order, Money amount, Payback *payback)
{
    give(txn, order, amount, false, payback);
}

Money payback_later(Txn *txn, const Order *order, Money amount)
{
    Money owed = amount - give(txn, order, amount, true, &(Payback){{0}});
    note(txn, order->row.id, TENDER_OWED, -owed);
    return owed;
}

Money payback_owed(Txn *txn, const Order *order)
{
    return order->state == ORDER_REFUNDED ? -balance_of(txn, order->row.id).by_tender[TENDER_OWED]
                                          : 0;
}

Money payback_settle(Txn *txn, const Order *order, Payback *payback)
{
    Money owed = payback_owed(txn, order);
    note(txn, order->row.id, TENDER_OWED, owed);
    payback_now(txn, order, owed, payback);
    return owed;
}

List payback_shares(Txn *txn, const Payback *payback)
{
    GPtrArray *shares = g_ptr_array_new();
    for (Tender tender = TENDER_CASH; tender <= TENDER_STRIPE; tender++) {
        Share share = {tender, payback->by_tender[tender], NULL};
        if (share.amount)
            g_ptr_array_add(shares, pool_copy(txn_pool(txn), &share, sizeof share));
    }
    return shape_list(shares, txn_pool(txn));
}
