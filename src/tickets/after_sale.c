#include "tickets/after_sale.h"

#include "tickets/buyer.h"
#include "tickets/cancel.h"
#include "tickets/damage.h"
#include "tickets/exchange.h"
#include "tickets/find.h"
#include "tickets/handover.h"
#include "tickets/order_link.h"
#include "tickets/words.h"

const Domain after_sale_domain = {
    .tables = (const Table *const[]){&word_table, &erasure_table, &cancellation_table,
                                     &order_link_table, NULL},
    .mutations = (const MutationType *const[]){&order_edit, &order_reprint, &order_collect,
                                               &order_exchange, &order_void, &order_pay_out,
                                               &show_cancel, &damage_report, &order_relink, NULL},
    .queries = (const Action *const[]){&orders_query, &cancellation_query, NULL},
    .deadlines = (const Deadline *const[]){&erasure_deadline, &cancellation_deadline, NULL},
    .forget = buyer_forget,
};
