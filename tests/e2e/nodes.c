/* Two nodes on one PostgreSQL, while nodes, connections and the database fail. */
#include "tests/support/cluster.h"
#include "tests/support/crowd.h"
#include "tests/support/database.h"
#include "tests/support/listeners.h"
#include "tests/support/scene.h"
#include "tests/support/visitor.h"
#include "tests/support/window.h"

/* The site "kino" with a show of 100 seats. */
typedef struct {
    Cluster *cluster, *standby; /* only for a test that breaks them */
    Venue *a, *b;
    const char *show;
} Pair;

static int open_on(Cluster *own, void **state)
{
    Pair *pair = g_new0(Pair, 1);
    pair->cluster = own;
    pair->a = venue_new_on(own ? own->uri : database_shared_cluster());
    venue_site(pair->a, "kino");
    pair->show = venue_seated_show(pair->a, 1, 10, 10);
    pair->b = venue_add_node(pair->a);
    *state = pair;
    return 0;
}

static int open_pair(void **state)
{
    return open_on(database_shared_cluster() ? NULL : cluster_new(CLUSTER_QUICK), state);
}

static int open_apart(void **state)
{
    return open_on(cluster_new(CLUSTER_QUICK), state);
}

static int close_pair(void **state)
{
    g_autofree Pair *pair = *state;
    venue_free(pair->a);
    g_clear_pointer(&pair->standby, cluster_free);
    g_clear_pointer(&pair->cluster, cluster_free);
    return 0;
}

#define PAIR(test) cmocka_unit_test_setup_teardown(test, open_pair, close_pair)
#define PAIR_APART(test) cmocka_unit_test_setup_teardown(test, open_apart, close_pair)

typedef struct {
    Venue *node;
    Request request;
    Reply reply;
    GThread *thread;
} Pending;

static void *call(void *context)
{
    Pending *pending = context;
    pending->reply = venue_call(pending->node, pending->request);
    return NULL;
}

static Pending *begin_call(Venue *node, Request request)
{
    Pending *pending = g_new(Pending, 1);
    *pending = (Pending){.node = node, .request = request};
    pending->thread = g_thread_new("call", call, pending);
    return pending;
}

static Reply end_call(Pending *pending)
{
    g_thread_join(pending->thread);
    Reply reply = pending->reply;
    g_free(pending);
    return reply;
}

/* Sends it again for as long as the node answers 503. */
static Reply insist(Venue *node, Request request)
{
    Reply reply;
    VENUE_WAIT((reply = venue_call(node, request)).status != 503);
    return reply;
}

static Request keyed_sale(const Pair *pair, const char *key, int seat)
{
    Request sale = scene_sale(pair->a, pair->show, venue_text(pair->a, "'seats':[%d]", seat));
    sale.key = key;
    return sale;
}

static const char *replaced(Venue *venue, const char *text, const char *old, const char *new)
{
    g_autoptr(GString) result = g_string_new(text);
    assert_int_equal(g_string_replace(result, old, new, 1), 1);
    return venue_text(venue, "%s", result->str);
}

/* The URI of the venue's database, reached at other addresses. */
static const char *store_at(Venue *venue, const char *addresses)
{
    const char *at = strchr(venue->store, '@');
    return venue_text(venue, "%.*s@%s%s", (int)(at - venue->store), venue->store, addresses,
                      strchr(at, '/'));
}

static void restart_with(Venue *node, const char *name, const char *value)
{
    assert_int_equal(venue_stop(node, SIGTERM), 0);
    scene_set(node, node->data, "usherd.conf", name, value);
    venue_start(node);
}

/* Each batch reads receipts and then writes them, so a lock on them halts it at either step. */
static PGconn *lock_receipts(Venue *venue, const char *mode)
{
    PGconn *connection = database_connect(venue->store);
    database_ask(connection, venue_text(venue, "BEGIN; LOCK receipts IN %s MODE", mode));
    return connection;
}

