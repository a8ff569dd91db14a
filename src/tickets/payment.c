#include "tickets/payment.h"

#include "site/site.h"

#include <string.h>

const char *const tender_names[] = {"", "cash", "card", "stripe", "exchange", "owed", NULL};
const char *const given_tender_names[] = {"", "cash", "card", NULL};

static const Field share_fields[] = {
    FIELD(Share, tender, ENUM, .names = given_tender_names, .required = true),
    FIELD(Share, amount, INT, .required = true, .min = 1,
          .max = 4 * MONEY_MAX_PRICE * ORDER_MAX_SEATS),
    FIELD(Share, reference, TEXT, .max = 100),
};
const Shape share_shape = SHAPE(Share, share_fields);

#define SHARE_FIELD(member, KIND, ...)                                                             \
    {                                                                                              \
        .name = #member, .kind = FIELD_##KIND, .offset = offsetof(Payment, share.member),          \
        __VA_ARGS__                                                                                \
    }

static const Field payment_fields[] = {
    ROW_ID,
    FIELD(Payment, order_id, ID),
    SHARE_FIELD(tender, ENUM, .names = tender_names),
    SHARE_FIELD(amount, INT),
    SHARE_FIELD(reference, TEXT),
    FIELD(Payment, at, TIME),
    FIELD(Payment, terminal, ID),
    FIELD(Payment, staff, ID),
    FIELD(Payment, shift, ID),
    FIELD(Payment, due_at, TIME),
};
const Shape payment_shape = SHAPE(Payment, payment_fields);

const Table payment_table = {
    .name = "payments",
    .noun = "payment",
    .shape = &payment_shape,
    .pulled_by = ROLES_SELLERS,
    .changes = TABLE_CHANGES(payment_table, "payments"),
};

static const Index payments_of_order = {
    .table = &payment_table, .name = "payments_by_order", .match = "order_id"};

const Index payments_due = {.table = &payment_table,
                            .name = "payments_due",
                            .where = "due_at IS NOT NULL",
                            .order = "due_at",
                            .all_sites = true};

static const Field drawer_fields[] = {ROW_ID, FIELD(Drawer, shift, ID), FIELD(Drawer, latest, ID),
                                      FIELD(Drawer, closed_at, TIME)};
static const Shape drawer_shape = SHAPE(Drawer, drawer_fields);

const Table drawer_table = {
    .name = "drawers",
    .noun = "drawer",
    .shape = &drawer_shape,
    .pulled_by = ROLES_SELLERS,
    .changes = TABLE_CHANGES(drawer_table, "drawers"),
};

/* The schemes' numbers have 13 to 19 digits, perhaps in groups. */
bool payment_may_be_card_number(const char *text)
{
    size_t digits = 0;
    for (const char *at = text; at && *at && digits < 13; at++)
        digits = g_ascii_isdigit(*at) ? digits + 1 : strchr(" -", *at) ? digits : 0;
    return digits == 13;
}

bool payment_shares(Txn *txn, Paying paying, Money total, List *shares)
{
    if (paying.tender ? paying.payments.count : !paying.payments.count && total)
        return txn_refuse(txn, &reason_invalid, "Give either \"tender\" or \"payments\".");
    for (size_t i = 0; i < paying.payments.count; i++) {
        const Share *share = paying.payments.items[i];
        if (payment_may_be_card_number(share->reference))
            return txn_refuse(txn, &reason_invalid, "A \"reference\" must not be a card's number.");
    }
    *shares = paying.payments;
    if (paying.tender && total) {
        *shares = (List){POOL_NEW(txn_pool(txn), const void *, 1), 1};
        shares->items[0] =
            pool_copy(txn_pool(txn), &(Share){paying.tender, total, NULL}, sizeof(Share));
    }
    return true;
}

bool payment_check(Txn *txn, List shares, Money total)
{
    Money paid = 0;
    for (size_t i = 0; i < shares.count; i++)
        paid = money_add(paid, ((const Share *)shares.items[i])->amount);
    return paid == total ||
           txn_refuse(txn, &reason_invalid, "The payments add up to %s, and the total is %s.",
                      site_money(txn, paid), site_money(txn, total));
}

const char *payment_tender_name(List shares)
{
    for (size_t i = 1; i < shares.count; i++)
        if (((const Share *)shares.items[i])->tender != ((const Share *)shares.items[0])->tender)
            return "split";
    return shares.count ? tender_names[((const Share *)shares.items[0])->tender] : NULL;
}

bool payment_is_money(Tender tender)
{
    return tender != TENDER_EXCHANGE && tender != TENDER_OWED;
}

Id payment_shift(Txn *txn, Time at)
{
    const Actor *actor = txn_actor(txn);
    const Drawer *drawer = actor->is_terminal ? txn_get(txn, &drawer_table, actor->id) : NULL;
    return drawer && (!drawer->closed_at || at < drawer->closed_at) ? drawer->shift : ID_NONE;
}

const Payment *payment_record(Txn *txn, Id order, Share share, Time at)
{
    const Actor *actor = txn_actor(txn);
    Payment *payment = TXN_NEW(txn, Payment);
    *payment = (Payment){.row.id = txn_new_id(txn),
                         .order_id = order,
                         .share = share,
                         .at = at,
                         .terminal = actor->is_terminal ? actor->id : ID_NONE,
                         .staff = actor->staff,
                         .shift = payment_shift(txn, at)};
    return txn_put(txn, &payment_table, payment);
}

List payment_record_all(Txn *txn, const Order *sold, List shares)
{
    List payments = {POOL_NEW(txn_pool(txn), const void *, shares.count), shares.count};
    for (size_t i = 0; i < shares.count; i++)
        payments.items[i] =
            payment_record(txn, sold->row.id, *(const Share *)shares.items[i], sold->sold_at);
    return payments;
}

List payment_list(Txn *txn, Id order)
{
    return txn_list(txn, (Scan){.index = &payments_of_order, .key = order});
}

/* What a tender has paid and not got back. At Stripe each charge is refunded on its own. */
static Money balance(List payments, Share source)
{
    Money paid = 0;
    for (size_t i = 0; i < payments.count; i++) {
        const Share *share = &((const Payment *)payments.items[i])->share;
        if (share->tender == source.tender &&
            (source.tender != TENDER_STRIPE || !g_strcmp0(share->reference, source.reference)))
            paid += share->amount;
    }
    return paid;
}

/* Returns what is left to give back. */
static Money return_by(Txn *txn, Id order, Share source, Money amount)
{
    Money paid = balance(payment_list(txn, order), source), back = MIN(paid, amount);
    if (back <= 0)
        return amount;
    source.amount = -back;
    Payment *payment =
        txn_edit(txn, &payment_table, payment_record(txn, order, source, txn_now(txn)));
    payment->due_at = source.tender == TENDER_STRIPE ? txn_now(txn) : 0;
    txn_put(txn, &payment_table, payment);
    return amount - back;
}

void payment_return(Txn *txn, Id order, Money amount)
{
    List payments = payment_list(txn, order);
    for (size_t i = 0; i < payments.count; i++) {
        Share share = ((const Payment *)payments.items[i])->share;
        if (share.tender == TENDER_STRIPE)
            amount = return_by(txn, order, share, amount);
    }
    amount = return_by(txn, order, (Share){.tender = TENDER_CARD}, amount);
    return_by(txn, order, (Share){.tender = TENDER_CASH}, amount);
}
