/* A cash-up in words. */
#include "site/site.h"
#include "takings/cashup.h"

const char *cashup_variance(Txn *txn, Money variance)
{
    return variance ? pool_printf(txn_pool(txn), "%s %s",
                                  money_plain(ABS(variance), site_currency(txn)).text,
                                  variance < 0 ? "short" : "over")
                    : "exact";
}

List cashup_figures(Txn *txn, const CashUp *up)
{
    bool counted = up->shift.counted != INT_NONE;
    const CashFigure all[] = {
        {"Float", site_money(txn, up->shift.opening_float), FIGURE_PART},
        {"Cash sales", site_money(txn, up->cash_sales), FIGURE_PART},
        {"Cash refunds", site_money(txn, -up->cash_refunds), FIGURE_PART},
        {"Paid in", site_money(txn, up->paid_in), FIGURE_PART},
        {"Paid out", site_money(txn, -up->paid_out), FIGURE_PART},
        {"Expected", site_money(txn, up->expected), FIGURE_SUM},
        {"Counted", counted ? site_money(txn, up->shift.counted) : "no", FIGURE_SUM},
        {"Variance", counted ? cashup_variance(txn, up->variance) : "unknown", FIGURE_VARIANCE},
        {"Card machine", site_money(txn, up->card), FIGURE_ASIDE},
        {"Card reader", up->stripe ? site_money(txn, up->stripe) : NULL, FIGURE_ASIDE},
    };
    GPtrArray *figures = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (all[i].text)
            g_ptr_array_add(figures, pool_copy(txn_pool(txn), &all[i], sizeof all[i]));
    return shape_list(figures, txn_pool(txn));
}