static void await_halted_batch(Venue *venue)
{
    VENUE_WAIT(scene_stored(venue,
                            "SELECT count(*) FROM pg_locks site JOIN pg_locks halt USING (pid)"
                            " WHERE site.locktype = 'advisory' AND site.granted"
                            " AND halt.relation = 'receipts'::regclass AND NOT halt.granted"));
}

static void of_two_nodes_that_race_for_a_seat_one_sells_it(void **state)
{
    enum { SEATS = 60 };
    const Pair *pair = *state;
    for (int seat = 0; seat < SEATS; seat++) {
        Request sale = keyed_sale(pair, NULL, seat);
        Pending *on_a = begin_call(pair->a, sale), *on_b = begin_call(pair->b, sale);
        Reply first = end_call(on_a), second = end_call(on_b);
        assert_int_equal(MIN(first.status, second.status), 201);
        assert_problem(first.status == 201 ? second : first, 409, "seats_gone", "");
    }
    assert_int_equal(scene_count(pair->a, pair->show, "sold"), SEATS);
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), SEATS);
}

static void best_available_on_two_nodes_sells_the_house_out_exactly(void **state)
{
    const Pair *pair = *state;
    Pending *calls[60];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        calls[i] =
            begin_call(i % 2 ? pair->a : pair->b, scene_sale(pair->a, pair->show, "'quantity':2"));
    int sold = 0, refused = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        long status = end_call(calls[i]).status;
        sold += status == 201;
        refused += status == 409;
    }
    assert_int_equal(sold, 50);
    assert_int_equal(refused, 10);
    assert_int_equal(scene_stored(pair->a, "SELECT count(DISTINCT seat) FROM tickets"), 100);
}

static void one_key_sent_to_both_nodes_at_once_has_one_effect(void **state)
{
    enum { SALES = 20 };
    const Pair *pair = *state;
    Request sale = scene_sale(pair->a, pair->show, "'quantity':1");
    for (int i = 0; i < SALES; i++) {
        sale.key = venue_text(pair->a, "sale-%d", i);
        Pending *on_a = begin_call(pair->a, sale), *on_b = begin_call(pair->b, sale);
        Reply first = end_call(on_a), second = end_call(on_b);
        assert_string_equal(first.text, second.text);
    }
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), SALES);
}

static void assert_pull_hears(const Pair *pair, int listener_signal)
{
    BIO *pull = scene_waiting_pull(pair->b, venue_enrol(pair->a, "Office", "manager", 0));
    listeners_signal(pair->a, 2, listener_signal);
    gint64 sent_at = g_get_monotonic_time();
    Reply sale = venue_call(pair->a, keyed_sale(pair, NULL, 99));
    const char *page = scene_hear(pair->b, pull);
    gint64 waited = g_get_monotonic_time() - sent_at;
    listeners_signal(pair->a, 2, SIGCONT);
    assert_contains(page, venue_string(sale.json, "id"));
    /* Sooner than a node gives up on a silent connection, which would also wake the pull. */
    assert_true(waited < 4 * G_TIME_SPAN_SECOND);
}

static void a_change_on_one_node_wakes_a_pull_on_the_other(void **state)
{
    assert_pull_hears(*state, 0);
}

static void a_change_wakes_a_pull_after_the_listener_is_terminated(void **state)
{
    assert_pull_hears(*state, SIGTERM);
}

static void a_change_wakes_a_pull_while_the_listener_is_silent(void **state)
{
    assert_pull_hears(*state, SIGSTOP);
}

static void await_expired(Venue *venue, int count)
{
    VENUE_WAIT(scene_stored(venue, "SELECT count(*) FROM orders WHERE state = 'expired'") == count);
}

