#include "tickets/find.h"
#include "tests/support/rig_test.h"
#include "tickets/buyer.h"

static const char *names(Answer found)
{
    GString *text = g_string_new(verdict_is_accepted(found.verdict) ? "" : found.verdict.body);
    for (size_t i = 0; i < rig_count(found, "items"); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               rig_text(found, pool_printf(rig.pool, "items.%zu.name", i)));
    return pool_adopt(rig.pool, g_string_free(text, FALSE));
}

static const char *find(const char *typed)
{
    return names(rig_query(&orders_query, "{'q':'%s'}", typed));
}

static Answer sell_to(const char *show, const char *name, const char *contact)
{
    return rig_sell(
        show, pool_printf(rig.pool, "'quantity':1,'name':'%s','contact':'%s'", name, contact));
}

static void any_words_start_finds_a_name_in_any_case_or_accents(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"Zoë Müller-Løvø", "zoe"},
        {"Zoë Müller-Løvø", "MULL"},
        {"Zoë Müller-Løvø", "lovo z"},
        {"O’Brien", "obri"},
        {"O’Brien", "brien"},
        {"Иван Петров", "петр"},
        {"山田太郎", "太郎"},
        {"Christopherson", "christoph"},
        {"", "ller"},
        {"", "christian"},
        {"", "zoe brien"},
        {"", "-"},
    };
    const char *show = rig_show(10);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        if (cases[i][0][0] && (!i || !g_str_equal(cases[i][0], cases[i - 1][0])))
            assert_accepted(sell_to(show, cases[i][0], ""));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(find(cases[i][1]), cases[i][0]);
}

static void a_contact_is_found_however_it_is_typed(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(10);
    sell_to(show, "Ada", "+44 (0)7700 900123");
    sell_to(show, "Bo", "040-555 0199");
    sell_to(show, "Cy", "Cy.Lee@Example.com");
    static const char *const cases[][2] = {
        {"Ada", "07700900123"},
        {"Ada", "0044 7700 900-123"},
        {"Ada", "0123"},
        {"Bo", "+358 40 555 0199"},
        {"Bo", "040 55"},
        {"Cy", "cy.lee@example.COM"},
        {"Cy", "cy.l"},
        {"", "07700 800123"},
        {"", "cy.lee@example.org"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(find(cases[i][1]), cases[i][0]);
}

static void an_offline_till_finds_by_code_id_seat_and_new_name(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    Answer sale = rig_sell(show, "'seats':[0],'name':'Ada'");
    assert_accepted(rig_hold(show, "'seats':[1],'name':'Bo','until':'2027-03-02T10:00:00Z'"));
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    rig_cut(till);
    assert_accepted(rig_do(till, &order_edit, "{'order':'%s','name':'Eve'}", rig_text(sale, "id")));
    const char *cases[][2] = {{"Eve", rig_text(sale, "tickets.0.code")},
                              {"Eve", rig_text(sale, "id")},
                              {"Eve", rig_text(sale, "tickets.0.label")},
                              {"Eve", "eve"},
                              {"Bo", "row 1 seat 2"},
                              {"Bo", "bo"},
                              {"Bo, Eve", ""},
                              {"", "row 1 seat 3"},
                              {"", "ada"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_string_equal(
            names(rig_ask(till, &orders_query, "{'show':'%s','q':'%s'}", show, cases[i][1])),
            cases[i][0]);
    rig_sync(till);
    assert_string_equal(find("eve"), "Eve");
    assert_sound(rig_check_replica(till));
}

static void the_next_show_comes_first_and_a_cut_list_says_so(void **state G_GNUC_UNUSED)
{
    sell_to(rig_show(5), "Lee Past", "");
    rig.now += DAYS(3);
    sell_to(rig_show(5), "Lee Next", "");
    assert_string_equal(find("lee"), "Lee Next, Lee Past");
    assert_field(rig_query(&orders_query, "{'q':'lee'}"), "more", "false");
    assert_field(rig_query(&orders_query, "{'q':'lee','limit':1}"), "more", "true");
}

static void a_contact_is_in_no_receipt_and_is_erased_after_the_show(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&site_change, "{'phone_days':2}"));
    Answer sale = sell_to(rig_show(5), "Ada", "040 555 0199");
    assert_null(strstr(sale.verdict.body, "555 0199"));
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    rig_stay_cut(till, DAYS(3) - HOURS(2));
    rig_fire_deadlines(10);
    assert_field(rig_order(sale), "contact", "040 555 0199");
    assert_string_equal(names(rig_ask(till, &orders_query, "{'q':'0199'}")), "Ada");
    rig_stay_cut(till, HOURS(2));
    rig_fire_deadlines(10);
    assert_field(rig_order(sale), "contact", "null");
    assert_string_equal(find("0199"), "");
    assert_field(rig_ask(till, &orders_query, "{'q':'ada'}"), "items.0.contact", "null");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(any_words_start_finds_a_name_in_any_case_or_accents),
        RIG_TEST(a_contact_is_found_however_it_is_typed),
        RIG_TEST(an_offline_till_finds_by_code_id_seat_and_new_name),
        RIG_TEST(the_next_show_comes_first_and_a_cut_list_says_so),
        RIG_TEST(a_contact_is_in_no_receipt_and_is_erased_after_the_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
