/* Staff, PINs, approvals, the audit and the check-in. */
#include "site/audit.h"
#include "site/sign_in.h"
#include "site/terminal.h"
#include "tests/support/rig_test.h"

#define SAM_PIN "73915406"
#define ANA_PIN "28460173"

typedef struct {
    Id sam, ana; /* a supervisor and a clerk */
} Team;

static Id id_in(Answer answer)
{
    Id id;
    assert_accepted(answer);
    assert_true(id_parse(rig_text(answer, "id"), &id));
    return id;
}

static Team hire(void)
{
    Id sam = id_in(rig_call(&staff_create, "{'name':'Sam','pin':'" SAM_PIN "','supervisor':true}"));
    return (Team){sam, id_in(rig_call(&staff_create, "{'name':'Ana','pin':'" ANA_PIN "'}"))};
}

static void man(RigTill *till, Id staff, Id approver)
{
    till->replica.actor.staff = staff;
    till->replica.actor.approver = approver;
}

static const char *try_pin(RigTill *till, Id staff, const char *pin)
{
    rig.now++;
    Answer answer =
        client_submit(till->client, &sign_in_try, &(PinTry){staff, pin, false}, rig.pool);
    return rig_or(sign_in_trouble(answer.verdict, rig.pool), "right");
}

#define assert_try(till, staff, pin, words)                                                        \
    assert_string_equal(rig_find(try_pin(till, staff, pin), words), words)

static void lock_out(RigTill *till, Id staff)
{
    for (int i = 0; i < 4; i++)
        assert_try(till, staff, "0000", "left");
    assert_try(till, staff, "0000", "locked out");
}

static Answer settled(RigTill *till, Answer answer)
{
    rig_sync(till);
    return rig_heard(till, answer);
}

static Answer audit(const char *search)
{
    return rig_query(&audit_query, "{'search':'%s'}", search);
}

static void a_site_with_staff_always_has_a_supervisor(void **state G_GNUC_UNUSED)
{
    assert_refused(rig_call(&staff_create, "{'name':'Ana','pin':'1234'}"), "last_supervisor");
    Team team = hire();
    IdText sam = id_text(team.sam), ana = id_text(team.ana);
    assert_refused(rig_call(&staff_change, "{'id':'%s','name':'Sam','supervisor':false}", sam.text),
                   "last_supervisor");
    assert_refused(rig_call(&staff_retire, "{'id':'%s','end_pins':true}", sam.text),
                   "last_supervisor");
    assert_accepted(rig_call(&staff_retire, "{'id':'%s'}", ana.text));
    assert_refused(rig_call(&staff_retire, "{'id':'%s'}", sam.text), "last_supervisor");
    assert_accepted(rig_call(&staff_retire, "{'id':'%s','end_pins':true}", sam.text));

    RigTill *till = rig_enrol(ROLE_MANAGER);
    assert_accepted(settled(till, rig_do(till, &site_change, "{'name':'Rex'}")));
}

static void bad_names_and_pins_are_refused(void **state G_GNUC_UNUSED)
{
    hire();
    assert_refused(rig_call(&staff_create, "{'name':'ANA','pin':'1234'}"), "exists");
    assert_refused(rig_call(&staff_create, "{'name':' - ','pin':'1234'}"), "invalid");
    const char *pins[] = {"", "123", "12a4", "1234567890123", "argon2id-1.AAAA"};
    for (size_t i = 0; i < G_N_ELEMENTS(pins); i++)
        assert_says(rig_call(&staff_create, "{'name':'Bo','pin':'%s'}", pins[i]), "detail",
                    "4 to 12 digits");
}

static void no_queue_push_or_answer_has_a_pin(void **state G_GNUC_UNUSED)
{
    Team team = hire();
    RigTill *till = rig_enrol(ROLE_MANAGER);
    assert_try(till, team.sam, SAM_PIN, "right");
    man(till, team.sam, ID_NONE);
    Answer set =
        rig_do(till, &staff_set_pin, "{'id':'%s','pin':'90817263'}", id_text(team.ana).text);
    assert_true(rig_send(till, LANE_PUSH));
    assert_non_null(strstr(till->lanes[LANE_PUSH].request, "staff.set-pin"));
    assert_null(strstr(till->lanes[LANE_PUSH].request, SAM_PIN));
    assert_null(strstr(till->lanes[LANE_PUSH].request, "90817263"));
    assert_null(strstr(settled(till, set).verdict.body, "pin"));
    assert_null(strstr(rig_query(&staff_query, "{}").verdict.body, "pin"));
    assert_try(till, team.ana, ANA_PIN, "Wrong PIN");
    assert_try(till, team.ana, "90817263", "right");
    assert_true(id_equal(rig_mutation(&staff_create, "{'name':'Bo','pin':'1111'}")->digest,
                         rig_mutation(&staff_create, "{'name':'Bo','pin':'2222'}")->digest));
}

