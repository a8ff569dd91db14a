#include "door/scan.h"
#include "site/audit.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "tests/support/rig_test.h"
#include "tickets/cancel.h"
#include "tickets/handover.h"

/* One that starts now. */
static const char *tonight(void)
{
    const char *show = rig_show(0);
    rig.now += DAYS(1);
    return show;
}

static const char *qr_of(Answer sale)
{
    return rig_text(sale, "tickets.0.qr");
}

/* At a door, or through the API for NULL. */
static Answer scan_with(RigTill *door, const char *code, const char *more)
{
    return door ? rig_do(door, &ticket_scan, "{'code':'%s'%s}", code, more)
                : rig_call(&ticket_scan, "{'code':'%s'%s}", code, more);
}

static Answer scan(RigTill *door, const char *code)
{
    return scan_with(door, code, "");
}

static RigTill *offline_door(void)
{
    RigTill *door = rig_enrol(ROLE_DOOR);
    rig_cut(door);
    return door;
}

static int64_t turnout(const char *show)
{
    Id id;
    id_parse(show, &id);
    int64_t count = scan_turnout(rig_begin(ACTOR_OWNER), id);
    rig_end(rig.server);
    return count;
}

static void wait_for(Time time)
{
    rig.now += time;
    rig_fire_deadlines(100);
}

#define assert_inbox(count) assert_int_equal(rig_count(rig_inbox(), "items"), count)

static void one_rule_holds_at_a_door_online_and_offline_and_in_the_api(void **state G_GNUC_UNUSED)
{
    const char *show = tonight(), *tomorrow = rig_show(0);
    for (int way = 0; way < 3; way++) {
        Answer good = rig_sell(show, rig_seat(way)), early = rig_sell(tomorrow, rig_seat(way));
        Answer refunded = rig_sell(show, rig_seat(50));
        assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(refunded, "id")));
        RigTill *door = way == 0 ? NULL : way == 1 ? rig_enrol(ROLE_DOOR) : offline_door();
        Answer first = scan(door, qr_of(good));
        assert_field(first, "verdict", "valid");
        assert_field(first, "label", rig_text(good, "tickets.0.label"));
        assert_refused(scan(door, qr_of(good)), "already_in");
        assert_refused(scan(door, rig_text(good, "tickets.0.code")), "already_in");
        assert_refused(scan(door, qr_of(refunded)), "refunded");
        assert_refused(scan(door, qr_of(early)), "wrong_show");
        assert_refused(scan(door, "0000-0000-0000-0000"), "unknown_code");
        if (door)
            rig_sync(door);
        assert_true(json_is_string(rig_json(rig_order(good), "tickets.0.admitted_at")));
    }
    assert_int_equal(turnout(show), 3);
    assert_inbox(0);
}

static void a_choice_of_shows_replaces_the_clock(void **state G_GNUC_UNUSED)
{
    const char *show = tonight(), *tomorrow = rig_show(0);
    const char *choice = pool_printf(rig.pool, ",'shows':['%s']", tomorrow);
    assert_refused(scan_with(NULL, qr_of(rig_sell(show, "'quantity':1")), choice), "wrong_show");
    assert_accepted(scan_with(NULL, qr_of(rig_sell(tomorrow, "'quantity':1")), choice));
    assert_says(scan_with(NULL, "X", ",'shows':['Hamlet']"), "detail", "ids");
}

static void caps_lock_does_not_matter_but_every_letter_does(void **state G_GNUC_UNUSED)
{
    const char *qr = qr_of(rig_sell(tonight(), "'quantity':1"));
    RigTill *door = offline_door();
    for (size_t i = 0; i < QR_LENGTH; i++) {
        g_autofree char *forged = g_strdup(qr);
        forged[i] = forged[i] == 'V' ? 'U' : 'V';
        assert_refused(scan(door, forged), "not_a_ticket");
    }
    assert_refused(scan(door, qr + 1), "not_a_ticket");
    assert_field(scan(door, pool_adopt(rig.pool, g_ascii_strdown(qr, -1))), "verdict", "valid");
}

static const char *signed_at(Store *store, const char *site, const char *show)
{
    Ticket made_up = {.row.id = store_new_id(store), .issue = 1};
    id_parse(show, &made_up.show);
    store_begin(store, DB_READ);
    const char *qr = pool_text(rig.pool, qr_sign(store_txn(store, site), &made_up));
    rig_end(store);
    return qr;
}

static void only_the_server_and_sellers_sign_and_only_for_their_site(void **state G_GNUC_UNUSED)
{
    const char *show = tonight();
    Store *door = rig_enrol(ROLE_DOOR)->replica.store;
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_refused(scan(NULL, signed_at(door, RIG_SITE, show)), "not_a_ticket");
    assert_refused(scan(NULL, signed_at(rig.server, "rival", show)), "not_a_ticket");
    assert_field(scan(NULL, signed_at(rig.server, RIG_SITE, show)), "verdict", "unseen");
    assert_field(scan(NULL, signed_at(till->replica.store, RIG_SITE, show)), "verdict", "unseen");
}

