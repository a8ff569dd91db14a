/* The site's settings, and who may act for it: terminals, staff and tokens. */
#include "cards/card.h"
#include "kiosk/kiosk.h"
#include "setup/term.h"
#include "site/sign_in.h"
#include "site/site.h"
#include "site/terminal.h"
#include "site/token.h"
#include "tickets/allotment.h"
#include "tickets/stranded.h"

#include <inttypes.h>
#include <string.h>

#define SITE_TERMS                                                                                 \
    "name city timezone day_ends_hour phone_days allotment_seats allotment_shows "                 \
    "replica_days kiosk_idle_seconds listing "                                                     \
    "public_sales public_joins"

static const Task site_tasks[] = {
    {"change", "Changed", 'c', &site_change, "Change the site's settings", .terms = SITE_TERMS},
    {0},
};

const Topic site_topic = {
    .noun = "site",
    .title = "Site",
    .summary = "A place of business, its time zone and its day",
    .key = 'e',
    .table = &site_table,
    .query = &site_query,
    .is_single = true,
    .columns = SITE_TERMS " currency country",
    .tasks = site_tasks,
};

static bool is_silent(Txn *txn, const Terminal *terminal)
{
    return txn_now(txn) - terminal->seen_at > 2 * TERMINAL_CHECK_IN_INTERVAL;
}

const char *column_seen(Txn *txn, const void *row)
{
    const Terminal *terminal = row;
    if (!terminal->seen_at)
        return "never";
    return is_silent(txn, terminal) || terminal->state == TERMINAL_REVOKED
               ? pool_adopt(txn_pool(txn),
                            clock_local(terminal->seen_at, site_zone(txn), "%a %-d %b %H:%M"))
               : "just now";
}

const char *column_reader(Txn *txn, const void *row)
{
    const char *reader = reader_of(txn, ((const Row *)row)->id);
    return reader ? reader : "";
}

const char *column_till(Txn *txn, const void *row)
{
    Id till = ((const Terminal *)row)->till;
    return id_is_none(till) ? "" : terminal_name(txn, till);
}

const char *column_holder(Txn *txn, const void *row)
{
    const Terminal *terminal = txn_get(txn, &terminal_table, ((const Allotment *)row)->terminal);
    return terminal ? column_seen(txn, terminal) : "";
}

const char *column_holding(Txn *txn, const void *row)
{
    const Terminal *terminal = row;
    List held = allotment_list_open(txn, terminal->row.id);
    int64_t seats = 0;
    for (size_t i = 0; i < held.count; i++)
        seats += allotment_unsold(txn, held.items[i]);
    bool is_stranded = terminal->state == TERMINAL_REVOKED || is_silent(txn, terminal);
    return seats
               ? pool_printf(txn_pool(txn), "%" PRId64 "%s", seats, is_stranded ? " stranded" : "")
               : "";
}

/* One that still has seats needs the manager yet. */
static bool terminal_is_past(Txn *txn, const void *row)
{
    return ((const Terminal *)row)->state == TERMINAL_REVOKED &&
           !allotment_list_open(txn, ((const Row *)row)->id).count;
}

#define SEIZE_WARNING                                                                              \
    "The seats go on sale at once. If the till has sold any offline, those sales will clash."
#define SEATS_ADVICE                                                                               \
    "Only its till may sell these seats. A recall asks for them, and they come when the till is "  \
    "next online. Seize them only from a till that will not come back."

static const Task terminal_tasks[] = {
    {"add", "Added", 'a', &terminal_create, "Add a terminal, and show its link",
     .terms = "name role"},
    {"reader", "Set the reader of", 'c', &reader_set, "Give a till or a kiosk its card reader",
     "reader", .subject = "id"},
    {"till", "Set the till of", 't', &kiosk_set_till, "Name the till that takes a kiosk's slips",
     "till", .subject = "id"},
    {"recall", "Recalled the seats of", 'r', &stranded_recall, "Ask a till for its seats back",
     .subject = "id"},
    {"seize", "Seized the seats of", 'z', &stranded_seize, "Take a lost till's stranded seats",
     .subject = "id", SEIZE_WARNING},
    {"revoke", "Revoked", 'x', &terminal_revoke, "Shut a terminal out", .subject = "id",
     "It is shut out for good, with any sales that it has not sent. Its seats stay stranded until "
     "they are seized."},
    {"readmit", "Invited again:", 'm', &terminal_create,
     "Make a link for a terminal that a restore has lost", .terms = "name role id"},
    {0},
};

