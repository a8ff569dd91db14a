#include "tickets/allotment.h"
#include "tickets/hall.h"
#include "tickets/production.h"
#include "tickets/record.h"
#include "tickets/refund.h"
#include "tickets/show.h"
#include "tickets/stock.h"
#include "tickets/stranded.h"

static const Deadline hold_expiry = {&orders_held, &order_expire};

const Domain tickets_domain = {
    .tables = (const Table *const[]){&production_table, &hall_table, &hall_plan_table, &show_table,
                                     &order_table, &ticket_table, &allotment_table,
                                     &price_list_table, &payment_table, &drawer_table, NULL},
    .mutations = (const MutationType *const[]){&order_hold, &order_pay, &order_sell, &order_release,
                                               &order_refund, &order_record, &hall_create,
                                               &show_create, &allotment_create, &allotment_return,
                                               &allotment_recall, &allotment_revoke, &stock_refill,
                                               &stranded_recall, &stranded_seize,
                                               &price_list_create, &price_list_change, NULL},
    .queries = (const Action *const[]){&halls_query, &hall_seats_query, &shows_query, &show_query,
                                       &show_seats_query, &order_query, &allotments_query,
                                       &price_lists_query, NULL},
    .deadlines = (const Deadline *const[]){&hold_expiry, NULL},
    .chores = stock_chores,
};
