#include "kiosk/kiosk.h"
#include "kiosk/pickup.h"
#include "kiosk/slip.h"

const Domain kiosk_domain = {
    .tables = (const Table *const[]){&kiosk_hold_table, NULL},
    .mutations =
        (const MutationType *const[]){&kiosk_hold, &kiosk_release, &kiosk_pay, &kiosk_retry,
                                      &kiosk_cancel, &kiosk_set_till, &pickup_collect,
                                      &slip_reserve, &slip_issue, &slip_sell, &slip_record, NULL},
    .queries = (const Action *const[]){&pickup_code_query, NULL},
    .deadlines = (const Deadline *const[]){NULL},
    .chores = slip_chores,
};
