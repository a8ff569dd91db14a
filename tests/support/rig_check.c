#include "tests/support/rig_check.h"

#include "check/rules_tickets.h"
#include "kiosk/sight.h"
#include "site/horizon.h"
#include "sync/ageing.h"
#include "sync/receipt.h"
#include "sync/registry.h"
#include "sync/stay.h"
#include "tickets/seatmap.h"
#include "tickets/show.h"

#include <string.h>

static List all_rows(Txn *txn, const Table *table)
{
    return txn_list(txn, (Scan){.index = &table->changes});
}

/* The product's check reads rows alone, and not the map that the server has kept. */
static const char *check_map(Check *check, Txn *txn, const Show *show)
{
    House house;
    if (!seatmap_open(txn, show->row.id, &house))
        return "a show has no seat map";
    Claimed claimed = rules_claimed(&(Subject){check, txn, &show_table, &show->row}, show);
    SeatCounts counts = seatmap_counts(house, rig.now);
    return claimed.held == counts.held && claimed.allotted == counts.allotted
               ? NULL
               : "a show's seat map differs from its rows";
}

static void keep_first(const char *finding, void *first)
{
    if (!*(const char **)first)
        *(const char **)first = pool_text(rig.pool, finding);
}

const char *rig_check_rows(Store *store)
{
    const char *wrong = NULL;
    g_autoptr(GError) error = NULL;
    if (!check_site(&(Check){.report = keep_first, .context = &wrong}, store, RIG_SITE, &error))
        keep_first(error->message, &wrong);
    return wrong;
}

const char *rig_check_server(void)
{
    const char *wrong = rig_check_rows(rig.server);
    Check check = {.report = keep_first, .context = &wrong};
    Txn *txn = rig_begin(ACTOR_OWNER);
    List shows = all_rows(txn, &show_table);
    for (size_t i = 0; i < shows.count && !wrong; i++)
        wrong = check_map(&check, txn, shows.items[i]);
    rig_end(rig.server);
    return wrong;
}

int rig_compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* An old show's own rows stay for as long as one of its tickets does. */
static bool is_due(Ageing *ageing, List tickets, const Table *table, const Row *row)
{
    if (ageing_judge(ageing, table, row) != AGE_GONE)
        return true;
    const Stay *stay = stay_of(table);
    if (table != &show_table && stay->with.table != &show_table)
        return false;
    for (size_t i = 0; i < tickets.count; i++)
        if (id_equal(((const Ticket *)tickets.items[i])->show,
                     FIELD_AT(const Id, row, &stay->with)) &&
            ageing_judge(ageing, &ticket_table, tickets.items[i]) != AGE_GONE)
            return true;
    return false;
}

/* A kiosk gets no parcel for a show that is over, but keeps one that it has. */
static const void *without_old_parcel(Txn *txn, const Ticket *ticket)
{
    const Show *show = txn_get(txn, &show_table, ticket->show);
    Ticket *bare = txn_edit(txn, &ticket_table, ticket);
    bare->code = "";
    return show && show->starts_at < rig.now - HOURS(12) ? bare : ticket;
}

/* A line for each row and seat map, sorted. A replica's rows are not filtered, so strays show. */
static GPtrArray *describe(Txn *txn, bool filtered)
{
    GPtrArray *lines = g_ptr_array_new();
    Actor actor = txn->actor, viewer = actor;
    bool is_kiosk = actor.role == ROLE_KIOSK;
    Time horizon = filtered ? horizon_due(txn) : horizon_at(txn);
    g_autoptr(Ageing) ageing = ageing_new(txn, horizon);
    List tickets = filtered && horizon ? all_rows(txn, &ticket_table) : (List){0};
    viewer.role = is_kiosk ? ROLE_BOX_OFFICE : actor.role;
    for (const Table *const *at = registry_pulled_tables(); *at; at++) {
        const Table *table = *at;
        if (table == &receipt_table || (filtered && !role_in(actor.role, table->pulled_by)))
            continue;
        List rows = all_rows(txn, table);
        for (size_t i = 0; i < rows.count; i++) {
            const Row *row = rows.items[i];
            if (filtered && ((table->visible && !table->visible(row, &actor)) ||
                             !is_due(ageing, tickets, table, row)))
                continue;
            const void *seen_row = filtered && is_kiosk ? sight_of(txn, table, row) : row;
            if (seen_row && is_kiosk && table == &ticket_table)
                seen_row = without_old_parcel(txn, seen_row);
            if (seen_row)
                g_ptr_array_add(lines,
                                (char *)json_text(table->shape, seen_row, actor.role, rig.pool));
            const Action *views[] = {&show_query, &show_seats_query};
            bool has_map = row && table == &show_table && ((const Show *)row)->starts_at >= horizon;
            for (size_t view = 0; has_map && view < G_N_ELEMENTS(views); view++) {
                Verdict seen = engine_query(txn, viewer, views[view], &(ById){row->id}, rig.pool);
                txn_act_as(txn, actor);
                g_ptr_array_add(lines, (char *)seen.body);
            }
        }
    }
    g_ptr_array_sort(lines, rig_compare_texts);
    g_ptr_array_add(lines, "nothing more");
    return lines;
}

const char *rig_check_replica(RigTill *till)
{
    g_autoptr(GPtrArray) theirs = describe(rig_begin(till->replica.actor), true);
    rig_end(rig.server);
    g_autoptr(GPtrArray) ours = describe(replica_begin(&till->replica, DB_READ), false);
    rig_end(till->replica.store);
    for (guint i = 0; i < MIN(theirs->len, ours->len); i++)
        if (!g_str_equal(theirs->pdata[i], ours->pdata[i]))
            return pool_printf(rig.pool, "the server has %s where the till has %s",
                               (char *)theirs->pdata[i], (char *)ours->pdata[i]);
    return NULL;
}
