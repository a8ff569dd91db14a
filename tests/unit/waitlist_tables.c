/* Who gets which table. */
#include "tests/support/rig_waitlist.h"

static void
a_freed_table_pages_the_first_party_that_fits_and_is_kept_for_it(void **state G_GNUC_UNUSED)
{
    const char *small = rig_taken_table("1", 2);
    rig_taken_table("2", 6);
    rig_join(NULL, "Big", 6);
    const char *ann = rig_join(NULL, "Ann", 2), *bob = rig_join(NULL, "Bob", 2);
    assert_accepted(rig_turn(NULL, &dining_free, small));
    assert_accepted(rig_turn(NULL, &dining_free, small));
    assert_queue("Big Ann@1 Bob");
    assert_says(rig_step_at(NULL, &party_seat, bob, small), "detail", "kept for Ann");
    assert_field(rig_step(NULL, &party_seat, ann), "table", small);
    assert_floor("1=Ann 2=Sam");
}

static void a_host_may_take_a_kept_table_and_its_party_keeps_its_place(void **state G_GNUC_UNUSED)
{
    const char *table = rig_taken_table("1", 2);
    rig_join(NULL, "Ann", 2);
    const char *bob = rig_join(NULL, "Bob", 3);
    rig_join(NULL, "Cy", 2);
    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_accepted(rig_call(&party_seat, "{'party':'%s','table':'%s','take':true}", bob, table));
    assert_floor("1=Bob");
    assert_queue("Ann Cy");
}

static void a_party_whose_kept_table_is_blocked_gets_another_or_waits(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 2, "");
    const char *ann = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_step_at(NULL, &party_page, ann, one));
    assert_accepted(rig_turn(NULL, &dining_block, one));
    assert_floor("1=blocked 2=(Ann)");
    assert_accepted(rig_turn(NULL, &dining_block, two));
    assert_queue("Ann");
    assert_refused(rig_step_at(NULL, &party_seat, ann, one), "table_taken");
    assert_accepted(rig_turn(NULL, &dining_free, one));
    assert_queue("Ann@1");
    assert_accepted(rig_step(NULL, &party_seat, ann));
    assert_refused(rig_turn(NULL, &dining_block, one), "table_taken");
}

static void a_table_that_is_being_cleaned_pages_nobody_until_it_is_free(void **state G_GNUC_UNUSED)
{
    const char *table = rig_taken_table("1", 2);
    rig_join(NULL, "Ann", 2);
    assert_accepted(rig_turn(NULL, &dining_clean, table));
    rig_pass(MINUTES(10));
    assert_floor("1=cleaning");
    assert_queue("Ann");
    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_queue("Ann@1");
}

static void a_wish_waits_for_a_table_that_meets_it_if_there_is_one(void **state G_GNUC_UNUSED)
{
    const char *inside = rig_taken_table("1", 2);
    const char *outside = rig_table("2", 2, ",'section':'Outside','features':'heater, step-free'");
    rig_walk_in(NULL, "Sam", 2, outside);
    assert_accepted(rig_call(&party_join, "{'name':'Ann','size':2,'wish':'step-free'}"));
    assert_accepted(rig_call(&party_join, "{'name':'Bob','size':2,'wish':'outside'}"));
    assert_accepted(rig_call(&party_join, "{'name':'Cy','size':2,'wish':'a sea view'}"));
    assert_accepted(rig_turn(NULL, &dining_free, inside));
    assert_accepted(rig_turn(NULL, &dining_free, outside));
    assert_queue("Ann@2 Bob Cy@1");
}

static void tables_are_joined_for_a_large_party_and_turn_together(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 4, ",'joins':'wall'");
    const char *two = rig_table("2", 4, ",'joins':'wall'");
    rig_walk_in(NULL, "Sam", 4, one);
    rig_walk_in(NULL, "Sue", 4, two);
    const char *big = rig_join(NULL, "Big", 7);
    rig_join(NULL, "Ann", 2);
    assert_accepted(rig_turn(NULL, &dining_free, one));
    assert_queue("Big Ann");
    assert_accepted(rig_turn(NULL, &dining_free, two));
    assert_floor("1=(Big) 2=(Big)");
    assert_accepted(rig_step(NULL, &party_seat, big));
    assert_accepted(rig_turn(NULL, &dining_clean, two));
    assert_floor("1=cleaning 2=cleaning");
    assert_party(big, "step", "finish");
}

