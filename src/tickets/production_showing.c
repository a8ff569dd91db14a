/* Until when each production, and the site, has shows to come. */
#include "site/site.h"
#include "tickets/production.h"
#include "tickets/show.h"

static void set_production_until(Txn *txn, const Production *old, Time until)
{
    Production *production = txn_edit(txn, &production_table, old);
    production->showing_until = until;
    txn_put(txn, &production_table, production);
}

static void set_site_until(Txn *txn, const Site *old, Time until)
{
    Site *site = txn_edit(txn, &site_table, old);
    site->showing_until = until;
    txn_put(txn, &site_table, site);
}

void production_note_show(Txn *txn, const Show *show)
{
    const Production *production = txn_get(txn, &production_table, show->production);
    const Site *site = site_get(txn);
    if (production && production->showing_until < show->starts_at)
        set_production_until(txn, production, show->starts_at);
    if (site && site->showing_until < show->starts_at)
        set_site_until(txn, site, show->starts_at);
}

void production_review_shows(Txn *txn)
{
    Place now = table_place_after(txn_now(txn));
    List shows = txn_list(txn, (Scan){.index = &shows_on, .after = now});
    g_autoptr(GHashTable) last = g_hash_table_new(id_hash, id_equal_at);
    Time until = 0;
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        g_hash_table_insert(last, (void *)&show->production, (void *)show);
        until = show->starts_at;
    }
    g_autoptr(GList) finals = g_hash_table_get_values(last);
    for (GList *at = finals; at; at = at->next)
        production_note_show(txn, at->data);

    List showing = txn_list(txn, (Scan){.index = &productions_showing, .after = now});
    for (size_t i = 0; i < showing.count; i++) {
        const Production *production = showing.items[i];
        const Show *final = g_hash_table_lookup(last, &production->row.id);
        if (!final || final->starts_at != production->showing_until)
            set_production_until(txn, production, final ? final->starts_at : 0);
    }
    const Site *site = site_get(txn);
    if (site && site->showing_until > MAX(until, txn_now(txn)))
        set_site_until(txn, site, until);
}
