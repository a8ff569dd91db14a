/* What a bidder's token may do, and what never reaches the public. */
#include "auction/statement.h"
#include "sync/receipt.h"
#include "sync/registry.h"
#include "tests/support/rig_auction.h"

#define RESERVE "8765432"
#define MAXIMUM "7654321"

static void a_bidder_acts_only_as_themselves(void **state G_GNUC_UNUSED)
{
    static const char bid[] = "{'lot':'%s','bidder':'%s','amount':1000}";
    const Action *const queries[] = {&bidder_query, &statement_query, &statement_csv_query};
    const char *lot = rig_lot(1000, "");
    assert_refused(rig_call_as(ann.actor, &lot_bid, bid, lot, bob.id), "forbidden");
    assert_accepted(rig_call_as(ann.actor, &lot_bid, bid, lot, ann.id));
    assert_refused(rig_call(&lot_bid, "{'lot':'%s','amount':2000}", lot), "invalid");
    assert_standing(lot, "Ann 1000");
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++) {
        assert_accepted(rig_query_as(ann.actor, queries[i], "{'id':'%s'}", ann.id));
        assert_refused(rig_query_as(ann.actor, queries[i], "{'id':'%s'}", bob.id), "forbidden");
    }
}

static void add_if_allowed(GString *names, const Action *action)
{
    if (txn_may(rig_begin(ann.actor), action))
        g_string_append_printf(names, " %s", action->name);
    rig_end(rig.server);
}

static void a_bidder_may_use_nothing_else_in_the_registry(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const MutationType *const *type = registry_mutations(); *type; type++)
        add_if_allowed(names, &(*type)->action);
    for (const Action *const *query = registry_queries(); *query; query++)
        add_if_allowed(names, *query);
    assert_string_equal(names->str,
                        " push.cancel lot.bid lot.create lot.change lot.withdraw bidder.subscribe"
                        " site push.key lot lots bids bidder statement statement.csv bidder.page");
}

static void a_token_dies_when_it_is_reissued_or_its_bidder_retired(void **state G_GNUC_UNUSED)
{
    RigBidder dee = rig_bidder("Dee");
    const char *second = rig_revealed(rig_call(&bidder_issue_token, "{'id':'%s'}", dee.id));
    assert_null(rig_authenticate(dee.token));
    assert_true(id_equal(rig_authenticate(second)->id, dee.actor.id));
    assert_accepted(rig_call(&bidder_retire, "{'id':'%s'}", dee.id));
    assert_null(rig_authenticate(second));
    assert_refused(rig_call(&bidder_issue_token, "{'id':'%s'}", dee.id), "bidder_retired");
    assert_non_null(rig_authenticate(ann.token));
}