static void a_lock_out_holds_offline_after_a_restart_and_elsewhere(void **state G_GNUC_UNUSED)
{
    Team team = hire();
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE), *other = rig_enrol(ROLE_HOST);
    rig_cut(till);
    assert_try(till, team.ana, "0000", "4 tries left");
    assert_try(till, team.ana, ANA_PIN, "right");
    lock_out(till, team.ana);
    rig_restart(till, till->path);
    assert_try(till, team.ana, ANA_PIN, "locked out");
    assert_try(till, team.sam, SAM_PIN, "right");
    rig_sync(till);
    assert_try(other, team.ana, ANA_PIN, "right");
    rig_sync(other);
    assert_try(other, team.ana, ANA_PIN, "locked out");
    assert_field(audit("locked"), "items.0.who", "Ana");
    assert_int_equal(rig_count(audit("refused signing"), "items"), 6);
    assert_sound(rig_check_replica(till));
}

static void a_lock_out_ends_by_itself_and_the_next_is_longer(void **state G_GNUC_UNUSED)
{
    Team team = hire();
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    lock_out(till, team.sam);
    rig.now += MINUTES(15);
    assert_try(till, team.sam, "0000", "Wrong PIN. Sam is locked out");
    rig.now += MINUTES(29);
    assert_try(till, team.sam, SAM_PIN, "locked out");
    rig.now += MINUTES(1);
    assert_try(till, team.sam, SAM_PIN, "right");
}

static void a_supervisor_ends_a_lock_out_offline(void **state G_GNUC_UNUSED)
{
    Team team = hire();
    IdText ana = id_text(team.ana);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    rig_cut(till);
    lock_out(till, team.ana);
    assert_refused(rig_do(till, &sign_in_unlock, "{'id':'%s'}", ana.text), "supervisor_needed");
    assert_refused(
        rig_call_as((Actor){.role = ROLE_DOOR}, &sign_in_unlock, "{'id':'%s'}", ana.text),
        "forbidden");
    man(till, ID_NONE, team.sam);
    Answer unlocked = rig_do(till, &sign_in_unlock, "{'id':'%s'}", ana.text);
    man(till, ID_NONE, ID_NONE);
    rig_exchange(till, LANE_PULL);
    assert_try(till, team.ana, ANA_PIN, "right");
    assert_accepted(settled(till, unlocked));
}

static void work_needs_a_sign_in_and_a_refund_a_supervisor(void **state G_GNUC_UNUSED)
{
    Team team = hire();
    const char *show = rig_show(0);
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    assert_true(rig_own_seat(till, show, 0) >= 0);
    assert_refused(rig_till_sell(till, show, "'quantity':1"), "sign_in_needed");
    man(till, team.ana, ID_NONE);
    const char *order = rig_text(settled(till, rig_till_sell(till, show, "'quantity':1")), "id");
    rig.now++;
    assert_refused(settled(till, rig_do(till, &order_refund, "{'order':'%s'}", order)),
                   "supervisor_needed");
    rig.now++;
    man(till, team.ana, team.sam);
    assert_accepted(settled(till, rig_do(till, &order_refund, "{'order':'%s'}", order)));

    Answer entries = audit("ana till");
    assert_field(entries, "items.0.approver", "Sam");
    assert_field(entries, "items.0.terminal", "Till 1");
    assert_says(entries, "items.0.what", "refund");
    assert_field(entries, "items.0.accepted", "true");
    assert_says(entries, "items.2.what", "sale");
}

static void set_up_needs_a_supervisor_by_the_servers_own_rows(void **state G_GNUC_UNUSED)
{
    Team team = hire();
    RigTill *till = rig_enrol(ROLE_MANAGER);
    man(till, team.ana, ID_NONE);
    assert_refused(rig_do(till, &site_change, "{'name':'Rex'}"), "supervisor_needed");
    man(till, team.sam, ID_NONE);
    rig_call(&staff_change, "{'id':'%s','name':'Ana','supervisor':true}", id_text(team.ana).text);
    rig_call(&staff_change, "{'id':'%s','name':'Sam','supervisor':false}", id_text(team.sam).text);
    assert_refused(settled(till, rig_do(till, &site_change, "{'name':'Rex'}")),
                   "supervisor_needed");
    man(till, team.ana, id_of_text(ID_NONE, "a stranger"));
    assert_refused(settled(till, rig_do(till, &site_change, "{'name':'Rex'}")), "sign_in_needed");
}