static void
a_table_that_is_too_small_is_refused_and_one_named_twice_counts_once(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 2, "");
    const char *ann = rig_join(NULL, "Ann", 4);
    static const char both[] = "{'party':'%s','tables':['%s','%s']}";
    assert_refused(rig_call(&party_seat, both, ann, one, one), "table_too_small");
    assert_refused(rig_call(&party_seat, both, ann, one, "two"), "invalid");
    assert_refused(rig_call(&party_seat, both, ann, one, ann), "not_found");
    assert_field(rig_call(&party_seat, both, ann, one, two), "table_names", "1+2");
}

static void a_party_that_moves_frees_its_table_and_keeps_its_time(void **state G_GNUC_UNUSED)
{
    const char *one = rig_table("1", 2, ""), *two = rig_table("2", 4, ",'min_size':3");
    const char *sam = rig_walk_in(NULL, "Sam", 2, one), *ann = rig_join(NULL, "Ann", 2);
    const char *seated_at = rig_text(rig_party(sam), "seated_at");
    rig_pass(MINUTES(10));
    assert_refused(rig_step_at(NULL, &party_move, ann, two), "wrong_state");
    assert_field(rig_step_at(NULL, &party_move, sam, two), "seated_at", seated_at);
    assert_floor("1=(Ann) 2=Sam");
}

static void a_paged_party_that_outgrows_its_table_gives_it_up(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 4, ""), *ann = rig_join(NULL, "Ann", 4);
    assert_accepted(rig_step(NULL, &party_page, ann));
    assert_accepted(rig_call(&party_edit, "{'party':'%s','size':5}", ann));
    assert_floor("1=free");
    assert_accepted(rig_step(NULL, &party_page, rig_join(NULL, "Bob", 4)));
    assert_accepted(rig_call(&dining_change, "{'id':'%s','capacity':3}", table));
    assert_queue("Ann Bob");
}

static void a_table_in_use_can_be_renamed_but_not_removed(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 2, ""), *sam = rig_walk_in(NULL, "Sam", 2, table);
    assert_accepted(rig_call(&dining_change, "{'id':'%s','name':'Window'}", table));
    assert_party(sam, "table_names", "Window");
    assert_refused(rig_call(&dining_remove, "{'id':'%s'}", table), "table_taken");
    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_accepted(rig_call(&dining_remove, "{'id':'%s'}", table));
    assert_floor("");
    assert_refused(rig_turn(NULL, &dining_free, table), "not_found");
}

static void no_two_tables_stand_in_one_place(void **state G_GNUC_UNUSED)
{
    rig_table("1", 2, ",'x':0,'y':0");
    assert_refused(rig_call(&dining_create, "{'name':'2','capacity':2,'x':0,'y':0}"), "exists");
    assert_field(rig_call(&dining_create, "{'name':'2','capacity':2}"), "x", "1");
    assert_field(rig_call(&dining_create, "{'name':'3','capacity':2,'section':'Bar'}"), "y", "1");
}

static void in_confirm_mode_a_table_waits_for_the_host_to_page(void **state G_GNUC_UNUSED)
{
    rig_set("'paging':'confirm'");
    const char *table = rig_taken_table("1", 2), *ann = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_turn(NULL, &dining_free, table));
    rig_pass(MINUTES(10));
    assert_queue("Ann");
    assert_accepted(rig_step(NULL, &party_page, ann));
    assert_queue("Ann@1");
}

static void a_party_that_is_paged_without_a_table_gets_the_next_one(void **state G_GNUC_UNUSED)
{
    const char *table = rig_taken_table("1", 2), *ann = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_step(NULL, &party_page, ann));
    assert_queue("Ann@");
    assert_refused(rig_step(NULL, &party_seat, ann), "table_taken");
    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_queue("Ann@1");
}

static void
a_party_that_joins_beside_a_free_table_is_paged_after_a_minute(void **state G_GNUC_UNUSED)
{
    rig_table("1", 2, "");
    rig_join(NULL, "Ann", 2);
    rig_pass(SECONDS(59));
    assert_queue("Ann");
    rig_pass(SECONDS(1));
    assert_queue("Ann@1");
}