static void a_revoked_tills_tickets_count_only_if_they_were_reported(void **state G_GNUC_UNUSED)
{
    const char *show = tonight();
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    Answer reported = rig_till_sell(till, show, "'seats':[1]");
    rig_sync(till);
    assert_accepted(rig_call(&terminal_revoke, "{'id':'%s'}", till->id));
    assert_field(scan(NULL, qr_of(reported)), "verdict", "valid");
    assert_refused(scan(NULL, signed_at(till->replica.store, RIG_SITE, show)), "not_a_ticket");
}

static void a_refunded_ticket_admitted_at_an_offline_door_is_reported(void **state G_GNUC_UNUSED)
{
    Answer sale = rig_sell(tonight(), "'seats':[7]");
    RigTill *door = offline_door();
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(sale, "id")));
    assert_field(scan(door, qr_of(sale)), "verdict", "valid");
    rig_sync(door);
    assert_inbox(1);
    assert_says(rig_inbox(), "items.0.message", "It was refunded");
    assert_says(rig_inbox(), "items.0.message", rig_text(sale, "tickets.0.code"));
    assert_int_equal(rig_status(door).inbox, 1);
    assert_refused(scan(door, qr_of(sale)), "refunded");
    assert_sound(rig_check_replica(door));
}

static void two_doors_that_admit_one_ticket_are_reported(void **state G_GNUC_UNUSED)
{
    const char *show = tonight(), *qr = qr_of(rig_sell(show, "'quantity':1"));
    RigTill *doors[] = {offline_door(), offline_door()};
    for (size_t i = 0; i < G_N_ELEMENTS(doors); i++) {
        assert_field(scan(doors[i], qr), "verdict", "valid");
        rig_sync(doors[i]);
        assert_inbox(i);
    }
    assert_says(rig_inbox(), "items.0.message", "It was let in by");
    assert_int_equal(turnout(show), 1);
}

/* Sold at a till and let in at a door, neither of which has told the server. */
static Answer admit_unseen(const char *show, RigTill **till, Answer *allotment)
{
    *till = rig_till_with(show, "'seats':[1]", allotment);
    RigTill *door = offline_door();
    Answer sale = rig_till_sell(*till, show, "'seats':[1]");
    assert_field(scan(door, qr_of(sale)), "verdict", "unseen");
    assert_refused(scan(door, qr_of(sale)), "already_in");
    rig_sync(door);
    assert_refused(scan(NULL, qr_of(sale)), "already_in");
    return sale;
}

static void an_unseen_ticket_is_marked_admitted_when_it_arrives(void **state G_GNUC_UNUSED)
{
    RigTill *till;
    const char *show = tonight();
    Answer sale = admit_unseen(show, &till, NULL);
    rig_sync(till);
    assert_true(json_is_string(rig_json(rig_order(sale), "tickets.0.admitted_at")));
    wait_for(DAYS(1));
    assert_inbox(0);
    assert_int_equal(turnout(show), 1);
}

static void an_unseen_ticket_that_never_arrives_is_reported_once(void **state G_GNUC_UNUSED)
{
    RigTill *till;
    admit_unseen(tonight(), &till, NULL);
    wait_for(HOURS(11));
    assert_inbox(0);
    wait_for(HOURS(1));
    wait_for(DAYS(1));
    assert_inbox(1);
    assert_says(rig_inbox(), "items.0.message", "still not reached the server");
}

static void an_unseen_ticket_that_arrives_as_a_clash_is_reported(void **state G_GNUC_UNUSED)
{
    RigTill *till;
    Answer allotment;
    const char *show = tonight();
    Answer sale = admit_unseen(show, &till, &allotment);
    assert_accepted(rig_call(&allotment_revoke, "{'id':'%s'}", rig_text(allotment, "id")));
    assert_accepted(rig_sell(show, "'seats':[1]"));
    rig_sync(till);
    wait_for(MINUTES(1));
    assert_says(rig_inbox(), "items.1.message", "its place was sold twice");
    assert_refused(scan(NULL, qr_of(sale)), "clash");
}

static void an_override_admits_without_troubling_the_inbox(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0), *qr = qr_of(rig_sell(show, "'quantity':1"));
    RigTill *door = offline_door();
    assert_field(scan_with(door, qr, ",'override':true"), "verdict", "wrong_show");
    assert_field(scan_with(door, qr, ",'override':true"), "verdict", "already_in");
    assert_accepted(scan_with(door, "TORN", ",'override':true"));
    rig_sync(door);
    assert_int_equal(turnout(show), 1);
    assert_inbox(0);
}

