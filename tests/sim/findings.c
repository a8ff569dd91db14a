#include "tests/sim/findings.h"

#include "tests/sim/disk.h"
#include "tests/support/rig_waitlist.h"

static Disk disk;

static RigTill *till_on_disk(const char *show)
{
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    disk = (Disk){.exposed = true};
    disk_attach(&disk);
    return till;
}

static void a_sale_that_was_saved_despite_an_error_is_not_refused(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = till_on_disk(show);
    disk.fault = DISK_DENIES_COMMIT;
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    rig_sync(till);
    assert_counts(show, "99 0 1 0");
}

static void a_verdict_is_heard_even_if_saving_it_reports_an_error(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = till_on_disk(show);
    Answer sale = rig_till_sell(till, show, "'seats':[2]");
    disk.fault = DISK_DENIES_COMMIT;
    rig_sync(till);
    assert_accepted(rig_heard(till, sale));
    assert_counts(show, "98 0 1 1");
}

static void a_seat_stays_held_when_a_hold_that_covered_its_own_goes(void **state G_GNUC_UNUSED)
{
    static const char hold[] = "{'id':'00000000-0000-7000-8000-00000000000%d','show':'%s',%s}";
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1]", NULL);
    const char *first = rig_text(rig_call(&order_hold, hold, 2, show, rig_seat(0)), "id");
    rig_sync(till);
    assert_sound(rig_check_replica(till));

    /* The new hold runs out sooner, and with the lower id it is pulled before the release. */
    rig.now -= MINUTES(1);
    assert_accepted(rig_call(&order_hold, hold, 1, show,
                             pool_printf(rig.pool, "'seats':[0],'replaces':'%s'", first)));
    rig_sync(till);
    assert_sound(rig_check_replica(till));
}

static void moving_a_party_survives_any_read_that_fails(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    rig_join(NULL, "Bob", 2);
    RigTill *stand = rig_enrol(ROLE_HOST);
    disk_attach(&disk);
    int spared = 0;
    do {
        disk = (Disk){.fault = DISK_FAILS_STATEMENT, .spared = spared++, .exposed = true};
        rig_do(stand, &party_place, "{'party':'%s','position':4}", ann);
    } while (disk.fault == DISK_SOUND);
    disk.fault = DISK_SOUND;
    rig_sync(stand);
    assert_queue("Bob Ann");
}

static void a_walk_in_that_lost_its_table_is_offered_another(void **state G_GNUC_UNUSED)
{
    const char *table = rig_table("1", 2, "");
    rig_table("2", 2, "");
    RigTill *manager = rig_enrol(ROLE_MANAGER);
    rig_walk_in(manager, "Ann", 2, table);
    rig_walk_in(NULL, "Sam", 2, table);
    rig_sync(manager);
    rig_pass(MINUTES(1));
    assert_queue("Ann@2");
}

static void the_table_of_a_leftover_is_offered_to_whoever_still_waits(void **state G_GNUC_UNUSED)
{
    rig_taken_table("1", 2);
    rig_jump_to("2027-03-02T03:50:00+02:00");
    rig_join(NULL, "Ann", 2);
    rig_pass(MINUTES(11));
    assert_queue("Ann@1");
}

static void a_lapsed_hold_is_no_false_alarm_once_the_clock_is_set_back(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(2);
    assert_accepted(rig_hold(show, "'quantity':2"));
    rig.now += HOURS(1);
    assert_accepted(rig_sell(show, "'quantity':2"));
    rig.now -= HOURS(1);
    assert_sound(rig_check_rows(rig.server));
}

int findings_run(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sale_that_was_saved_despite_an_error_is_not_refused),
        RIG_TEST(a_verdict_is_heard_even_if_saving_it_reports_an_error),
        RIG_TEST(a_seat_stays_held_when_a_hold_that_covered_its_own_goes),
        RIG_TEST(moving_a_party_survives_any_read_that_fails),
        RIG_TEST(a_walk_in_that_lost_its_table_is_offered_another),
        RIG_TEST(the_table_of_a_leftover_is_offered_to_whoever_still_waits),
        RIG_TEST(a_lapsed_hold_is_no_false_alarm_once_the_clock_is_set_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
