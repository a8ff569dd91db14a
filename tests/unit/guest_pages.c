/* The rules behind the pages for joining, waiting and bidding. */
#include "auction/bidder_page.h"
#include "site/guest.h"
#include "site/token.h"
#include "tests/support/rig_auction.h"
#include "tests/support/rig_waitlist.h"
#include "waitlist/diner.h"

#define PAGES_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_teardown)
#define URL "https://usher.example.org"

static void turn_joins(const char *word)
{
    assert_accepted(rig_call(&site_change, "{'public_joins':'%s'}", word));
}

static int set_up(void **state)
{
    rig_setup(state);
    rig.public_url = URL;
    rig_outbox_open(CHANNEL_SET(CHANNEL_SMS) | CHANNEL_SET(CHANNEL_PAGER));
    return 0;
}

static Answer join(const char *more)
{
    return rig_call_as(ACTOR_ANYONE, &diner_join_list, "{'name':'Ann','size':2%s}", more);
}

static Answer offer(void)
{
    return rig_query_as(ACTOR_ANYONE, &diner_offer_query, "{'size':2}");
}

static Actor diner(const char *party)
{
    Actor actor = {.role = ROLE_DINER};
    assert_true(id_parse(party, &actor.id));
    return actor;
}

static Answer mine(const char *party)
{
    return rig_query_as(diner(party), &diner_party_query, "{}");
}

static Answer say(const char *party, const char *word)
{
    return rig_call_as(diner(party), &diner_answer, "{'answer':'%s'}", word);
}

/* Of the only message that is queued, which is then sent. */
static const char *next_text(void)
{
    List sent = rig_outbox_mark_queued(OUTCOME_SENT);
    assert_int_equal(sent.count, 1);
    return ((const Message *)sent.items[0])->body;
}

static void strangers_join_only_while_the_list_is_public_and_open(void **state G_GNUC_UNUSED)
{
    assert_refused(offer(), "list_closed");
    assert_refused(join(""), "list_closed");
    assert_refused(rig_call(&diner_door_link, "{}"), "list_closed");
    turn_joins("on");
    assert_field(rig_call(&diner_door_link, "{}"), "link", URL "/join#kino");
    rig_set("'self_service':'paused'");
    assert_says(offer(), "closed", "paused");
    assert_refused(join(""), "list_closed");
    rig_set("'self_service':'open'");
    assert_refused(join(",'phone':'12345@example.org'"), "invalid");
    assert_queue("");

    const char *quoted = rig_text(offer(), "wait");
    assert_field(mine(rig_text(join(""), "id")), "wait", quoted);
    assert_field(offer(), "parties", "1");
}

static void a_stranger_sets_nothing_that_is_for_hosts(void **state G_GNUC_UNUSED)
{
    static const char *const members[] = {"'quote_minutes':0", "'walk_in':true", "'pager':'7'",
                                          "'notes':'VIP'",
                                          "'id':'00000000-0000-4000-8000-000000000001'"};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const char *json = pool_printf(rig.pool, "{'name':'Ann','size':2,%s}", members[i]);
        json = g_strdelimit(pool_text(rig.pool, json), "'", '"');
        assert_non_null(json_read_text(party_join.action.args, json, JSON_CHECKED, rig.pool, NULL));
        assert_null(
            json_read_text(diner_join_list.action.args, json, JSON_CHECKED, rig.pool, NULL));
    }
}

static void a_link_shows_no_notes_or_number_and_little_afterwards(void **state G_GNUC_UNUSED)
{
    rig_join(NULL, "Ahead", 2);
    const char *party = rig_text(
        rig_call(&party_join, "{'name':'Bob','size':4,'phone':'" RIG_PHONE "','notes':'rude'}"),
        "id");
    assert_field(mine(party), "position", "2");
    assert_false(g_regex_match_simple("Ahead|rude|0199", mine(party).verdict.body, 0, 0));
    assert_field(say(party, "leaving"), "state", "left");
    assert_field(mine(party), "name", "null");
    assert_field(mine(party), "size", "null");
    assert_field(say(party, "coming"), "state", "left");
    assert_queue("Ahead");
}

static void timers_run_only_for_a_page_that_was_on_the_screen(void **state G_GNUC_UNUSED)
{
    turn_joins("on");
    const char *table = rig_taken_table("1", 2), *party = rig_text(join(""), "id");
    assert_field(rig_call_as(diner(party), &diner_seen, "{}"), "was_told", "false");
    assert_accepted(rig_turn(NULL, &dining_free, table));
    for (int page = 1; page <= 2; page++) {
        rig_pass(MINUTES(10));
        assert_int_equal(rig_number(mine(party), "pages"), page);
        assert_party(party, "call_aloud", "true");
        assert_field(rig_call_as(diner(party), &diner_seen, "{}"), "was_told", "true");
        assert_party(party, "call_aloud", "false");
    }
    rig_pass(MINUTES(3));
    assert_field(mine(party), "may_return", "true");
    assert_field(say(party, "coming"), "state", "paged");
}

