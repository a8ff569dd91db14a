/* What a manager looks at after a restore. */
#include "cards/stray.h"
#include "recovery/recovery.h"
#include "setup/term.h"

static const char *name_site(Txn *txn G_GNUC_UNUSED, const void *row G_GNUC_UNUSED)
{
    return "the site";
}

static const char *names_of(Txn *txn, List names)
{
    GString *text = g_string_new(names.count ? NULL : "none");
    for (size_t i = 0; i < names.count; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)names.items[i]);
    return pool_adopt(txn_pool(txn), g_string_free(text, FALSE));
}

const char *column_heard(Txn *txn, const void *row)
{
    return names_of(txn, ((const Recovery *)row)->heard);
}

const char *column_unheard(Txn *txn, const void *row)
{
    return names_of(txn, ((const Recovery *)row)->unheard);
}

const char *column_paused(Txn *txn G_GNUC_UNUSED, const void *row)
{
    const Recovery *recovery = row;
    return recovery->paused            ? "yes"
           : recovery->pause.paused_at ? "no, it has been reopened"
                                       : "no, it has never been restored";
}

const char *column_strays(Txn *txn, const void *row)
{
    const Recovery *recovery = row;
    bool is_reading = recovery->pause.paused_at && !recovery->pause.cards_listed_at;
    return pool_printf(txn_pool(txn), "%d%s", (int)recovery->strays,
                       is_reading ? " so far; Stripe is still being read" : "");
}

static const Task recovery_tasks[] = {
    {"reopen", "Reopened", 'r', &recovery_reopen, "Start sales, deadlines and messages again",
     "lot_minutes close_lots",
     .warning = "Seats that an unheard terminal has sold can then be sold again. Look at the inbox "
                "and at the stray card payments first."},
    {0},
};

const Topic recovery_topic = {
    .noun = "recovery",
    .title = "Recovery",
    .summary = "After a restore: what has come back, and reopening",
    .advice = "Switch on every terminal, and wait until none is unheard.",
    .key = 'y',
    .table = &pause_table,
    .query = &recovery_query,
    .is_single = true,
    .columns = "paused backup_at paused_at heard unheard inbox strays overdue_lots",
    .tasks = recovery_tasks,
    .name = name_site,
};

static const char *name_stray(Txn *txn G_GNUC_UNUSED, const void *row)
{
    return ((const Stray *)row)->reference;
}

const Topic stray_topic = {
    .noun = "stray",
    .title = "Stray cards",
    .summary = "Payments and refunds that Stripe has and a restore lost",
    .advice = "Refund a payment in Stripe's dashboard, or give its guest tickets.",
    .key = 'z',
    .table = &stray_table,
    .query = &strays_query,
    .columns = "reference at amount is_refund",
    .tasks = (const Task[]){{0}},
    .name = name_stray,
};
