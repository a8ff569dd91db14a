/* A restaurant's tables, and an auction's lots and bidders. */
#include "auction/bidder.h"
#include "auction/close.h"
#include "auction/import.h"
#include "auction/lot.h"
#include "setup/topic.h"
#include "waitlist/dining.h"

#include <inttypes.h>

#define TABLE_TERMS "name capacity min_size section features joins"

static const Task table_tasks[] = {
    {"add", "Added table", 'a', &dining_create, "Add a table", .terms = TABLE_TERMS " x y"},
    {"change", "Changed table", 'c', &dining_change, "Change a table", TABLE_TERMS " x y",
     .subject = "id"},
    {"repeat", "Added", 'r', &dining_repeat, "Add more like a table, numbered on", "copies",
     .subject = "id"},
    {"remove", "Removed table", 'x', &dining_remove, "Remove a table", .subject = "id",
     "It leaves the floor plan."},
    {0},
};

const Topic table_topic = {
    .noun = "table",
    .title = "Tables",
    .summary = "A restaurant's floor, for the host stand",
    .key = 'b',
    .table = &dining_table,
    .query = &dining_query,
    .columns = TABLE_TERMS " state",
    .tasks = table_tasks,
};

static const char *name_lot(Txn *txn, const void *row)
{
    const Lot *lot = row;
    return pool_printf(txn_pool(txn), "lot %" PRId64 ", %s", lot->number, lot->title);
}

static bool lot_is_past(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const Lot *)row)->state != LOT_OPEN;
}

#define LOT_BLANKS                                                                                 \
    "title description starting_price ends_at number reserve bidding increments step "             \
    "soft_close_seconds soft_close_cap_seconds seller"

static const Task lot_tasks[] = {
    {"add", "Listed", 'a', &lot_create, "List a lot", .terms = LOT_BLANKS},
    {"change", "Changed", 'c', &lot_change, "Change a lot", LOT_BLANKS, .subject = "id"},
    {"withdraw", "Withdrew", 'x', &lot_withdraw, "Withdraw a lot", .subject = "id",
     "It closes without a winner."},
    {"import", "Imported", 'm', &lot_import, "Import lots from CSV",
     .terms = "file ends_at bidding increments step soft_close_seconds soft_close_cap_seconds "
              "date_order decimal_mark allow_repeats"},
    {0},
};

const Topic lot_topic = {
    .noun = "lot",
    .title = "Lots",
    .summary = "What an auction sells",
    .key = 'o',
    .table = &lot_table,
    .query = &lots_query,
    .columns = "number title ends_at price bid_count outcome winner_paddle",
    .tasks = lot_tasks,
    .name = name_lot,
    .is_past = lot_is_past,
};

static const char *name_bidder(Txn *txn, const void *row)
{
    const Bidder *bidder = row;
    return pool_printf(txn_pool(txn), "%s (paddle %" PRId64 ")", bidder->name, bidder->paddle);
}

static bool bidder_is_past(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const Bidder *)row)->retired;
}

static const Task bidder_tasks[] = {
    {"add", "Registered", 'a', &bidder_create, "Register a bidder", .terms = "name contact paddle"},
    {"change", "Changed", 'c', &bidder_change, "Change a bidder", "name contact paddle",
     .subject = "id"},
    {"retire", "Retired", 'x', &bidder_retire, "Retire a bidder", .subject = "id",
     "They can bid no more."},
    {"import", "Imported", 'm', &bidder_import, "Import bidders from CSV",
     .terms = "file allow_repeats"},
    {0},
};

const Topic bidder_topic = {
    .noun = "bidder",
    .title = "Bidders",
    .summary = "Who may bid at an auction",
    .key = 'd',
    .table = &bidder_table,
    .query = &bidders_query,
    .columns = "paddle name contact",
    .tasks = bidder_tasks,
    .name = name_bidder,
    .is_past = bidder_is_past,
};
