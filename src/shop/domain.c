#include "shop/shop.h"

const Domain shop_domain = {
    .tables = (const Table *const[]){NULL},
    .mutations = (const MutationType *const[]){&shop_hold, &shop_pay, &shop_release, NULL},
    .queries = (const Action *const[]){&shop_order_query, &shop_offer_query, NULL},
    .deadlines = (const Deadline *const[]){NULL},
};
