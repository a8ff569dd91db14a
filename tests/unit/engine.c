#include "base/error.h"
#include "tests/support/database.h"
#include "tests/support/halls.h"
#include "tests/support/rig_test.h"
#include "tickets/hall.h"

static Answer sell_with_key(const char *key, const char *show, int seat)
{
    Mutation *sale =
        rig_mutation(&order_sell, "{'show':'%s','seats':[%d],'tender':'cash'}", show, seat);
    sale->receipt = id_of_text(sale->actor.id, key);
    return rig_run(sale);
}

static void a_repeat_gets_the_first_answer_even_after_a_restart(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer first = sell_with_key("k", show, 1);
    assert_accepted(first);
    rig_restart_server(rig.path);
    Answer again = sell_with_key("k", show, 1);
    assert_int_equal(again.verdict.status, 201);
    assert_string_equal(again.verdict.body, first.verdict.body);
    assert_counts(show, "99 0 1 0");
}

static void a_refusal_is_repeated_too(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    assert_accepted(rig_hold(show, "'seats':[1]"));
    assert_refused(sell_with_key("k", show, 1), "seats_gone");
    rig.now += MINUTES(8);
    assert_refused(sell_with_key("k", show, 1), "seats_gone");
    assert_accepted(sell_with_key("another", show, 1));
}

static void one_key_with_other_arguments_is_an_error(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    assert_accepted(sell_with_key("k", show, 1));
    assert_refused(sell_with_key("k", show, 2), "key_reused");
    assert_field(sell_with_key("k", show, 1), "seats", "[1]");
    assert_counts(show, "99 0 1 0");
}

static void a_passing_fault_changes_nothing_and_leaves_no_receipt(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    rig.faults.failing_commits = RIG_COMMIT_TRIES;
    assert_refused(sell_with_key("k", show, 1), "unavailable");
    assert_counts(show, "100 0 0 0");
    assert_accepted(sell_with_key("k", show, 1));
}

static void a_batch_is_one_commit_and_a_failing_one_runs_singly(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Id doomed = store_new_id(rig.server);
    Mutation *holds[] = {
        rig_mutation(&order_hold, "{'show':'%s','seats':[1]}", show),
        rig_mutation(&order_hold, "{'show':'%s','seats':[2],'id':'%s'}", show,
                     id_text(doomed).text),
        rig_mutation(&order_hold, "{'show':'%s','seats':[2,3]}", show),
    };
    rig.faults = (RigFaults){.unwritable = doomed};
    engine_run(rig.server, holds, G_N_ELEMENTS(holds));
    assert_accepted(rig_answer(holds[0]));
    assert_refused(rig_answer(holds[1]), "unavailable");
    assert_accepted(rig_answer(holds[2]));
    assert_int_equal(rig.faults.commits, 2);
    assert_counts(show, "97 3 0 0");

    rig.faults = (RigFaults){0};
    engine_run(rig.server, holds, G_N_ELEMENTS(holds));
    assert_refused(rig_answer(holds[1]), "seats_gone");
    assert_int_equal(rig.faults.commits, 1);
}

static const void *sell_without_looking(Txn *txn, const void *args)
{
    const Wish *wish = args;
    Order order = {.row.id = txn_new_id(txn),
                   .show = wish->show,
                   .state = ORDER_SOLD,
                   .seats = wish->seats,
                   .quantity = 1,
                   .sold_at = txn_now(txn)};
    txn_put(txn, &order_table, txn_edit(txn, &order_table, &order));
    ticket_count_sold(txn, wish->show, 1);
    return txn_put(txn, &ticket_table, (void *)ticket_make_all(txn, &order).items[0]);
}

