#include "site/audit.h"
#include "site/inbox.h"
#include "site/outbox.h"
#include "site/sign_in.h"
#include "site/site.h"
#include "site/subscription.h"
#include "site/terminal.h"
#include "site/token.h"
#include "site/tries.h"

const Domain site_domain = {
    .tables = (const Table *const[]){&site_table, &terminal_table, &token_table, &inbox_table,
                                     &message_table, &staff_table, &audit_table, &tries_table,
                                     &subscriber_table, NULL},
    .mutations =
        (const MutationType *const[]){
            &site_create, &site_change, &terminal_create, &terminal_enrol, &terminal_revoke,
            &token_create, &token_revoke, &inbox_settle, &inbox_report_copy, &terminal_check_in,
            &staff_create, &staff_change, &staff_set_pin, &staff_retire, &sign_in_record,
            &sign_in_unlock, &sign_in_at_kiosk, &subscription_cancel, NULL},
    .queries = (const Action *const[]){&sites_query, &site_query, &terminals_query, &tokens_query,
                                       &inbox_query, &staff_query, &audit_query, &audit_csv_query,
                                       &subscription_key_query, NULL},
    .deadlines = (const Deadline *const[]){&outbox_deadline, &subscription_deadline, NULL},
    .chores = terminal_chores,
};