static void each_deadline_fires_once_across_nodes(void **state)
{
    enum { HOLDS = 40 };
    const Pair *pair = *state;
    const char *show = venue_show(pair->a, "\"capacity\":100,\"hold_seconds\":1");
    database_execute(pair->a->store,
                     "CREATE TABLE firings (id uuid);"
                     "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS"
                     " 'BEGIN INSERT INTO firings VALUES (new.id); RETURN new; END';"
                     "CREATE TRIGGER note AFTER UPDATE ON orders FOR EACH ROW"
                     " EXECUTE FUNCTION note()");
    for (int i = 0; i < HOLDS; i++)
        venue_expect(i % 2 ? pair->a : pair->b, 201, scene_hold(pair->a, show, "'quantity':1"));
    await_expired(pair->a, HOLDS);
    assert_int_equal(scene_count(pair->a, show, "available"), 100);
    assert_int_equal(scene_count(pair->b, show, "available"), 100);
    assert_int_equal(venue_stop(pair->a, SIGTERM), 0);
    assert_int_equal(venue_stop(pair->b, SIGTERM), 0);
    assert_int_equal(scene_stored(pair->a, "SELECT count(*) FROM firings"), HOLDS);
}

static void a_dead_nodes_deadline_is_fired_by_the_other(void **state)
{
    const Pair *pair = *state;
    const char *show = venue_show(pair->a, "\"capacity\":100,\"hold_seconds\":1");
    venue_expect(pair->a, 201, scene_hold(pair->a, show, "'quantity':1"));
    venue_stop(pair->a, SIGKILL);
    await_expired(pair->b, 1);
}

static void kill_in_mid_batch(const Pair *pair, const char *lock_mode)
{
    Crowd *crowd = crowd_start(pair->a, pair->b);
    crowd_await_sales(crowd, 50);
    PGconn *lock = lock_receipts(pair->a, lock_mode);
    await_halted_batch(pair->a);
    venue_stop(pair->a, SIGKILL);
    PQfinish(lock);
    crowd_await_sales(crowd, 50);
    crowd_stop(crowd);
    crowd_check(crowd, pair->b);
}

static void sales_of_a_node_killed_while_it_reads_take_effect_once(void **state)
{
    kill_in_mid_batch(*state, "ACCESS EXCLUSIVE");
}

static void sales_of_a_node_killed_while_it_commits_take_effect_once(void **state)
{
    kill_in_mid_batch(*state, "SHARE");
}

static void a_stuck_node_loses_its_lock_and_sells_nothing_twice_when_it_wakes(void **state)
{
    const Pair *pair = *state;
    PGconn *lock = lock_receipts(pair->a, "ACCESS EXCLUSIVE");
    Pending *stuck = begin_call(pair->a, keyed_sale(pair, "stuck", 1));
    await_halted_batch(pair->a);
    venue_freeze(pair->a);
    PQfinish(lock);
    Reply sale = insist(pair->b, keyed_sale(pair, "other", 1));
    kill(pair->a->server->pid, SIGCONT);
    assert_int_not_equal(end_call(stuck).status, 201);
    assert_int_equal(sale.status, 201);
    assert_problem(insist(pair->a, keyed_sale(pair, "stuck", 1)), 409, "seats_gone", "");
    venue_expect(pair->a, 201, keyed_sale(pair, NULL, 2));
}

static void assert_another_site_sells(Venue *node)
{
    venue_site(node, "opera");
    const char *show = venue_show(node, "\"capacity\":100");
    for (int i = 0; i < 10; i++)
        venue_expect(node, 201, scene_sale(node, show, "'quantity':1"));
    node->site = "kino";
}

static void a_locked_site_does_not_hold_up_another(void **state)
{
    const Pair *pair = *state;
    PGconn *lock = database_connect(pair->a->store);
    database_ask(lock, "SELECT pg_advisory_lock(hashtextextended('kino', 0))");
    Venue caller = *pair->a;
    Pending *calls[20];
    for (int i = 0; i < (int)G_N_ELEMENTS(calls); i++)
        calls[i] = begin_call(&caller, keyed_sale(pair, NULL, i));
    VENUE_WAIT(database_ask(lock, "SELECT count(*) FROM pg_locks WHERE NOT granted"));
    assert_another_site_sells(pair->a);
    assert_int_equal(scene_count(pair->a, pair->show, "sold"), 0);
    PQfinish(lock);
    int sold = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        long status = end_call(calls[i]).status;
        assert_true(status == 201 || status == 503);
        sold += status == 201;
    }
    assert_int_equal(scene_count(pair->a, pair->show, "sold"), sold);
}

