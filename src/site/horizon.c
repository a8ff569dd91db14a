#include "site/horizon.h"

static const Reason reason_not_kept = {410, "not_kept", "This terminal no longer has that"};

static const Field horizon_fields[] = {ROW_ID, FIELD(Horizon, at, TIME),
                                       FIELD(Horizon, pruned, BOOL)};
static const Shape horizon_shape = SHAPE(Horizon, horizon_fields);
const Table horizon_table = {.name = "horizons", .shape = &horizon_shape};

Time horizon_due(Txn *txn)
{
    const Site *site = site_get(txn);
    if (!site || txn_now(txn) - DAYS(site->replica_days - 1) < site->founded_at)
        return 0;
    Time due = site_day_start(site, txn_now(txn), -(int)site->replica_days);
    return due > site->founded_at ? due : 0;
}

/* Whatever the setting is now, since a terminal may have last pulled under a shorter one. */
void horizon_bring_back(Txn *txn, Time starts_at)
{
    const Site *old =
        starts_at < txn_now(txn) - DAYS(SITE_MIN_REPLICA_DAYS - 1) ? site_get(txn) : NULL;
    if (!old)
        return;
    Site *site = txn_edit(txn, &site_table, old);
    site->recopies++;
    txn_put(txn, &site_table, site);
}

Time horizon_at(Txn *txn)
{
    const Horizon *horizon = txn_get(txn, &horizon_table, ID_NONE);
    return horizon ? horizon->at : 0;
}

const char *horizon_note(Txn *txn)
{
    if (!horizon_at(txn))
        return NULL;
    g_autofree char *day = clock_local(horizon_at(txn), site_zone(txn), "%-d %b %Y");
    return pool_printf(txn_pool(txn), "This terminal has the days from %s; the server has all.",
                       day);
}

bool horizon_covers(Txn *txn, Time since, const char *route)
{
    return !horizon_at(txn) || since >= horizon_at(txn) ||
           txn_refuse(txn, &reason_not_kept,
                      "%s%s To see older ones here, a manager raises the site's Replica days. The "
                      "API has them at /v1/sites/%s%s.",
                      horizon_note(txn), since ? "" : " Ask for those with \"since\".",
                      txn_site(txn), route);
}