static void seeing_a_page_does_not_vouch_for_a_strangers_number(void **state G_GNUC_UNUSED)
{
    turn_joins("on");
    const char *party = rig_text(join(",'phone':'" RIG_PHONE "'"), "id");
    assert_accepted(rig_step(NULL, &party_page, party));
    assert_accepted(rig_call_as(diner(party), &diner_seen, "{}"));
    assert_accepted(rig_step(NULL, &party_page_again, party));
    List queued = rig_outbox_queued();
    assert_int_equal(queued.count, 1);
    assert_true(((const Message *)queued.items[0])->unvouched);
}

static void a_text_has_the_link_only_where_its_wording_asks(void **state G_GNUC_UNUSED)
{
    Answer party = rig_call(&party_join, "{'name':'Ann','size':2,'phone':'" RIG_PHONE "'}");
    const char *link = strstr(next_text(), URL "/wait#");
    Guest guest;
    assert_non_null(link);
    assert_true(guest_read(&rig.key, RIG_SITE, strchr(link, '#') + 1, &guest));
    assert_field(party, "id", id_text(guest.id).text);
    assert_accepted(rig_step(NULL, &party_page, rig_text(party, "id")));
    assert_null(strstr(next_text(), URL));

    rig_call(&party_join, "{'name':'Bob','size':2,'pager':'7','phone':'" RIG_PHONE "'}");
    assert_true(g_str_has_suffix(next_text(), "to leave it."));
    rig_set("'text_joined':'Hei {name}'");
    rig_call(&party_join, "{'name':'Cy','size':2,'phone':'" RIG_PHONE "'}");
    assert_string_equal(next_text(), "Hei Cy");
}

static void a_bidder_sees_their_own_bids_and_no_others(void **state G_GNUC_UNUSED)
{
    RigBidder first = rig_bidder("Ann"), second = rig_bidder("Bob");
    const char *lot = rig_lot(1000, PROXY);
    rig_bid(lot, first, 2000);
    rig_bid(lot, second, 987654);
    rig_bid(lot, first, 3000);
    rig_bid(lot, first, 4000);
    assert_accepted(rig_void(lot, 3));
    rig_run_out(lot);
    Answer page = rig_query_as(first.actor, &bidder_page_query, "{}");
    assert_int_equal(rig_count(page, "bids"), 1);
    assert_field(page, "bids.0.amount", "3000");
    assert_field(page, "lost.0.id", lot);
    assert_false(g_regex_match_simple("987654|Bob|example", page.verdict.body, 0, 0));
    page = rig_query_as(second.actor, &bidder_page_query, "{}");
    assert_field(page, "won.0.id", lot);
    assert_field(page, "lost", "[]");
}

static void a_link_lasts_as_long_as_the_bidders_token(void **state G_GNUC_UNUSED)
{
    RigBidder bidder = rig_bidder("Ann");
    Answer card = rig_call(&bidder_link, "{'id':'%s'}", bidder.id);
    assert_null(strchr(card.verdict.body, '#'));
    assert_field(card, "token_id", id_text(secret_token_hash(bidder.token)).text);
    assert_non_null(rig_authenticate(bidder.token));
    assert_refused(rig_call(&bidder_link, "{'id':'%s','send':true}", bidder.id), "no_contact");

    assert_accepted(rig_call(&token_revoke, "{'id':'%s'}", rig_text(card, "token_id")));
    assert_string_not_equal(rig_text(rig_call(&bidder_link, "{'id':'%s'}", bidder.id), "token_id"),
                            rig_text(card, "token_id"));
    rig.public_url = NULL;
    rig_outbox_open(0);
    assert_refused(rig_call(&bidder_link, "{'id':'%s'}", bidder.id), "no_public_url");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAGES_TEST(strangers_join_only_while_the_list_is_public_and_open),
        PAGES_TEST(a_stranger_sets_nothing_that_is_for_hosts),
        PAGES_TEST(a_link_shows_no_notes_or_number_and_little_afterwards),
        PAGES_TEST(timers_run_only_for_a_page_that_was_on_the_screen),
        PAGES_TEST(seeing_a_page_does_not_vouch_for_a_strangers_number),
        PAGES_TEST(a_text_has_the_link_only_where_its_wording_asks),
        PAGES_TEST(a_bidder_sees_their_own_bids_and_no_others),
        PAGES_TEST(a_link_lasts_as_long_as_the_bidders_token),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
