#include "takings/cashup.h"

#include "site/staff.h"
#include "takings/sketch.h"
#include "takings/unreported.h"

const char *const cashup_state_names[] = {"open", "closed", "forced", "no_shift", NULL};

static const Field cashup_fields[] = {
    FIELD(CashUp, state, ENUM, .names = cashup_state_names),
    FIELD(CashUp, till, TEXT),
    FIELD(CashUp, clerk, TEXT),
    FIELD(CashUp, cash_sales, INT),
    FIELD(CashUp, cash_refunds, INT),
    FIELD(CashUp, paid_in, INT),
    FIELD(CashUp, paid_out, INT),
    FIELD(CashUp, card, INT),
    FIELD(CashUp, stripe, INT),
    FIELD(CashUp, expected, INT),
    FIELD(CashUp, variance, INT),
};
const Shape cashup_shape = SHAPE(CashUp, cashup_fields, .base = &shift_shape);

static void add_payment(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    CashUp *cashup = context;
    const Share *share = &((const Payment *)row)->share;
    if (share->tender == TENDER_CASH) {
        Money *sum = share->amount > 0 ? &cashup->cash_sales : &cashup->cash_refunds;
        *sum = money_add(*sum, ABS(share->amount));
        cashup->expected = money_add(cashup->expected, share->amount);
    } else if (payment_is_money(share->tender)) {
        Money *sum = share->tender == TENDER_STRIPE ? &cashup->stripe : &cashup->card;
        *sum = money_add(*sum, share->amount);
    }
}

const CashUp *cashup_of(Txn *txn, const Shift *shift)
{
    CashUp *cashup = TXN_NEW(txn, CashUp);
    *cashup = (CashUp){.shift = *shift,
                       .state = shift->forced      ? CASHUP_FORCED
                                : shift->closed_at ? CASHUP_CLOSED
                                                   : CASHUP_OPEN,
                       .till = staff_name(txn, shift->terminal),
                       .clerk = staff_name(txn, shift->opened_by),
                       .expected = shift->opening_float};
    for (size_t i = 0; i < shift->moves.count; i++) {
        Money amount = ((const CashMove *)shift->moves.items[i])->amount;
        *(amount > 0 ? &cashup->paid_in : &cashup->paid_out) += ABS(amount);
        cashup->expected += amount;
    }
    txn_scan(txn, (Scan){.index = &sketch_payments_of_shift, .key = shift->row.id}, add_payment,
             cashup);
    cashup->variance = shift->counted == INT_NONE ? INT_NONE : shift->counted - cashup->expected;
    return cashup;
}

/* The payments that belong to no shift, added up for each terminal. */
typedef struct {
    Pool *pool;
    GPtrArray *cashups;
    GHashTable *by_terminal;
    GHashTable *shifts; /* the ids that payments name; then only those that the store lacks */
    bool is_second_pass;
} Loose;

static bool is_loose(const Loose *loose, const Payment *payment)
{
    if (loose->is_second_pass)
        return g_hash_table_contains(loose->shifts, &payment->shift);
    if (!id_is_none(payment->shift) && !g_hash_table_contains(loose->shifts, &payment->shift))
        g_hash_table_add(loose->shifts, pool_copy(loose->pool, &payment->shift, sizeof(Id)));
    return id_is_none(payment->shift);
}

static gboolean is_stored(void *shift, void *value G_GNUC_UNUSED, void *txn)
{
    return txn_get(txn, &shift_table, *(const Id *)shift) != NULL;
}

static void add_loose(const Table *table, const void *row, void *context)
{
    const Loose *loose = context;
    const Payment *payment = row;
    if (!payment_is_money(payment->share.tender) || !is_loose(loose, payment))
        return;
    CashUp *cashup = g_hash_table_lookup(loose->by_terminal, &payment->terminal);
    if (!cashup) {
        cashup = POOL_NEW(loose->pool, CashUp, 1);
        *cashup = (CashUp){
            .shift = {.terminal = payment->terminal, .opened_at = payment->at, .counted = INT_NONE},
            .state = CASHUP_NO_SHIFT,
            .variance = INT_NONE};
        g_hash_table_insert(loose->by_terminal, &cashup->shift.terminal, cashup);
        g_ptr_array_add(loose->cashups, cashup);
    }
    add_payment(table, row, cashup);
}

static void scan_loose(Txn *txn, const Period *period, Loose *loose)
{
    for (int day = 0; day < period->days; day++)
        txn_scan(txn, period_scan(txn, period, day, &sketch_payments_by_time), add_loose, loose);
}

/* After a restore, another terminal may bring back a payment whose shift has not come back. */
static void add_all_loose(Txn *txn, const Period *period, GPtrArray *cashups)
{
    guint first = cashups->len;
    g_autoptr(GHashTable) by_terminal = g_hash_table_new(id_hash, id_equal_at);
    g_autoptr(GHashTable) shifts = g_hash_table_new(id_hash, id_equal_at);
    Loose loose = {txn_pool(txn), cashups, by_terminal, shifts, false};
    scan_loose(txn, period, &loose);
    g_hash_table_foreach_remove(shifts, is_stored, txn);
    loose.is_second_pass = true;
    if (g_hash_table_size(shifts))
        scan_loose(txn, period, &loose);
    for (guint i = first; i < cashups->len; i++) {
        CashUp *cashup = cashups->pdata[i];
        cashup->till = staff_name(txn, cashup->shift.terminal);
    }
}

static const void *list(Txn *txn, const void *args)
{
    CashUps *report = TXN_NEW(txn, CashUps);
    const Period *period = &report->period;
    if (!period_read(txn, args, &report->period))
        return NULL;
    GPtrArray *cashups = g_ptr_array_new();
    for (size_t i = 0; i < period->unreported.count; i++) {
        const Unreported *till = period->unreported.items[i];
        const Shift *shift = till->shift_open ? shift_latest(txn, till->terminal) : NULL;
        if (shift && shift->opened_at < period->starts_at)
            g_ptr_array_add(cashups, (void *)cashup_of(txn, shift));
    }
    List shifts =
        txn_list(txn, period_between(&shifts_by_start, period->starts_at, period->ends_at));
    for (size_t i = 0; i < shifts.count; i++)
        g_ptr_array_add(cashups, (void *)cashup_of(txn, shifts.items[i]));
    add_all_loose(txn, period, cashups);
    report->shifts = shape_list(cashups, txn_pool(txn));
    return report;
}

static const Field list_fields[] = {FIELD(CashUps, shifts, LIST, .shape = &cashup_shape)};
static const Shape list_shape = SHAPE(CashUps, list_fields, .base = &period_shape);

const Action cashups_query = {.name = "shifts",
                              .method = "GET",
                              .route = "/reports/shifts",
                              .roles = ROLES_SELLERS,
                              .args = &period_args_shape,
                              .result = &list_shape,
                              .run = list};