static void
a_party_that_no_table_can_take_is_told_so_and_holds_nobody_up(void **state G_GNUC_UNUSED)
{
    const char *table = rig_taken_table("1", 4);
    Answer big = rig_call(&party_join, "{'name':'Big','size':9,'phone':'" RIG_PHONE "'}");
    assert_field(big, "problem", "no_table_fits");
    assert_field(big, "estimate_minutes", "null");
    assert_non_null(
        strstr(((const Message *)rig_outbox_queued().items[0])->body, "no table for 9"));
    rig_join(NULL, "Ann", 2);
    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_queue("Big Ann@1");
}

static void a_new_table_keeps_out_of_another_sections_row(void **state G_GNUC_UNUSED)
{
    assert_accepted(rig_call(&dining_repeat, "{'id':'%s','copies':3}", rig_table("1", 2, "")));
    rig_table("P1", 2, ",'section':'Patio'");
    Answer fifth = rig_call(&dining_create, "{'name':'5','capacity':2}");
    assert_field(fifth, "x", "0");
    assert_field(fifth, "y", "2");
}

static void a_new_table_stays_on_the_grid_when_its_last_row_is_taken(void **state G_GNUC_UNUSED)
{
    rig_table("P1", 2, ",'section':'Patio','x':0,'y':0");
    rig_table("P2", 2, ",'section':'Patio','x':0,'y':999");
    assert_field(rig_call(&dining_create, "{'name':'1','capacity':2}"), "y", "1");
}

static void copies_of_a_table_take_the_next_names_that_are_free(void **state G_GNUC_UNUSED)
{
    const char *first = rig_taken_table("P08", 4);
    rig_table("P10", 2, "");
    assert_field(rig_call(&dining_repeat, "{'id':'%s','copies':2}", first), "count", "2");
    assert_accepted(rig_call(&dining_repeat, "{'id':'%s','copies':2}", rig_table("Bar", 2, "")));
    assert_floor("Bar 2=free Bar 3=free Bar=free P08=Sam P09=free P10=free P11=free");
    rig.now++;
    const char *last = rig_table("Z1", 2, "");
    rig.now++;
    assert_accepted(rig_call(&dining_repeat, "{'id':'%s','copies':6}", last));
    for (int i = 1; i <= 7; i++)
        assert_field(rig_query(&dining_query, "{}"), pool_printf(rig.pool, "items.%d.name", 6 + i),
                     pool_printf(rig.pool, "Z%d", i));
    g_autofree char *longest = g_strnfill(40, 'x');
    assert_refused(rig_call(&dining_repeat, "{'id':'%s','copies':1}", rig_table(longest, 2, "")),
                   "invalid");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_freed_table_pages_the_first_party_that_fits_and_is_kept_for_it),
        RIG_TEST(a_host_may_take_a_kept_table_and_its_party_keeps_its_place),
        RIG_TEST(a_party_whose_kept_table_is_blocked_gets_another_or_waits),
        RIG_TEST(a_table_that_is_being_cleaned_pages_nobody_until_it_is_free),
        RIG_TEST(a_wish_waits_for_a_table_that_meets_it_if_there_is_one),
        RIG_TEST(tables_are_joined_for_a_large_party_and_turn_together),
        RIG_TEST(a_table_that_is_too_small_is_refused_and_one_named_twice_counts_once),
        RIG_TEST(a_party_that_moves_frees_its_table_and_keeps_its_time),
        RIG_TEST(a_paged_party_that_outgrows_its_table_gives_it_up),
        RIG_TEST(a_table_in_use_can_be_renamed_but_not_removed),
        RIG_TEST(no_two_tables_stand_in_one_place),
        RIG_TEST(in_confirm_mode_a_table_waits_for_the_host_to_page),
        RIG_TEST(a_party_that_is_paged_without_a_table_gets_the_next_one),
        RIG_TEST(a_party_that_joins_beside_a_free_table_is_paged_after_a_minute),
        RIG_TEXTING_TEST(a_party_that_no_table_can_take_is_told_so_and_holds_nobody_up),
        RIG_TEST(a_new_table_keeps_out_of_another_sections_row),
        RIG_TEST(a_new_table_stays_on_the_grid_when_its_last_row_is_taken),
        RIG_TEST(copies_of_a_table_take_the_next_names_that_are_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
