#include "tests/support/rig_takings.h"

#include "takings/cashup.h"
#include "takings/sales.h"

#include <inttypes.h>

/* Beyond that of a till's wrong clock in the simulation. */
enum { REACH_DAYS = 25 };

typedef struct {
    Money gross, net, cash;
    int64_t tickets;
} Truth;

static Truth add_up_orders(Txn *txn)
{
    Truth truth = {0};
    List orders = txn_list(txn, (Scan){.index = &order_table.changes});
    for (size_t i = 0; i < orders.count; i++) {
        const Order *order = orders.items[i];
        truth.gross += order->sold_at ? order->total : 0;
        truth.tickets += order->sold_at ? order->quantity : 0;
        List payments = payment_list(txn, order->row.id);
        for (size_t each = 0; each < payments.count; each++) {
            const Share *share = &((const Payment *)payments.items[each])->share;
            truth.net += share->amount;
            truth.cash += share->tender == TENDER_CASH ? share->amount : 0;
        }
    }
    return truth;
}

static const char *check_sales(const Sales *sales, const SalesLine *first, Truth truth)
{
    SalesLine sum = {0};
    for (size_t i = 0; i < sales->lines.count; i++) {
        const SalesLine *line = sales->lines.items[i];
        if (g_str_equal(line->name, "unmatched"))
            return "payments differ from tickets";
        sum.gross += line->gross;
        sum.net += line->net;
        sum.tickets += sales->by == BY_TENDER ? 0 : line->tickets;
        sum.tax += sales->by == BY_TENDER ? 0 : line->tax;
        sum.fees += sales->by == BY_TENDER ? 0 : line->fees;
    }
    if (sum.gross != truth.gross || sum.net != truth.net || sales->total.net != truth.net)
        return pool_printf(rig.pool, "net is %" PRId64 " and the orders' %" PRId64, sum.net,
                           truth.net);
    if (sales->by != BY_TENDER &&
        (sum.tickets != truth.tickets || sum.tax != first->tax || sum.fees != first->fees))
        return "tickets, tax or fees differ";
    return NULL;
}

static const char *check(Txn *txn, PeriodArgs period)
{
    Truth truth = add_up_orders(txn);
    const Sales *first = sales_query.run(txn, &(SalesArgs){.period = period});
    for (Basis date = BASIS_SALE; date <= BASIS_SHOW; date++)
        for (Grouping by = BY_FILM; by < GROUPINGS; by++) {
            const Sales *sales = sales_query.run(txn, &(SalesArgs){period, date, by});
            const char *wrong = check_sales(sales, &first->total, truth);
            if (wrong)
                return pool_printf(rig.pool, "by %s and %s date, %s", grouping_names[by],
                                   basis_names[date], wrong);
        }
    List shifts = ((const CashUps *)cashups_query.run(txn, &period))->shifts;
    for (size_t i = 0; i < shifts.count; i++) {
        const CashUp *cashup = shifts.items[i];
        truth.cash -= cashup->cash_sales - cashup->cash_refunds;
    }
    return truth.cash ? "the shifts do not have all the cash" : NULL;
}

static const char *date_of(Time time)
{
    return pool_adopt(rig.pool, clock_local(time, "UTC", "%F"));
}

const char *rig_check_takings(void)
{
    Txn *txn = rig_begin(ACTOR_OWNER);
    const char *wrong = check(txn, (PeriodArgs){date_of(rig.now - DAYS(REACH_DAYS)),
                                                date_of(rig.now + DAYS(REACH_DAYS))});
    rig_end(rig.server);
    return wrong;
}