static void the_unique_index_stops_a_rule_that_would_sell_a_seat_twice(void **state G_GNUC_UNUSED)
{
    const MutationType careless = {.action = {.name = "careless",
                                              .args = &wish_shape,
                                              .result = &ticket_shape,
                                              .run = sell_without_looking}};
    const char *show = rig_show(0);
    assert_accepted(rig_call(&careless, "{'show':'%s','seats':[1]}", show));
    assert_refused(rig_call(&careless, "{'show':'%s','seats':[1]}", show), "unavailable");
    assert_counts(show, "99 0 1 0");
}

static void one_site_does_not_see_the_rows_of_another(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Mutation *hold = rig_mutation(&order_hold, "{'show':'%s','seats':[1]}", show);
    Mutation *founding = rig_mutation(
        &site_create, "{'id':'other','name':'Other','timezone':'UTC','currency':'EUR'}");
    hold->site = founding->site = "other";
    assert_says(rig_run(hold), "detail", "no site");
    assert_accepted(rig_run(founding));
    assert_says(rig_run(hold), "detail", "no show");
}

static void a_store_newer_than_the_program_is_refused(void **state G_GNUC_UNUSED)
{
    const char *path = rig_backup(rig.path);
    g_autoptr(GError) error = NULL;
    rig_db_execute(path, database_is_uri(path) ? "UPDATE usher_schema SET migrations = 9999"
                                               : "PRAGMA user_version = 9999");
    assert_null(rig_db_open(path, &error));
    assert_true(g_error_matches(error, USHER_ERROR, ERROR_STORE));
    assert_non_null(strstr(error->message, "newer Usher"));
}

static void a_map_built_in_slices_takes_in_what_happens_between_them(void **state G_GNUC_UNUSED)
{
    g_autoptr(Plan) plan = halls_plan(6, 25, 40);
    g_autofree char *packed = plan_pack(plan);
    Mutation *hall = rig_mutation(&hall_create, "{'name':'Arena','plan':''}");
    FIELD_AT(const char *, hall->args, shape_field(hall_create.action.args, "plan")) = packed;
    const char *show = rig_text(
        rig_call(&show_create,
                 "{'title':'Final','starts_at':'2030-01-01T12:00:00Z','price':1,'hall':'%s'}",
                 rig_text(rig_run(hall), "id")),
        "id");
    Answer refunded = rig_sell(show, "'seats':[0,5999]");
    assert_accepted(rig_sell(show, "'seats':[2499,2500,5000]"));
    Id id;
    assert_true(id_parse(show, &id));

    g_autoptr(Store) reader = rig_open_store(rig.path, rig.key, &rig.faults);
    store_begin(reader, DB_READ);
    assert_false(seatmap_prepare(store_txn(reader, RIG_SITE), id));
    rig_end(reader);
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(refunded, "id")));
    assert_accepted(rig_sell(show, "'seats':[1,5998]"));

    store_begin(reader, DB_READ);
    House house;
    assert_true(seatmap_open(store_txn(reader, RIG_SITE), id, &house));
    g_autoptr(GString) sold = g_string_new(NULL);
    for (int32_t seat = 0; seat < 6000; seat++)
        if (seatmap_state(house.map, seat, rig.now, ID_NONE) == SEAT_SOLD)
            g_string_append_printf(sold, "%d ", seat);
    rig_end(reader);
    assert_string_equal(sold->str, "1 2499 2500 5000 5998 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_repeat_gets_the_first_answer_even_after_a_restart),
        RIG_TEST(a_refusal_is_repeated_too),
        RIG_TEST(one_key_with_other_arguments_is_an_error),
        RIG_TEST(a_passing_fault_changes_nothing_and_leaves_no_receipt),
        RIG_TEST(a_batch_is_one_commit_and_a_failing_one_runs_singly),
        RIG_TEST(the_unique_index_stops_a_rule_that_would_sell_a_seat_twice),
        RIG_TEST(a_map_built_in_slices_takes_in_what_happens_between_them),
        RIG_TEST(one_site_does_not_see_the_rows_of_another),
        RIG_TEST(a_store_newer_than_the_program_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