static void a_hot_site_holds_up_neither_another_site_nor_another_node(void **state)
{
    const Pair *pair = *state;
    Venue caller = *pair->a;
    Crowd *crowd = crowd_start(&caller, NULL);
    crowd_await_sales(crowd, 20);
    assert_another_site_sells(pair->a);
    long status = venue_call(pair->b, keyed_sale(pair, NULL, 1)).status;
    crowd_await_sales(crowd, 20);
    crowd_stop(crowd);
    assert_int_equal(status, 201);
    crowd_check(crowd, pair->b);
}

static void await_health(Venue *node, long status)
{
    VENUE_WAIT(VENUE_CALL(node, .path = "/healthz").status == status);
}

static void nodes_answer_503_while_the_database_is_down_and_then_recover(void **state)
{
    const Pair *pair = *state;
    Venue *a = pair->a;
    Request before = keyed_sale(pair, "before", 1), during = keyed_sale(pair, "during", 2);
    json_t *order = venue_expect(a, 201, before);
    Till till = venue_enrol(a, "Office", "manager", 0);
    cluster_crash(pair->cluster);
    await_health(a, 503);
    await_health(pair->b, 503);
    assert_problem(venue_call(a, during), 503, "unavailable", "");
    assert_problem(VENUE_CALL(a, .path = "/shows"), 503, "unavailable", "");
    const char *head = scene_head(a, "/pull", scene_terminal_token(a, till), 2);
    const char *answer = scene_hear(a, scene_dial(a, venue_text(a, "%s{}", head)));
    assert_contains(answer, "HTTP/1.1 503");
    assert_contains(answer, "Retry-After: ");
    Run *late[2];
    for (size_t i = 0; i < G_N_ELEMENTS(late); i++) {
        late[i] = VENUE_SPAWN(a, "usherd", "serve", "--data", a->data, "--listen", "127.0.0.1:0");
        VENUE_WAIT(strstr(venue_read(a, late[i]->err_path), "waiting for PostgreSQL"));
    }
    assert_exit(venue_finish(a, late[0], SIGTERM), 0, "stopped");

    cluster_start(pair->cluster);
    VENUE_WAIT(strstr(venue_read(a, late[1]->err_path), "listening on"));
    assert_exit(venue_finish(a, late[1], SIGTERM), 0, "stopped");
    await_health(a, 200);
    await_health(pair->b, 200);
    assert_true(json_equal(insist(pair->b, before).json, order));
    assert_int_equal(insist(a, during).status, 201);
    assert_int_equal(scene_count(a, pair->show, "sold"), 2);
    assert_pull_hears(pair, 0);
}

static void add_standby(Pair *pair)
{
    Venue *a = pair->a;
    pair->standby = cluster_new_standby(pair->cluster);
    /* The standby comes first, so that nodes must pass over it. */
    const char *store = store_at(
        a, venue_text(a, "127.0.0.1:%d,127.0.0.1:%d", pair->standby->port, pair->cluster->port));
    restart_with(a, "store", store);
    restart_with(pair->b, "store", store);
    a->store = store;
}

static void nothing_acknowledged_is_lost_when_a_standby_is_promoted_under_load(void **state)
{
    Pair *pair = *state;
    add_standby(pair);
    Crowd *crowd = crowd_start(pair->a, pair->b);
    crowd_await_sales(crowd, 100);
    cluster_crash(pair->cluster);
    cluster_promote(pair->standby);
    crowd_await_sales(crowd, 100);
    crowd_stop(crowd);
    await_health(pair->b, 200);
    crowd_check(crowd, pair->b);
}

