#include "cards/step.h"

const Domain cards_domain = {
    .tables = (const Table *const[]){&card_table, &reader_table, NULL},
    .mutations = (const MutationType *const[]){&card_charge, &card_checkout, &card_retry,
                                               &card_cancel, &card_see, &reader_set, NULL},
    .queries = (const Action *const[]){&card_query, &order_cards_query, &readers_query, NULL},
    .deadlines = (const Deadline *const[]){&card_refund_deadline, NULL},
};
