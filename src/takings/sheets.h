/* The reports for a spreadsheet, with money in major units. They have no line of totals, which a
 * sum would count twice. A last line without figures names each till that has not reported. */
#pragma once

#include "model/action.h"

/* Each takes the arguments of its report. */
extern const Action sheets_sales_query, sheets_occupancy_query, sheets_shifts_query;