static void an_offline_sale_by_someone_since_retired_is_recorded(void **state G_GNUC_UNUSED)
{
    Team team = hire();
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    rig_cut(till);
    man(till, team.ana, ID_NONE);
    Answer sale = rig_till_sell(till, show, "'seats':[1]");
    assert_accepted(rig_call(&staff_retire, "{'id':'%s'}", id_text(team.ana).text));
    man(till, team.sam, ID_NONE);
    assert_accepted(settled(till, sale));
    assert_counts(show, "98 0 1 1");
    assert_field(audit("sale"), "items.0.who", "Ana");
    man(till, team.ana, ID_NONE);
    assert_refused(rig_till_sell(till, show, "'seats':[2]"), "sign_in_needed");
}

static void the_apis_set_up_and_refunds_are_audited_and_its_sales_not(void **state G_GNUC_UNUSED)
{
    rig.now++;
    const char *show = rig_show(0);
    size_t before = rig_count(audit(""), "items");
    Answer sold = rig_pay(rig_hold(show, "'quantity':2"));
    assert_int_equal(rig_count(audit(""), "items"), before);
    rig.now++;
    assert_accepted(rig_call(&order_refund, "{'order':'%s'}", rig_text(sold, "id")));

    Answer page = rig_query(&audit_query, "{'limit':1}");
    assert_field(page, "items.0.action", "order.refund");
    assert_field(page, "items.0.who", "API: owner");
    assert_field(rig_query(&audit_query, "{'cursor':'%s'}", rig_text(page, "next")),
                 "items.0.action", "show.create");
    const char *at = rig_text(page, "items.0.at");
    assert_int_equal(rig_count(rig_query(&audit_query, "{'since':'%s'}", at), "items"), 1);
    assert_int_equal(rig_count(rig_query(&audit_query, "{'until':'%s'}", at), "items"), before);
    assert_refused(rig_query_as((Actor){.role = ROLE_BOX_OFFICE}, &audit_query, "{}"), "forbidden");
}

static Time seen_at(void)
{
    Time seen;
    assert_true(clock_parse(rig_text(rig_query(&terminals_query, "{}"), "items.0.seen_at"), &seen));
    return seen;
}

static void a_terminal_is_seen_only_once_its_work_has_arrived(void **state G_GNUC_UNUSED)
{
    const char *show = rig_show(0);
    RigTill *till = rig_till_with(show, "'seats':[1,2]", NULL);
    Time enrolled = rig.now;
    rig.now += TERMINAL_CHECK_IN_INTERVAL - 1;
    rig_sync(till);
    assert_int_equal(seen_at(), enrolled);

    rig_cut(till);
    assert_accepted(rig_till_sell(till, show, "'seats':[1]"));
    rig.now += MINUTES(10);
    rig_exchange(till, LANE_PULL);
    rig_exchange(till, LANE_PUSH);
    assert_int_equal(seen_at(), enrolled);
    assert_false(rig_send(till, LANE_PUSH));
    rig_exchange(till, LANE_PULL);
    assert_int_equal(rig_status(till).queued, 0);
    Time asked = rig.now;
    rig.now += SECONDS(2);
    rig_exchange(till, LANE_PUSH);
    assert_int_equal(seen_at(), asked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_site_with_staff_always_has_a_supervisor),
        RIG_TEST(bad_names_and_pins_are_refused),
        RIG_TEST(no_queue_push_or_answer_has_a_pin),
        RIG_TEST(a_lock_out_holds_offline_after_a_restart_and_elsewhere),
        RIG_TEST(a_lock_out_ends_by_itself_and_the_next_is_longer),
        RIG_TEST(a_supervisor_ends_a_lock_out_offline),
        RIG_TEST(work_needs_a_sign_in_and_a_refund_a_supervisor),
        RIG_TEST(set_up_needs_a_supervisor_by_the_servers_own_rows),
        RIG_TEST(an_offline_sale_by_someone_since_retired_is_recorded),
        RIG_TEST(the_apis_set_up_and_refunds_are_audited_and_its_sales_not),
        RIG_TEST(a_terminal_is_seen_only_once_its_work_has_arrived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
