#include "auction/rows.h"
#include "setup/topic.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "tickets/hall.h"
#include "tickets/show.h"
#include "waitlist/rows.h"

const Topic *const topics[] = {
    &show_topic,  &hall_topic,     &price_topic,     &production_topic,
    &room_topic,  &terminal_topic, &allotment_topic, &staff_topic,
    &table_topic, &lot_topic,      &bidder_topic,    &token_topic,
    &site_topic,  &recovery_topic, &stray_topic,     NULL,
};

static bool has_rows(Txn *txn, const Table *table)
{
    return txn_list(txn, (Scan){.index = &table->changes, .limit = 1}).count;
}

bool topic_site_is_bare(Txn *txn)
{
    return !has_rows(txn, &show_table) && !has_rows(txn, &dining_table) &&
           !has_rows(txn, &party_table) && !has_rows(txn, &lot_table);
}

const char *topic_next_step(Txn *txn)
{
    if (topic_site_is_bare(txn))
        return has_rows(txn, &hall_table)
                   ? "Next, add a show: s, then a."
                   : "Start with a hall: h, then a. A show with unnumbered places needs none: s, "
                     "then a. A restaurant starts with tables, and an auction with lots.";
    if (has_rows(txn, &show_table) && terminal_list(txn).count == 1)
        return "This terminal can sell now: Esc leads to the shows. For another till: t, then a.";
    return has_rows(txn, &staff_table) ? NULL
                                       : "No PIN is asked for until there are staff: f, then a.";
}
