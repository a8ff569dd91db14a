#include "tests/sim/findings.h"

#include "tests/sim/disk.h"
#include "tests/support/rig_test.h"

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

int findings_run(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sale_that_was_saved_despite_an_error_is_not_refused),
        RIG_TEST(a_verdict_is_heard_even_if_saving_it_reports_an_error),
        RIG_TEST(a_seat_stays_held_when_a_hold_that_covered_its_own_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
