/* Phone numbers go after the site's limit, wherever they were kept. */
#include "sync/receipt.h"
#include "sync/registry.h"
#include "tests/support/rig_waitlist.h"

/* The store knows a statement by its index's address, so each table needs one that lasts. */
static List all_rows(Txn *txn, const Table *table)
{
    return txn_list(txn,
                    (Scan){.index = pool_copy(rig.pool, &(Index){.table = table}, sizeof(Index))});
}

static const char *server_table_with_number(void)
{
    const char *found = "none";
    Txn *txn = rig_begin(ACTOR_OWNER);
    for (const Table *const *table = registry_pulled_tables(); *table; table++) {
        List rows = all_rows(txn, *table);
        for (size_t i = 0; i < rows.count; i++)
            if (strstr(json_text((*table)->shape, rows.items[i], ROLE_OWNER, rig.pool), RIG_PHONE))
                found = (*table)->name;
    }
    rig_end(rig.server);
    return found;
}

/* In the bytes of all that its replica holds. */
static bool has_number(const RigTill *stand)
{
    g_autofree char *bytes = NULL;
    gsize size;
    assert_true(g_file_get_contents(rig_backup(stand->path), &bytes, &size, NULL));
    return memmem(bytes, size, RIG_PHONE, strlen(RIG_PHONE));
}

static void the_server_and_its_stands_erase_a_number_at_the_limit(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    const char *ann = rig_join(stand, "Ann", 2);
    rig_sync(stand);
    assert_sends("Ann:joined");
    assert_accepted(rig_reply(ann, "Call " RIG_PHONE));
    rig_pass(DAYS(30) - 1);
    assert_party(ann, "phone", RIG_PHONE);
    rig_pass(1);
    assert_string_equal(server_table_with_number(), "none");
    assert_party(ann, "name", "Ann");
    assert_true(has_number(stand));
    rig_sync(stand);
    assert_false(has_number(stand));
    assert_sound(rig_check_replica(stand));
}

static void
a_shorter_limit_holds_for_old_numbers_and_for_work_that_a_stand_keeps(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    rig_join(stand, "Ann", 2);
    rig_sync(stand);
    rig_pass(DAYS(2));
    assert_accepted(rig_call(&site_change, "{'phone_days':1}"));
    rig_pass(DAYS(1));
    rig_sync(stand);
    assert_string_equal(server_table_with_number(), "none");
    assert_false(has_number(stand));
}

static void a_stand_that_stays_offline_erases_numbers_and_loses_no_work(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    RigTill *stand = rig_enrol(ROLE_HOST);
    assert_accepted(rig_do(stand, &party_edit, "{'party':'%s','size':3}", ann));
    const char *bob = rig_join(stand, "Bob", 2);
    assert_true(rig_send(stand, LANE_PUSH));
    rig_serve(stand, LANE_PUSH);
    rig_cut(stand);
    const char *cy = rig_join(stand, "Cy", 2);
    rig_stay_cut(stand, DAYS(29));
    assert_true(has_number(stand));
    rig_stay_cut(stand, DAYS(1));
    rig_pass(0);
    assert_false(has_number(stand));
    rig_sync(stand);
    assert_party(ann, "size", "3");
    assert_party(bob, "name", "Bob");
    assert_party(cy, "name", "Cy");
    assert_int_equal(rig_status(stand).inbox, 0);
    assert_string_equal(server_table_with_number(), "none");
}

static void a_recent_edit_that_is_pending_does_not_keep_an_old_number(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    rig_pass(DAYS(29));
    RigTill *stand = rig_enrol(ROLE_HOST);
    assert_accepted(
        rig_do(stand, &party_edit, "{'party':'%s','phone':'','notes':'Left a hat'}", ann));
    rig_stay_cut(stand, DAYS(1));
    assert_false(has_number(stand));
    assert_field(rig_ask(stand, &party_query, "{'party':'%s'}", ann), "notes", "Left a hat");
}

static void
a_clock_that_leaps_while_the_server_is_in_reach_erases_nothing(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    const char *ann = rig_join(stand, "Ann", 2);
    rig.now += DAYS(365);
    assert_true(rig_send(stand, LANE_PUSH));
    rig.now -= DAYS(365);
    rig_sync(stand);
    assert_party(ann, "phone", RIG_PHONE);
}

static void a_clock_that_leaps_offline_erases_nothing(void **state G_GNUC_UNUSED)
{
    RigTill *stand = rig_enrol(ROLE_HOST);
    const char *ann = rig_join(stand, "Ann", 2);
    rig.now += DAYS(365);
    rig_stay_cut(stand, DAYS(1));
    rig.now -= DAYS(366);
    rig_sync(stand);
    assert_party(ann, "phone", RIG_PHONE);
}

static void a_receipt_never_holds_a_number(void **state G_GNUC_UNUSED)
{
    const char *ann = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_call(&party_edit, "{'party':'%s','phone':'" RIG_PHONE "9'}", ann));
    assert_accepted(rig_reply(ann, "Call " RIG_PHONE));
    assert_accepted(rig_step(NULL, &party_page, ann));
    assert_accepted(rig_step(NULL, &party_seat, ann));
    List receipts = all_rows(rig_begin(ACTOR_OWNER), &receipt_table);
    assert_true(receipts.count >= 5);
    for (size_t i = 0; i < receipts.count; i++)
        assert_null(strstr(((const Receipt *)receipts.items[i])->body, RIG_PHONE));
    rig_end(rig.server);
    /* Or else the digest would give a number away to whoever tried them all. */
    static const char join[] = "{'name':'Ann','size':2,'phone':'%d'}";
    assert_true(id_equal(rig_mutation(&party_join, join, 1)->digest,
                         rig_mutation(&party_join, join, 2)->digest));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEXTING_TEST(the_server_and_its_stands_erase_a_number_at_the_limit),
        RIG_TEST(a_shorter_limit_holds_for_old_numbers_and_for_work_that_a_stand_keeps),
        RIG_TEST(a_stand_that_stays_offline_erases_numbers_and_loses_no_work),
        RIG_TEST(a_recent_edit_that_is_pending_does_not_keep_an_old_number),
        RIG_TEST(a_clock_that_leaps_while_the_server_is_in_reach_erases_nothing),
        RIG_TEST(a_clock_that_leaps_offline_erases_nothing),
        RIG_TEST(a_receipt_never_holds_a_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
