#include "check/check.h"

#include "base/error.h"
#include "check/rules.h"
#include "db/migrations.h"
#include "db/sqlite_file.h"
#include "site/site.h"
#include "sync/registry.h"
#include "sync/txn.h"

#include <inttypes.h>

enum { ROWS_TO_A_SNAPSHOT = 200 };

static Rule rule_for(const Table *table, Index *by_key)
{
    static const Rule *const domains[] = {ticket_rules, floor_rules, lot_rules};
    for (size_t i = 0; i < G_N_ELEMENTS(domains); i++)
        for (const Rule *rule = domains[i]; rule->rows; rule++)
            if (rule->rows->table == table)
                return *rule;
    *by_key = (Index){.table = table};
    return (Rule){.rows = by_key};
}

typedef struct {
    Rule rule;
    Index by_key;
} Walk;

/* Drivers know an index by its address, so these last as long as the program. */
static void *gather_walks(void *unused G_GNUC_UNUSED)
{
    GPtrArray *walks = g_ptr_array_new();
    for (const Domain *const *domain = registry_domains(); *domain; domain++) {
        for (const Table *const *table = (*domain)->tables; *table; table++) {
            Walk *walk = g_new0(Walk, 1);
            walk->rule = rule_for(*table, &walk->by_key);
            g_ptr_array_add(walks, walk);
        }
    }
    return walks;
}

static const GPtrArray *all_walks(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, gather_walks, NULL);
}

static void note(const char *finding, void *context)
{
    Check *check = context;
    check->findings++;
    check->report(finding, check->context);
}

static bool may_go_on(const Check *check, GError **error)
{
    return !check->stop || !*check->stop || error_set(error, ERROR_SYSTEM, "it was stopped");
}

static bool walk_table(Check *check, Store *store, const char *site, Rule rule, GError **error)
{
    Scan scan = {.index = rule.rows, .limit = ROWS_TO_A_SNAPSHOT};
    for (size_t count = scan.limit; count == scan.limit;) {
        store_begin(store, DB_READ);
        Subject subject = {check, store_txn(store, site), rule.rows->table, NULL};
        List rows = txn_list(subject.txn, scan);
        count = rows.count;
        for (size_t i = 0; i < count; i++) {
            subject.row = rows.items[i];
            references_judge(&subject);
            if (rule.judge)
                rule.judge(&subject, subject.row);
            scan.after = table_place(scan.index, subject.row);
        }
        if (!store_end(store, error)) {
            g_prefix_error(error, "site %s: while checking %s: ", site, subject.table->name);
            return false;
        }
        if (!may_go_on(check, error))
            return false;
    }
    return true;
}

bool check_site(Check *check, Store *store, const char *site, GError **error)
{
    const GPtrArray *walks = all_walks();
    for (guint i = 0; i < walks->len; i++)
        if (!walk_table(check, store, site, ((const Walk *)walks->pdata[i])->rule, error))
            return false;
    return true;
}

/* The site "" holds the server's own rows. */
static bool check_share(Check *check, Store *store, const char *table, const DbShare *share,
                        GError **error)
{
    store_begin(store, DB_READ);
    Txn *txn = store_txn(store, share->site);
    bool has_site = !share->site[0] || site_get(txn);
    int64_t reached = txn->head.row.version;
    if (!store_end(store, error))
        return false;
    g_autofree char *finding =
        !has_site ? g_strdup_printf("site %s: it is not in sites, but has %" PRId64 " rows in %s",
                                    share->site, share->rows, table)
        : share->newest > reached
            ? g_strdup_printf("site %s: it is at version %" PRId64 ", but %s has a row of %" PRId64,
                              share->site, reached, table, share->newest)
            : NULL;
    if (finding)
        note(finding, check);
    check->rows += share->rows;
    check->sites += g_str_equal(table, site_table.name);

    const GPtrArray *walks = all_walks();
    for (guint i = 0; i < walks->len; i++) {
        Rule rule = ((const Walk *)walks->pdata[i])->rule;
        if (g_str_equal(rule.rows->table->name, table))
            return walk_table(check, store, share->site, rule, error);
    }
    return may_go_on(check, error);
}

bool check_store(Check *check, Db *db, GError **error)
{
    g_autoptr(Store) store = store_new(db, store_real_world((Key){{0}}));
    g_auto(GStrv) tables = migrations_tables();
    bool done = store;
    for (char **table = tables; done && *table; table++) {
        g_autoptr(Pool) pool = pool_new();
        g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(DbShare));
        done = db->driver->survey(db, *table, shares, pool, error);
        for (guint i = 0; done && i < shares->len; i++)
            done = check_share(check, store, *table, &g_array_index(shares, DbShare, i), error);
    }
    return done;
}

bool check_integrity(Check *check, const char *path, GError **error)
{
    return sqlite_file_check(path, check->stop, note, check, error);
}