static void a_commit_that_the_standby_lacks_is_not_acknowledged_even_from_its_receipt(void **state)
{
    static const char waiter[] =
        "SELECT max(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
    Pair *pair = *state;
    Venue *a = pair->a;
    add_standby(pair);
    cluster_crash(pair->standby);
    Pending *sale = begin_call(a, keyed_sale(pair, "lost", 1));
    int64_t first, next;
    VENUE_WAIT((first = scene_stored(a, waiter)));
    /* This makes the commit visible on the primary, where the node then finds its receipt. */
    database_execute(a->store, venue_text(a, "SELECT pg_terminate_backend(%d)", (int)first));
    VENUE_WAIT((next = scene_stored(a, waiter)) && next != first);
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), 1);
    cluster_crash(pair->cluster);
    assert_int_equal(end_call(sale).status, 503);

    cluster_start(pair->standby);
    cluster_promote(pair->standby);
    assert_int_equal(insist(pair->b, keyed_sale(pair, "other", 1)).status, 201);
    assert_problem(insist(a, keyed_sale(pair, "lost", 1)), 409, "seats_gone", "");
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), 1);
}

static Relay *relay_to_database(Venue *node)
{
    g_autoptr(PGconn) connection = database_connect(node->store);
    Relay *relay = relay_new((int)g_ascii_strtoll(PQport(connection), NULL, 10));
    restart_with(node, "store",
                 store_at(node, venue_text(node, "127.0.0.1:%d", relay_port(relay))));
    return relay;
}

static void a_commit_whose_answer_is_lost_is_settled_by_its_receipt(void **state)
{
    const Pair *pair = *state;
    g_autoptr(Relay) relay = relay_to_database(pair->a);
    Request sale = scene_sale(pair->a, pair->show, "'quantity':1");
    sale.key = "once";
    scene_lose_next_sale(pair->a, relay, RELAY_REFUSE);
    assert_problem(venue_call(pair->a, sale), 503, "unavailable", "");
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), 1);
    json_t *order = venue_expect(pair->b, 201, sale);
    relay_set(relay, RELAY_PASS);
    assert_true(json_equal(insist(pair->a, sale).json, order));
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), 1);
}

static void a_node_that_reconnects_at_once_settles_its_own_commit_without_a_key(void **state)
{
    const Pair *pair = *state;
    g_autoptr(Relay) relay = relay_to_database(pair->a);
    scene_lose_next_sale(pair->a, relay, RELAY_PASS);
    venue_expect(pair->a, 201, scene_sale(pair->a, pair->show, "'quantity':1"));
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), 1);
}

/* A till whose link names a relay to the first node, and then the second node. */
static Till invite_to_both(const Pair *pair, const Relay *relay)
{
    restart_with(
        pair->a, "host",
        venue_text(pair->a, "127.0.0.1:%d,127.0.0.1:%d", relay_port(relay), pair->b->port));
    return venue_invite(pair->a, "Till", "box-office", 0);
}

static Till enrol_at_both(const Pair *pair, const Relay *relay)
{
    Till till = invite_to_both(pair, relay);
    assert_exit(VENUE_USHER(pair->a, till, "enrol", till.link), 0, "");
    return till;
}

static void assert_sells(const Pair *pair, Till till, const char *sync)
{
    json_t *order = assert_exit(scene_sell(pair->a, till, pair->show, "'quantity':1"), 0, "");
    assert_string_equal(venue_string(order, "sync"), sync);
}

static void a_terminal_is_offline_only_when_every_address_has_failed(void **state)
{
    const Pair *pair = *state;
    g_autoptr(Relay) relay = relay_new(pair->a->port);
    Till till = invite_to_both(pair, relay);
    relay_set(relay, RELAY_REFUSE);
    assert_exit(VENUE_USHER(pair->a, till, "enrol", till.link), 0, "");
    assert_sells(pair, till, "confirmed");
    venue_stop(pair->b, SIGKILL);
    assert_exit(VENUE_USHER(pair->a, till, "sync"), 75, "cannot be reached");
    assert_sells(pair, till, "queued");
    relay_set(relay, RELAY_PASS);
    scene_sync(pair->a, till);
    assert_int_equal(scene_count(pair->a, pair->show, "sold"), 2);
}

