#include "recovery/recovery.h"

const Domain recovery_domain = {
    .tables = (const Table *const[]){&pause_table, NULL},
    .mutations = (const MutationType *const[]){NULL},
    .queries = (const Action *const[]){NULL},
    .deadlines = (const Deadline *const[]){NULL},
};
