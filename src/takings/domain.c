#include "takings/cashup.h"
#include "takings/occupancy.h"
#include "takings/sales.h"
#include "takings/sheets.h"

const Domain takings_domain = {
    .tables = (const Table *const[]){&shift_table, NULL},
    .mutations = (const MutationType *const[]){&shift_open, &shift_pay_in, &shift_pay_out,
                                               &shift_close, &shift_force, NULL},
    .queries =
        (const Action *const[]){&sales_query, &occupancy_query, &cashups_query, &sheets_sales_query,
                                &sheets_occupancy_query, &sheets_shifts_query, NULL},
    .deadlines = (const Deadline *const[]){NULL},
};
