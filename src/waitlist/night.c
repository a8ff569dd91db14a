#include "waitlist/night.h"

#include "site/site.h"
#include "waitlist/paging.h"
#include "waitlist/settings.h"
#include "waitlist/step.h"

/* So that a place that is open all night loses nobody when its day turns. */
static const Time least_idle = HOURS(3);

Time night_start(Txn *txn, Time time, int days_later)
{
    const Site *site = site_get(txn);
    return site ? site_day_start(site, time, days_later) : time + DAYS(days_later);
}

Time night_expiry(Txn *txn, const Party *party)
{
    return MAX(night_start(txn, party->joined_at, 1), party->stepped_at + least_idle);
}

void night_watch(Txn *txn, const Party *party)
{
    Time due = settings_sweep_at(txn);
    if (due && due <= party->stepped_at + least_idle)
        return;
    Time expiry = night_expiry(txn, party);
    if (!due || expiry < due)
        settings_set_sweep_at(txn, expiry);
}

static bool is_due(Txn *txn, Time time)
{
    Time due = settings_sweep_at(txn);
    return due && due <= time;
}

bool night_has_leftovers(Txn *txn)
{
    List live = is_due(txn, txn_now(txn)) ? floor_live_parties(txn) : (List){0};
    for (size_t i = 0; i < live.count; i++)
        if (night_expiry(txn, live.items[i]) <= txn_now(txn))
            return true;
    return false;
}

static void forget_in(Txn *txn, List parties, Time before)
{
    for (size_t i = 0; i < parties.count; i++) {
        const Party *old = parties.items[i];
        if (old->joined_at > before || (!old->phone && !old->said))
            continue;
        Party *party = txn_edit(txn, &party_table, old);
        party->phone = party->said = NULL;
        txn_put(txn, &party_table, party);
    }
}

void night_forget(Txn *txn, Time before)
{
    forget_in(txn, floor_live_parties(txn), before);
    forget_in(txn, txn_list(txn, (Scan){.index = &parties_with_phone, .until = before}), before);
}

/* Returns when the next of those that remain expires. */
static Time expire(Txn *txn, Time time)
{
    Time next = TIME_MAX;
    List live = floor_live_parties(txn);
    for (size_t i = 0; i < live.count; i++) {
        const Party *old = live.items[i];
        Time expiry = night_expiry(txn, old);
        if (expiry > time) {
            next = MIN(next, expiry);
            continue;
        }
        Party *party =
            step_take(txn, old, STEP_EXPIRE, party_is_queued(old) ? PARTY_LEFT : PARTY_SEATED);
        party->automatic = true;
        step_end(txn, party);
    }
    return next;
}

/* Returns when to look again: each day at least, since the site's limit may change. */
static Time forget(Txn *txn, const Site *site)
{
    night_forget(txn, txn_now(txn) - DAYS(site->phone_days));
    List oldest = txn_list(txn, (Scan){.index = &parties_with_phone, .limit = 1});
    if (!oldest.count)
        return TIME_MAX;
    return MIN(((const Party *)oldest.items[0])->joined_at + DAYS(site->phone_days),
               site_day_start(site, txn_now(txn), 1));
}

void night_sweep_if_due(Txn *txn)
{
    /* Work that is replayed from last night must find last night's list. */
    const Site *site = is_due(txn, txn_made_at(txn)) ? site_get(txn) : NULL;
    if (!site)
        return;
    Time expiry = expire(txn, txn_made_at(txn)), erasure = forget(txn, site);
    Time next = MIN(expiry, erasure);
    settings_set_sweep_at(txn, next == TIME_MAX ? 0 : next);
    paging_offer_later(txn);
}

static const void *sweep(Txn *txn, const void *args)
{
    night_sweep_if_due(txn);
    return args;
}

const MutationType night_sweep = {
    .action = {.name = "waitlist.sweep",
               .roles = ROLES_HOSTS,
               .args = &shape_empty,
               .result = &shape_empty,
               .run = sweep},
    .offline = CLASS_QUEUED,
    .unreported = true,
};

List night_ended(Txn *txn, Time start)
{
    return txn_list(txn, (Scan){.index = &parties_ended,
                                .after = table_place_after(start - 1),
                                .until = night_start(txn, start, 1) - 1});
}

static int compare_joins(const void *a, const void *b)
{
    return table_compare(table_place(&parties_ended, *(const void *const *)a),
                         table_place(&parties_ended, *(const void *const *)b));
}

List night_parties(Txn *txn, Time start)
{
    List ended = night_ended(txn, start), live = floor_live_parties(txn);
    Time end = night_start(txn, start, 1);
    GPtrArray *parties = g_ptr_array_new();
    for (size_t i = 0; i < ended.count + live.count; i++) {
        const Party *party = i < ended.count ? ended.items[i] : live.items[i - ended.count];
        if (party->joined_at >= start && party->joined_at < end)
            g_ptr_array_add(parties, (void *)party);
    }
    g_ptr_array_sort(parties, compare_joins);
    return shape_list(parties, txn_pool(txn));
}