static void an_override_needs_a_supervisor_and_is_audited(void **state G_GNUC_UNUSED)
{
    const char *qr = qr_of(rig_sell(rig_show(0), "'quantity':1"));
    Answer boss = rig_call(&staff_create, "{'name':'Boss','supervisor':true,'pin':'4821'}");
    RigTill *door = offline_door();
    assert_refused(scan_with(door, qr, ",'override':true"), "supervisor_needed");
    assert_true(id_parse(rig_text(boss, "id"), &door->replica.actor.approver));
    rig.now += SECONDS(1);
    assert_accepted(scan_with(door, qr, ",'override':true"));
    rig_sync(door);
    assert_says(rig_query(&audit_query, "{}"), "items.0.what", "overruling wrong_show");
}

static void a_reprint_kills_the_old_codes_even_if_a_door_hears_late(void **state G_GNUC_UNUSED)
{
    const char *show = tonight();
    Answer old[] = {rig_sell(show, "'quantity':1"), rig_sell(show, "'quantity':1")}, fresh[2];
    RigTill *door = offline_door();
    for (size_t i = 0; i < G_N_ELEMENTS(old); i++)
        fresh[i] = rig_call(&order_reprint, "{'order':'%s'}", rig_text(old[i], "id"));
    assert_refused(scan(NULL, qr_of(old[0])), "replaced");
    assert_refused(scan(NULL, rig_text(old[0], "tickets.0.code")), "replaced");
    assert_field(scan(door, qr_of(fresh[0])), "verdict", "valid");
    assert_refused(scan(door, qr_of(old[0])), "already_in");
    assert_field(scan(door, rig_text(old[1], "tickets.0.code")), "verdict", "valid");
    rig_sync(door);
    assert_inbox(1);
    assert_says(rig_inbox(), "items.0.message", "reprinted");
}

static void every_code_that_a_ticket_has_had_reads_as_replaced(void **state G_GNUC_UNUSED)
{
    Answer first = rig_sell(tonight(), "'quantity':1");
    Answer second = rig_call(&order_reprint, "{'order':'%s'}", rig_text(first, "id"));
    Answer third = rig_call(&order_reprint, "{'order':'%s'}", rig_text(first, "id"));
    RigTill *door = offline_door();
    g_autofree char *typed = g_ascii_strdown(rig_text(first, "tickets.0.code"), -1);
    assert_refused(scan(door, typed), "replaced");
    assert_refused(scan(door, rig_text(second, "tickets.0.code")), "replaced");
    assert_field(scan(door, rig_text(third, "tickets.0.code")), "verdict", "valid");
}

static void a_cancelled_show_admits_nobody(void **state G_GNUC_UNUSED)
{
    const char *show = tonight(), *qr = qr_of(rig_sell(show, "'quantity':1"));
    assert_accepted(rig_call(&show_cancel, "{'show':'%s'}", show));
    assert_refused(scan(NULL, qr), "cancelled");
    assert_refused(scan(NULL, signed_at(rig.server, RIG_SITE, show)), "cancelled");
}

static void a_door_holds_no_orders_and_no_prices(void **state G_GNUC_UNUSED)
{
    Answer sale = rig_sell(tonight(), "'quantity':1");
    RigTill *door = rig_enrol(ROLE_DOOR);
    Txn *txn = replica_begin(&door->replica, DB_READ);
    const Ticket *ticket = ticket_find(txn, rig_text(sale, "tickets.0.code"));
    assert_true(ticket->charge.price == INT_NONE);
    assert_null(txn_get(txn, &order_table, ticket->order_id));
    rig_end(door->replica.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(one_rule_holds_at_a_door_online_and_offline_and_in_the_api),
        RIG_TEST(a_choice_of_shows_replaces_the_clock),
        RIG_TEST(caps_lock_does_not_matter_but_every_letter_does),
        RIG_TEST(only_the_server_and_sellers_sign_and_only_for_their_site),
        RIG_TEST(a_revoked_tills_tickets_count_only_if_they_were_reported),
        RIG_TEST(a_refunded_ticket_admitted_at_an_offline_door_is_reported),
        RIG_TEST(two_doors_that_admit_one_ticket_are_reported),
        RIG_TEST(an_unseen_ticket_is_marked_admitted_when_it_arrives),
        RIG_TEST(an_unseen_ticket_that_never_arrives_is_reported_once),
        RIG_TEST(an_unseen_ticket_that_arrives_as_a_clash_is_reported),
        RIG_TEST(an_override_admits_without_troubling_the_inbox),
        RIG_TEST(an_override_needs_a_supervisor_and_is_audited),
        RIG_TEST(a_reprint_kills_the_old_codes_even_if_a_door_hears_late),
        RIG_TEST(every_code_that_a_ticket_has_had_reads_as_replaced),
        RIG_TEST(a_cancelled_show_admits_nobody),
        RIG_TEST(a_door_holds_no_orders_and_no_prices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