static void a_terminal_leaves_a_node_that_hangs_and_stays_with_the_next(void **state)
{
    const Pair *pair = *state;
    g_autoptr(Relay) relay = relay_new(pair->a->port);
    Till till = enrol_at_both(pair, relay);
    scene_lose_next_sale(pair->a, relay, RELAY_HANG);
    assert_sells(pair, till, "confirmed");
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), 1);
    assert_int_equal(scene_status(pair->a, till, "inbox"), 0);

    relay_set(relay, RELAY_PASS);
    assert_sells(pair, till, "confirmed");
    assert_string_equal(venue_read(pair->a, venue_text(pair->a, "%s/last-address", till.folder)),
                        venue_text(pair->a, "127.0.0.1:%d", pair->b->port));
}

static void a_terminal_leaves_a_node_that_has_lost_the_database(void **state)
{
    const Pair *pair = *state;
    g_autoptr(Relay) to_node = relay_new(pair->a->port);
    g_autoptr(Relay) to_database = relay_to_database(pair->a);
    Till till = enrol_at_both(pair, to_node);
    relay_set(to_database, RELAY_REFUSE);
    await_health(pair->a, 503);
    assert_sells(pair, till, "confirmed");
}

static void open_screens_get_a_payment_confirmed_by_the_next_node(void **state)
{
    const Pair *pair = *state;
    g_autoptr(Relay) relay = relay_new(pair->a->port);
    Till till = enrol_at_both(pair, relay);
    g_autoptr(Window) window =
        window_open(pair->a, 80, 24, "", venue_text(pair->a, "--data %s", till.folder));
    window_expect(window, "ONLINE");
    window_keys(window, "2");
    window_expect(window, "2 held");
    relay_set(relay, RELAY_HANG);
    window_keys(window, "c Enter");
    window_expect(window, "the server has confirmed it");
    assert_int_equal(scene_count(pair->b, pair->show, "sold"), 2);
}

static void the_stores_password_is_in_no_log_or_error(void **state)
{
    const Pair *pair = *state;
    Venue *a = pair->a;
    const char *password = pair->cluster->password;
    const char *const stores[] = {
        a->store, /* has a store already */
        replaced(a, a->store, password, venue_text(a, "%s-wrong", password)),
        replaced(a, a->store, password, venue_text(a, "%s%%zz", password)),
        replaced(a, a->store, "/usher_", "/missing_"),
        replaced(a, a->store, "postgresql://", "postgresq://"),
        replaced(a, a->store, "sslmode", "colour"),
        venue_text(a, "postgresql://localhost:%s/slash@127.0.0.1/usher", password),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(stores); i++) {
        const char *folder = venue_text(a, "%s/new-%zu", a->folder, i);
        assert_int_not_equal(
            VENUE_RUN(a, "usherd", "init", "--data", folder, "--store", stores[i])->status, 0);
        scene_set(a, pair->b->data, "usherd.conf", "store", stores[i]);
        if (stores[i] != a->store)
            assert_int_not_equal(
                VENUE_RUN(a, "usherd", "serve", "--data", pair->b->data, "--listen", "127.0.0.1:0")
                    ->status,
                0);
    }
    cluster_crash(pair->cluster);
    await_health(a, 503);
    assert_null(strstr(venue_call(a, keyed_sale(pair, NULL, 1)).text, password));
    cluster_start(pair->cluster);
    for (guint i = 0; i < a->runs->len; i++) {
        const Run *run = a->runs->pdata[i];
        const char *said =
            venue_text(a, "%s%s", venue_read(a, run->out_path), venue_read(a, run->err_path));
        if (strstr(said, password))
            fail_msg("the password is in: %s", said);
    }
}

