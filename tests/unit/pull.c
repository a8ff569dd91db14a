#include "tests/support/rig_test.h"

/* The tables in a first copy, with the number of rows in each. */
static const char *first_copy(RigTill *till)
{
    Answer page = {.verdict = rig_reply_to(till, LANE_PULL, "{}")};
    GString *tables = g_string_new(NULL);
    for (size_t i = 0; i < rig_count(page, "tables"); i++)
        g_string_append_printf(tables, "%s%s:%zu", i ? " " : "",
                               rig_text(page, pool_printf(rig.pool, "tables.%zu.name", i)),
                               rig_count(page, pool_printf(rig.pool, "tables.%zu.rows", i)));
    return pool_adopt(rig.pool, g_string_free(tables, FALSE));
}

static void leave_a_sale_in_doubt(RigTill *till, const char *show)
{
    rig_till_sell(till, show, "'quantity':1");
    rig_cut(till);
    rig_sync(till);
}

static void each_role_pulls_only_what_it_needs(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    assert_accepted(rig_sell(show, "'quantity':2"));
    leave_a_sale_in_doubt(till, show);
    assert_string_equal(first_copy(till),
                        "sites:1 terminals:1 inbox:1 productions:1 halls:1 plans:1 shows:1 "
                        "orders:1 tickets:2 allotments:1 payments:1 receipts:1");
    assert_string_equal(
        first_copy(rig_enrol(ROLE_MANAGER)),
        "sites:1 terminals:2 tokens:0 inbox:1 audit:9 productions:1 halls:1 plans:1 shows:1 "
        "orders:1 tickets:2 allotments:1 payments:1");
    const Role others[] = {ROLE_HOST, ROLE_AUCTION};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_string_equal(first_copy(rig_enrol(others[i])),
                            pool_printf(rig.pool, "sites:1 terminals:%zu inbox:0", i + 3));
    assert_string_equal(first_copy(rig_enrol(ROLE_KIOSK)),
                        "sites:1 terminals:5 inbox:0 productions:1 halls:1 plans:1 shows:1 "
                        "orders:1 tickets:2 allotments:1");
    assert_string_equal(
        first_copy(rig_enrol(ROLE_DOOR)),
        "sites:1 terminals:6 inbox:0 productions:1 halls:1 plans:1 shows:1 tickets:2");
}

static void small_pages_with_changes_between_them_add_up_to_one_snapshot(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[99]", NULL);
    Answer sales[6];
    for (int i = 0; i < 6; i++)
        sales[i] = rig_sell(show, rig_seat(i));
    rig.page_rows = 3;
    int pages = 0;
    do {
        assert_field(rig_ask(till, &show_query, "{'id':'%s'}", show), "sold", "0");
        if (pages < 6) {
            assert_accepted(
                rig_call(&order_refund, "{'order':'%s'}", rig_text(sales[pages], "id")));
            assert_accepted(rig_sell(show, rig_seat(pages)));
        }
        if (pages++ == 3)
            rig_cut(till);
        rig_exchange(till, LANE_PULL);
    } while (!client_is_level(till->client) && pages < 100);
    assert_in_range(pages, 7, 99);
    assert_sound(rig_check_replica(till));
}

static void a_row_that_leaves_the_view_is_dropped(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    leave_a_sale_in_doubt(till, show);
    RigTill *manager = rig_enrol(ROLE_MANAGER);
    assert_int_equal(rig_status(manager).inbox, 1);
    rig_cut(till);
    assert_accepted(
        rig_do(till, &inbox_settle, "{'id':'%s'}", rig_text(rig_inbox(), "items.0.id")));
    assert_int_equal(rig_status(till).inbox, 0);
    rig_sync(till);
    rig_sync(manager);
    assert_int_equal(rig_status(manager).inbox, 0);
    assert_sound(rig_check_replica(till));
    assert_sound(rig_check_replica(manager));
}

static void a_replica_frees_a_hold_at_its_expiry_without_a_pull(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    assert_accepted(rig_hold(show, "'seats':[0]"));
    RigTill *manager = rig_enrol(ROLE_MANAGER);
    rig.now += MINUTES(8) - 1;
    assert_field(rig_ask(manager, &show_query, "{'id':'%s'}", show), "held", "1");
    rig.now++;
    assert_field(rig_ask(manager, &show_query, "{'id':'%s'}", show), "held", "0");
}

static void an_unreadable_page_takes_the_link_down_and_changes_nothing(void **state G_GNUC_UNUSED)
{
    RigTill *till = rig_till_with(rig_show(0), "'seats':[1]", NULL);
    assert_true(rig_send(till, LANE_PULL));
    till->lanes[LANE_PULL].reply = (Verdict){200, "<html>Sign in to the guest network</html>"};
    rig_receive(till, LANE_PULL);
    assert_non_null(strstr(client_trouble(till->client)->detail, "cannot be read"));
    assert_sound(rig_check_replica(till));
}

static void
a_page_overtaken_by_another_process_on_the_folder_is_thrown_away(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL), *other = rig_clone(till, till->path);
    Answer order = rig_hold(show, "'seats':[5]");
    assert_true(rig_send(till, LANE_PULL));
    rig_serve(till, LANE_PULL);
    assert_accepted(rig_pay(order));
    rig_sync(other);
    rig_receive(till, LANE_PULL);
    assert_sound(rig_check_replica(till));
}

static void a_ticket_without_its_amounts_is_not_stored(void **state G_GNUC_UNUSED)
{
    static const char *const amounts[] = {"price", "tax", "fee"};
    const char *show = rig_show(0);
    for (int i = 0; i < (int)G_N_ELEMENTS(amounts); i++) {
        RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
        assert_accepted(rig_sell(show, "'quantity':1"));
        assert_true(rig_send(till, LANE_PULL));
        rig_serve(till, LANE_PULL);
        Verdict *reply = &till->lanes[LANE_PULL].reply;
        g_autoptr(GRegex) amount = g_regex_new(
            pool_printf(rig.pool, "(\"tickets\".*?\"%s\":)[0-9]+", amounts[i]), 0, 0, NULL);
        reply->body =
            pool_adopt(rig.pool, g_regex_replace(amount, reply->body, -1, 0, "\\1null", 0, NULL));
        rig_receive(till, LANE_PULL);
        assert_non_null(client_trouble(till->client));
        assert_non_null(strstr(client_trouble(till->client)->detail, "no price"));
        rig_sync(till);
        assert_sound(rig_check_replica(till));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_role_pulls_only_what_it_needs),
        RIG_TEST(small_pages_with_changes_between_them_add_up_to_one_snapshot),
        RIG_TEST(a_row_that_leaves_the_view_is_dropped),
        RIG_TEST(a_replica_frees_a_hold_at_its_expiry_without_a_pull),
        RIG_TEST(an_unreadable_page_takes_the_link_down_and_changes_nothing),
        RIG_TEST(a_page_overtaken_by_another_process_on_the_folder_is_thrown_away),
        RIG_TEST(a_ticket_without_its_amounts_is_not_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