static void assert_discreet(const char *text)
{
    static const char *const secrets[] = {RESERVE, "87654.32", MAXIMUM, "76543.21", "Ann"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
        if (strstr(text, secrets[i]))
            fail_msg("%s is in %s", secrets[i], text);
    assert_null(strstr(text, ann.id));
}

static void look_everywhere(const char *lot, RigTill *kiosk)
{
    const Actor actors[] = {bob.actor, sam.actor, kiosk->replica.actor};
    for (size_t i = 0; i < G_N_ELEMENTS(actors); i++) {
        Answer seen[] = {
            rig_query_as(actors[i], &lot_query, "{'id':'%s'}", lot),
            rig_query_as(actors[i], &lots_query, "{}"),
            rig_query_as(actors[i], &bids_query, "{'lot':'%s'}", lot),
            rig_query_as(actors[i], &statement_query, "{'id':'%s'}", id_text(actors[i].id).text),
            rig_query_as(actors[i], &statement_csv_query, "{'id':'%s'}",
                         id_text(actors[i].id).text),
        };
        assert_accepted(seen[2]);
        for (size_t answer = 0; answer < G_N_ELEMENTS(seen); answer++)
            assert_discreet(seen[answer].verdict.body);
    }
    Verdict copy = rig_reply_to(kiosk, LANE_PULL, "{}");
    assert_non_null(strstr(copy.body, lot));
    assert_discreet(copy.body);
    rig_sync(kiosk);
    assert_sound(rig_check_replica(kiosk));
}

static void no_reserve_or_maximum_reaches_a_bidder_or_kiosk(void **state G_GNUC_UNUSED)
{
    RigTill *kiosk = rig_enrol(ROLE_KIOSK);
    const char *lot =
        rig_lot(1000, pool_printf(rig.pool, PROXY ",'reserve':" RESERVE "%s", rig_sold_by(sam)));
    assert_accepted(rig_bid(lot, bob, 2000));
    assert_field(rig_call_as(ann.actor, &lot_bid, "{'lot':'%s','amount':" MAXIMUM "}", lot),
                 "amount", MAXIMUM);
    assert_discreet(rig_notice(lot, "auction.outbid"));
    assert_discreet(rig_bid(lot, bob, 100).verdict.body);
    assert_discreet(rig_bid(lot, sam, 9000).verdict.body);
    Mutation *losing = rig_mutation(&lot_bid, "{'lot':'%s','amount':5000}", lot);
    losing->actor = bob.actor;
    for (int time = 0; time < 2; time++)
        assert_discreet(rig_run(losing).verdict.body);
    look_everywhere(lot, kiosk);
    Answer own = rig_query_as(bob.actor, &bids_query, "{'lot':'%s'}", lot);
    assert_field(own, "items.1.amount", "null");
    assert_field(own, "items.2.amount", "5000");

    rig_run_out(lot);
    assert_discreet(rig_bid(lot, bob, 9000).verdict.body);
    assert_discreet(rig_notice(lot, "auction.unsold"));
    assert_null(strstr(rig_notice(lot, "auction.closed"), MAXIMUM));
    assert_null(strstr(rig_notice(lot, "auction.closed"), RESERVE));
    look_everywhere(lot, kiosk);
}

static void a_void_maximum_stays_hidden_when_the_terms_change(void **state G_GNUC_UNUSED)
{
    const char *lot = rig_lot(1000, PROXY);
    assert_accepted(rig_bid(lot, ann, 5000));
    assert_accepted(rig_void(lot, 0));
    assert_accepted(rig_call(&lot_change, "{'id':'%s','bidding':'straight'}", lot));
    assert_accepted(rig_bid(lot, ann, 1200));
    Answer seen = rig_query_as(bob.actor, &bids_query, "{'lot':'%s'}", lot);
    assert_field(seen, "items.0.amount", "null");
    assert_field(seen, "items.1.amount", "1200");
}

static void no_receipt_holds_a_contact_or_a_token(void **state G_GNUC_UNUSED)
{
    static const Index all = {.table = &receipt_table};
    assert_accepted(rig_call(&bidder_change, "{'id':'%s','contact':'new@example.com'}", cy.id));
    List receipts = txn_list(rig_begin(ACTOR_OWNER), (Scan){.index = &all});
    assert_true(receipts.count > 10);
    for (size_t i = 0; i < receipts.count; i++) {
        const char *body = ((const Receipt *)receipts.items[i])->body;
        assert_null(strstr(body, "@example.com"));
        assert_null(strstr(body, ann.token));
    }
    rig_end(rig.server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SALE_TEST(a_bidder_acts_only_as_themselves),
        SALE_TEST(a_bidder_may_use_nothing_else_in_the_registry),
        SALE_TEST(a_token_dies_when_it_is_reissued_or_its_bidder_retired),
        SALE_TEST(no_reserve_or_maximum_reaches_a_bidder_or_kiosk),
        SALE_TEST(a_void_maximum_stays_hidden_when_the_terms_change),
        SALE_TEST(no_receipt_holds_a_contact_or_a_token),
    };
    return RIG_SALE(tests);
}
