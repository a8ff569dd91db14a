#include "tests/support/restaurants.h"

#include "server/config.h"
#include "sync/txn.h"
#include "waitlist/night.h"

#include <sodium.h>

enum { SITES_A_COMMIT = 200, MOST_JOINS = 10000000 };

static const int capacities[] = {2, 2, 2, 4, 4, 4, 4, 6}, sizes[] = {2, 2, 2, 2, 3, 4, 4, 5, 6, 1};

static void write_site(const void *context G_GNUC_UNUSED, size_t n, GString *path, GString *body)
{
    g_string_append(path, "/v1/sites");
    g_string_append_printf(body,
                           "{\"id\":\"r%zu\",\"name\":\"Restaurant %zu\",\"currency\":\"USD\","
                           "\"timezone\":\"America/New_York\",\"country\":\"US\"}",
                           n, n);
}

void restaurants_found(Venue *venue, size_t count)
{
    Load load = {.connections = 256, .count = count, .seconds = 300, .write = write_site};
    g_assert_cmpuint(load_run(venue, load).created, ==, count);
}

static Party *put_party(Txn *txn, Party party)
{
    party.row.id = id_new(randombytes_buf, party.joined_at);
    party.name = "Guest";
    party.phone = "+12025550100";
    party.rank = party.joined_at * 1000;
    party.stepped_at = party.joined_at;
    Party *row = txn_edit(txn, &party_table, &party);
    txn_put(txn, &party_table, row);
    return row;
}

static void fill_site(Txn *txn, int tables, int waiting)
{
    for (int i = 0; i < tables; i++) {
        DiningTable *table = TXN_NEW(txn, DiningTable);
        *table = (DiningTable){.row.id = id_new(randombytes_buf, txn->now),
                               .name = pool_printf(txn_pool(txn), "%d", i + 1),
                               .capacity = capacities[(size_t)i % G_N_ELEMENTS(capacities)],
                               .min_size = 1,
                               .x = i,
                               .state = DINING_OCCUPIED,
                               .since = txn->now - MINUTES(70) * (i + 1) / tables};
        const Party *party = put_party(txn, (Party){.size = table->capacity,
                                                    .state = PARTY_SEATED,
                                                    .step = STEP_SEAT,
                                                    .joined_at = table->since,
                                                    .seated_at = table->since,
                                                    .table_names = table->name});
        table->party = party->row.id;
        txn_put(txn, &dining_table, table);
        night_watch(txn, party);
    }
    for (int i = 0; i < waiting; i++)
        put_party(txn, (Party){.size = sizes[(size_t)i % G_N_ELEMENTS(sizes)],
                               .step = STEP_JOIN,
                               .joined_at = txn->now - SECONDS(30) * (waiting - i)});
}

void restaurants_fill(Venue *venue, size_t count, int tables, int waiting)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Pool) pool = pool_new();
    Config config;
    g_assert_true(sodium_init() >= 0 && config_load(venue->data, pool, &config, &error));
    g_autoptr(Store) store =
        store_new(config_open_store(&config, DB_OPEN_WRITER, &error), store_real_world(config.key));
    for (size_t site = 0; site < count && !error; store_commit(store, &error)) {
        store_begin(store, DB_WRITE);
        for (size_t end = MIN(count, site + SITES_A_COMMIT); site < end; site++)
            fill_site(store_txn(store, pool_printf(pool, "r%zu", site)), tables, waiting);
    }
    g_assert_no_error(error);
}

static void write_join(const void *count, size_t n, GString *path, GString *body)
{
    g_string_append_printf(path, "/v1/sites/r%d/waitlist",
                           g_random_int_range(0, GPOINTER_TO_INT(count)));
    g_string_append_printf(body, "{\"name\":\"Guest\",\"size\":%d,\"phone\":\"+12025550100\"}",
                           sizes[n % G_N_ELEMENTS(sizes)]);
}

Load restaurants_joins(size_t count)
{
    return (Load){.count = MOST_JOINS, .write = write_join, .context = GSIZE_TO_POINTER(count)};
}
