#include "takings/sheets.h"

#include "takings/cashup.h"
#include "takings/occupancy.h"
#include "takings/sales.h"
#include "takings/unreported.h"

enum { MOST_AMOUNTS = 10 };

/* Each sheet uses some of it. The first column is the text. */
typedef struct {
    const char *text, *detail, *state;
    Time start, end;
    int64_t counts[3];
    const char *amounts[MOST_AMOUNTS];
} Cells;

#define COLUMN(heading, KIND, member)                                                              \
    {                                                                                              \
        .name = #heading, .kind = FIELD_##KIND, .offset = offsetof(Cells, member)                  \
    }

static Cells *add_cells(Txn *txn, GPtrArray *rows, Cells cells)
{
    g_ptr_array_add(rows, pool_copy(txn_pool(txn), &cells, sizeof cells));
    return rows->pdata[rows->len - 1];
}

static void set_amounts(Txn *txn, Cells *cells, const Money amounts[MOST_AMOUNTS])
{
    for (size_t i = 0; i < MOST_AMOUNTS; i++)
        if (amounts[i] != INT_NONE)
            cells->amounts[i] =
                pool_text(txn_pool(txn), money_plain(amounts[i], site_currency(txn)).text);
}

static const List *finish(Txn *txn, GPtrArray *rows, const Period *period)
{
    for (size_t i = 0; i < period->unreported.count; i++)
        add_cells(txn, rows,
                  (Cells){.text = unreported_text(txn, period->unreported.items[i]),
                          .counts = {INT_NONE, INT_NONE, INT_NONE}});
    List list = shape_list(rows, txn_pool(txn));
    return pool_copy(txn_pool(txn), &list, sizeof list);
}

static const void *sales_sheet(Txn *txn, const void *args)
{
    const Sales *sales = sales_query.run(txn, args);
    if (!sales)
        return NULL;
    GPtrArray *rows = g_ptr_array_new();
    for (size_t i = 0; i < sales->lines.count; i++) {
        const SalesLine *line = sales->lines.items[i];
        set_amounts(
            txn,
            add_cells(txn, rows, (Cells){line->name, .counts = {line->tickets, line->refunded}}),
            (Money[MOST_AMOUNTS]){line->gross, line->refunds, line->net, line->tax, line->fees});
    }
    return finish(txn, rows, &sales->period);
}

static const Field sales_fields[] = {
    COLUMN(name, TEXT, text),          COLUMN(tickets, INT, counts[0]),
    COLUMN(refunded, INT, counts[1]),  COLUMN(gross, JSON, amounts[0]),
    COLUMN(refunds, JSON, amounts[1]), COLUMN(net, JSON, amounts[2]),
    COLUMN(tax, JSON, amounts[3]),     COLUMN(fees, JSON, amounts[4]),
};
static const Shape sales_shape = SHAPE(Cells, sales_fields);

#define SHEET(report)                                                                              \
    .name = #report ".csv", .method = "GET", .route = "/reports/" #report ".csv",                  \
    .roles = ROLES_SELLERS, .result = &report##_shape, .is_csv = true, .run = report##_sheet

const Action sheets_sales_query = {SHEET(sales), .args = &sales_args_shape};

static const void *occupancy_sheet(Txn *txn, const void *args)
{
    const Occupancy *all = occupancy_query.run(txn, args);
    if (!all)
        return NULL;
    GPtrArray *rows = g_ptr_array_new();
    for (size_t i = 0; i < all->shows.count; i++) {
        const Filling *show = all->shows.items[i];
        add_cells(txn, rows,
                  (Cells){show->title, show->hall, .start = show->starts_at,
                          .counts = {show->sold, show->capacity, show->percent}});
    }
    return finish(txn, rows, &all->period);
}

static const Field occupancy_fields[] = {
    COLUMN(title, TEXT, text),    COLUMN(hall, TEXT, detail),       COLUMN(starts_at, TIME, start),
    COLUMN(sold, INT, counts[0]), COLUMN(capacity, INT, counts[1]), COLUMN(percent, INT, counts[2]),
};
static const Shape occupancy_shape = SHAPE(Cells, occupancy_fields);

const Action sheets_occupancy_query = {SHEET(occupancy), .args = &period_args_shape};

static const void *shifts_sheet(Txn *txn, const void *args)
{
    const CashUps *all = cashups_query.run(txn, args);
    if (!all)
        return NULL;
    GPtrArray *rows = g_ptr_array_new();
    for (size_t i = 0; i < all->shifts.count; i++) {
        const CashUp *up = all->shifts.items[i];
        Cells cells = {up->till, up->clerk, cashup_state_names[up->state], up->shift.opened_at,
                       .end = up->shift.closed_at};
        set_amounts(txn, add_cells(txn, rows, cells),
                    (Money[]){up->shift.opening_float, up->cash_sales, up->cash_refunds,
                              up->paid_in, up->paid_out, up->expected, up->shift.counted,
                              up->variance, up->card, up->stripe});
    }
    return finish(txn, rows, &all->period);
}

static const Field shifts_fields[] = {
    COLUMN(till, TEXT, text),
    COLUMN(clerk, TEXT, detail),
    COLUMN(state, TEXT, state),
    COLUMN(opened_at, TIME, start),
    COLUMN(closed_at, TIME, end),
    COLUMN(opening_float, JSON, amounts[0]),
    COLUMN(cash_sales, JSON, amounts[1]),
    COLUMN(cash_refunds, JSON, amounts[2]),
    COLUMN(paid_in, JSON, amounts[3]),
    COLUMN(paid_out, JSON, amounts[4]),
    COLUMN(expected, JSON, amounts[5]),
    COLUMN(counted, JSON, amounts[6]),
    COLUMN(variance, JSON, amounts[7]),
    COLUMN(card, JSON, amounts[8]),
    COLUMN(stripe, JSON, amounts[9]),
};
static const Shape shifts_shape = SHAPE(Cells, shifts_fields);

const Action sheets_shifts_query = {SHEET(shifts), .args = &period_args_shape};
