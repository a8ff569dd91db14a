#include "cards/stray.h"
#include "recovery/recovery.h"
#include "recovery/salvage.h"

const Domain recovery_domain = {
    .tables = (const Table *const[]){&pause_table, &stray_table, NULL},
    .mutations =
        (const MutationType *const[]){&recovery_report_loss, &recovery_reopen, &salvage_rows, NULL},
    .queries = (const Action *const[]){&recovery_query, &strays_query, NULL},
    .deadlines = (const Deadline *const[]){NULL},
};