static void nodes_share_one_queue_and_one_rate(void **state)
{
    enum { VISITORS = 12, RATE = 8 };
    Pair *pair = *state;
    Venue *nodes[] = {pair->a, pair->b};
    json_t *joined[VISITORS];
    visitor_open_room(pair->a, pair->show, 0, 0);
    for (int i = 0; i < VISITORS; i++) {
        joined[i] = visitor_join(nodes[i % 2], pair->show, NULL);
        assert_int_equal(
            venue_number(visitor_poll(nodes[1 - i % 2], pair->show, joined[i]), "position"), i + 1);
    }
    gint64 opened = g_get_monotonic_time();
    visitor_open_room(pair->b, pair->show, 0, RATE);
    json_t *passes[2];
    for (int i = 0; i < 2; i++)
        VENUE_WAIT(json_is_string(
            passes[i] =
                json_object_get(visitor_poll(nodes[i], pair->show, joined[VISITORS - 1]), "pass")));
    assert_true(json_equal(passes[0], passes[1]));
    assert_true(g_get_monotonic_time() - opened >= (VISITORS - 1) * G_USEC_PER_SEC / RATE);
}

static void a_join_sent_to_both_nodes_has_one_chance_in_the_draw(void **state)
{
    Pair *pair = *state;
    visitor_open_room(pair->a, pair->show, 3600000, 0);
    const char *const keys[] = {"first", "second"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        json_t *joined = visitor_join(pair->a, pair->show, keys[i]);
        assert_string_equal(venue_string(visitor_join(pair->b, pair->show, keys[i]), "token"),
                            venue_string(joined, "token"));
    }
    assert_int_equal(scene_stored(pair->a, "SELECT early FROM lines"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIR(of_two_nodes_that_race_for_a_seat_one_sells_it),
        PAIR(best_available_on_two_nodes_sells_the_house_out_exactly),
        PAIR(one_key_sent_to_both_nodes_at_once_has_one_effect),
        PAIR(a_change_on_one_node_wakes_a_pull_on_the_other),
        PAIR(a_change_wakes_a_pull_after_the_listener_is_terminated),
        PAIR(a_change_wakes_a_pull_while_the_listener_is_silent),
        PAIR(nodes_share_one_queue_and_one_rate),
        PAIR(a_join_sent_to_both_nodes_has_one_chance_in_the_draw),
        PAIR(each_deadline_fires_once_across_nodes),
        PAIR(a_dead_nodes_deadline_is_fired_by_the_other),
        PAIR(sales_of_a_node_killed_while_it_reads_take_effect_once),
        PAIR(sales_of_a_node_killed_while_it_commits_take_effect_once),
        PAIR(a_stuck_node_loses_its_lock_and_sells_nothing_twice_when_it_wakes),
        PAIR(a_locked_site_does_not_hold_up_another),
        PAIR(a_hot_site_holds_up_neither_another_site_nor_another_node),
        PAIR_APART(nodes_answer_503_while_the_database_is_down_and_then_recover),
        PAIR_APART(nothing_acknowledged_is_lost_when_a_standby_is_promoted_under_load),
        PAIR_APART(a_commit_that_the_standby_lacks_is_not_acknowledged_even_from_its_receipt),
        PAIR(a_commit_whose_answer_is_lost_is_settled_by_its_receipt),
        PAIR(a_node_that_reconnects_at_once_settles_its_own_commit_without_a_key),
        PAIR(a_terminal_is_offline_only_when_every_address_has_failed),
        PAIR(a_terminal_leaves_a_node_that_hangs_and_stays_with_the_next),
        PAIR(a_terminal_leaves_a_node_that_has_lost_the_database),
        PAIR(open_screens_get_a_payment_confirmed_by_the_next_node),
        PAIR_APART(the_stores_password_is_in_no_log_or_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