const Topic terminal_topic = {
    .noun = "terminal",
    .title = "Terminals",
    .summary = "Tills, doors and desks: enrol, last seen, revoke",
    .advice = "Seats are stranded on a till that is revoked or silent. " SEATS_ADVICE,
    .key = 't',
    .table = &terminal_table,
    .query = &terminals_query,
    .columns = "name role state seen holding reader till",
    .tasks = terminal_tasks,
    .is_past = terminal_is_past,
};

static const char *name_allotment(Txn *txn, const void *row)
{
    const Allotment *allotment = row;
    const Show *show = txn_get(txn, &show_table, allotment->show);
    return pool_printf(txn_pool(txn), "the seats of %s for %s",
                       terminal_name(txn, allotment->terminal),
                       show ? topic_name(txn, &show_topic, show) : "a show");
}

static int by_show_and_till(const void *a, const void *b, void *txn)
{
    const Allotment *first = *(const Allotment *const *)a, *second = *(const Allotment *const *)b;
    if (id_equal(first->show, second->show))
        return g_strcmp0(terminal_name(txn, first->terminal), terminal_name(txn, second->terminal));
    const Show *one = txn_get(txn, &show_table, first->show);
    const Show *other = txn_get(txn, &show_table, second->show);
    Time gap = (one ? one->starts_at : 0) - (other ? other->starts_at : 0);
    return gap ? (gap > 0) - (gap < 0) : memcmp(&first->show, &second->show, sizeof(Id));
}

static const Task allotment_tasks[] = {
    {"add", "Set aside", 'a', &allotment_create, "Give a till seats to sell offline",
     .terms = "show terminal quantity"},
    {"recall", "Recalled", 'r', &allotment_recall, "Ask for them back", .subject = "id"},
    {"seize", "Seized", 'z', &allotment_revoke, "Take them back unasked", .subject = "id",
     SEIZE_WARNING},
    {0},
};

const Topic allotment_topic = {
    .noun = "allotment",
    .title = "Allotments",
    .summary = "The seats that each till keeps to sell offline",
    .advice = SEATS_ADVICE,
    .key = 'a',
    .table = &allotment_table,
    .query = &allotments_query,
    .columns = "terminal seen show left recalled",
    .tasks = allotment_tasks,
    .name = name_allotment,
    .compare = by_show_and_till,
};

static bool staff_is_past(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const Staff *)row)->retired;
}

static const Task staff_tasks[] = {
    {"add", "Added", 'a', &staff_create, "Add a member of staff", .terms = "name supervisor pin"},
    {"change", "Changed", 'c', &staff_change, "Change a member of staff", "name supervisor",
     .subject = "id"},
    {"pin", "Set the PIN of", 'n', &staff_set_pin, "Set a new PIN", "pin", .subject = "id"},
    {"unlock", "Unlocked", 'u', &sign_in_unlock, "End a lock-out", .subject = "id"},
    {"retire", "Retired", 'x', &staff_retire, "Retire a member of staff", "end_pins", "id",
     .warning = "They can never sign in again. What they did stays in the audit."},
    {0},
};

const Topic staff_topic = {
    .noun = "staff",
    .title = "Staff",
    .summary = "Who signs in with a PIN, and who supervises",
    .advice = "A site with no staff asks for no PIN. The first must be a supervisor.",
    .key = 'f',
    .table = &staff_table,
    .query = &staff_query,
    .columns = "name supervisor wrong_tries locked_until",
    .tasks = staff_tasks,
    .is_past = staff_is_past,
};

static bool token_is_past(Txn *txn, const void *row)
{
    const Token *token = row;
    return token->revoked || (token->expires_at && token->expires_at <= txn_now(txn));
}

static const Task token_tasks[] = {
    {"add", "Added", 'a', &token_create, "Add an API token, and show it",
     .terms = "name role expires_at"},
    {"revoke", "Revoked", 'x', &token_revoke, "Revoke an API token", .subject = "id",
     "Whatever uses it stops working."},
    {0},
};

const Topic token_topic = {
    .noun = "token",
    .title = "API tokens",
    .summary = "What lets a web shop or a script use the API",
    .key = 'k',
    .table = &token_table,
    .query = &tokens_query,
    .columns = "name role expires_at revoked",
    .tasks = token_tasks,
    .is_past = token_is_past,
};
