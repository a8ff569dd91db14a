/* Who may be written to and how often, and the life of a push subscription. Nothing is sent. */
#include "auction/bidder.h"
#include "server/post/trip.h"
#include "tests/support/fake_push.h"
#include "tests/support/rig_waitlist.h"
#include "waitlist/diner.h"

#define FCM "https://fcm.googleapis.com/fcm/send/"
#define TOO_MANY "Held back: too many texts to this number"

static Caps caps;

static int open_rig(void **state)
{
    static const char *const services[] = {"https://push.example.org:8443", NULL};
    static const PushSetup setup = {"key", services};
    rig_setup(state);
    rig.push = &setup;
    rig_outbox_open(CHANNEL_SET(CHANNEL_SMS) | CHANNEL_SET(CHANNEL_MAIL) |
                    CHANNEL_SET(CHANNEL_PUSH));
    caps = (Caps){.per_hour = 3, .guest_per_hour = 1, .guest_texts_per_hour = 3};
    return 0;
}

#define LETTER_TEST(test) cmocka_unit_test_setup_teardown(test, open_rig, rig_teardown)

/* Takes the queued message as far as the courier would before it calls. */
static const char *vet_queued(void)
{
    List queued = rig_outbox_queued();
    if (!queued.count)
        return "no way";
    const Message *due = queued.items[0];
    rig_begin(ACTOR_OWNER);
    Trip trip = trip_plan(rig.server, due, &(Provider){.country = "FI"}, &caps, SECONDS(10));
    rig_end(rig.server);
    call_free(trip.call);
    rig_outbox_claim(due->row.id, trip.address);
    rig_outbox_mark(due->row.id, trip.obstacle ? OUTCOME_FAILED : OUTCOME_SENT);
    return rig_or(trip.obstacle, "goes");
}

static const void *post(Txn *txn, const void *letter)
{
    outbox_post(txn, letter);
    return letter;
}

static const char *write_letter(const char *topic, const char *contact, bool unvouched)
{
    static const MutationType type = {
        .action = {.name = "test", .args = &shape_empty, .result = &shape_empty, .run = post}};
    rig_outbox_run(&type, &(Letter){.topic = topic,
                                    .contact = contact,
                                    .body = "Hello",
                                    .stale_at = rig.now + HOURS(1),
                                    .unvouched = unvouched});
    return vet_queued();
}

#define assert_letter(topic, contact, unvouched, fate)                                             \
    assert_string_equal(write_letter(topic, contact, unvouched), fate)

static void a_stranger_soon_uses_up_an_allowance_but_only_that_one(void **state G_GNUC_UNUSED)
{
    for (int hour = 0; hour < CAPS_HOURS_A_DAY; hour++, rig.now += HOURS(1)) {
        assert_letter("joined", "040 1234567", true, "goes");
        assert_letter("joined", "+358-40-123 4567", true, TOO_MANY);
    }
    assert_letter("joined", "040 1234567", true, TOO_MANY);
    assert_letter("paged", "040 1234567", true, "goes");
    for (int i = 0; i < caps.per_hour; i++)
        assert_letter("joined", "040 1234567", false, "goes");
    assert_letter("joined", "040 1234567", false, TOO_MANY);
    rig.now += DAYS(1);
    assert_letter("joined", "040 1234567", true, "goes");
}

static void strangers_share_a_budget_and_reach_no_costly_number(void **state G_GNUC_UNUSED)
{
    assert_letter("joined", "0700 123456", false, "Held back: a premium-rate number");
    assert_letter("joined", "+46 70 123 45 67", true,
                  "Held back: a foreign number that the guest typed");
    assert_letter("joined", "+46 70 123 45 67", false, "goes");
    caps.guest_countries = (const char *const[]){"SE", "US", NULL};
    assert_letter("joined", "+1 876 210 1234", true,
                  "Held back: a foreign number that the guest typed");
    assert_letter("joined", "+46 70 123 45 67", true, "goes");
    assert_letter("joined", "040 1234561", true, "goes");
    assert_letter("joined", "040 1234562", true, "goes");
    assert_non_null(strstr(write_letter("joined", "040 1234563", true), "to guests who typed"));
    assert_letter("paged", "040 1234562", true, "goes");
    assert_letter("joined", "040 1234563", false, "goes");
}

static void a_mailbox_is_counted_however_it_is_spelt(void **state G_GNUC_UNUSED)
{
    assert_letter("sold", "aino@example.org", true, "goes");
    assert_letter("sold", "Ai.no+2@Example.ORG", true, "Held back: too many mails to this address");
    assert_letter("sold", "bo@example.org", true, "goes");
    assert_letter("sold", "bo@example.org, cy@example.org", true, "no way");
}

static Actor guest(Role role, const char *id)
{
    Actor actor = {.role = role};
    assert_true(id_parse(id, &actor.id));
    return actor;
}

static void
a_number_from_a_public_join_is_unvouched_until_a_host_changes_it(void **state G_GNUC_UNUSED)
{
    static const char foreign[] = "Held back: a foreign number that the guest typed";
    assert_accepted(rig_call(&site_change, "{'public_joins':'on'}"));
    const char *table = rig_taken_table("1", 2);
    const char *party = rig_text(rig_call_as(ACTOR_ANYONE, &diner_join_list,
                                             "{'name':'Ann','size':2,'phone':'+46701234567'}"),
                                 "id");
    assert_string_equal(vet_queued(), foreign);
    assert_accepted(rig_turn(NULL, &dining_free, table));
    assert_string_equal(vet_queued(), foreign);
    assert_party(party, "call_aloud", "true");
    assert_accepted(rig_call_as(guest(ROLE_DINER, party), &diner_seen, "{}"));
    assert_accepted(rig_step(NULL, &party_page_again, party));
    assert_string_equal(vet_queued(), foreign);
    assert_accepted(rig_call(&party_edit, "{'party':'%s','phone':'+46 70 123 45 67'}", party));
    assert_accepted(rig_step(NULL, &party_page_again, party));
    assert_string_equal(vet_queued(), "goes");
}

static Answer subscribe(Actor actor, const char *endpoint)
{
    return rig_call_as(
        actor, actor.role == ROLE_DINER ? &diner_subscribe : &bidder_subscribe,
        "{'endpoint':'%s','p256dh':'" FAKE_PUSH_P256DH "','auth':'" FAKE_PUSH_AUTH "'}", endpoint);
}

/* The last letter of each endpoint. */
static const char *subscribed(Actor actor)
{
    List all = subscription_list(rig_begin(ACTOR_OWNER), subscription_owner(actor.role, actor.id));
    char *letters = POOL_NEW(rig.pool, char, all.count + 1);
    for (size_t i = 0; i < all.count; i++) {
        const char *endpoint = ((const Subscription *)all.items[i])->endpoint;
        letters[i] = endpoint[strlen(endpoint) - 1];
    }
    rig_end(rig.server);
    return letters;
}

static void only_a_known_service_can_be_subscribed_to(void **state G_GNUC_UNUSED)
{
    static const char *const good[] = {
        "https://fcm.googleapis.com/wp/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gA", "https://web.push.apple.com/QG",
        "https://wns2-db5p.notify.windows.com/w/?token=B%2b", "https://push.example.org:8443/1"};
    static const char *const bad[] = {"http://fcm.googleapis.com/a",
                                      "https://fcm.googleapis.com:8443/a",
                                      "https://fcm.googleapis.com.example.org/a",
                                      "https://fcm.googleapis.com@example.org/a",
                                      "https://example.org/.push.apple.com/a",
                                      "https://example.org#.push.apple.com/a",
                                      "https://example.org\\\\.push.apple.com/a",
                                      "https://notpush.apple.com/a",
                                      "https://push.example.org/1",
                                      "https://localhost/a",
                                      "https://fcm.googleapis.com/a b"};
    Actor ann = guest(ROLE_DINER, rig_join(NULL, "Ann", 2));
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_refused(subscribe(ann, bad[i]), "unknown_push_service");
    assert_string_equal(subscribed(ann), "");
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
        assert_accepted(subscribe(ann, good[i]));
}

static void the_newest_subscriptions_last_as_long_as_their_party(void **state G_GNUC_UNUSED)
{
    const char *party = rig_join(NULL, "Ann", 2);
    Actor ann = guest(ROLE_DINER, party);
    for (const char *name = "abcad"; *name; name++)
        assert_accepted(subscribe(ann, pool_printf(rig.pool, FCM "%c", *name)));
    assert_string_equal(subscribed(ann), "cad");
    assert_accepted(rig_call_as(ann, &subscription_cancel, "{'endpoint':'" FCM "a'}"));
    assert_string_equal(subscribed(ann), "cd");
    assert_accepted(rig_step(NULL, &party_leave, party));
    assert_string_equal(subscribed(ann), "");
    assert_refused(subscribe(ann, FCM "a"), "forbidden");
}

static void a_bidders_subscription_ends_with_its_token_or_in_time(void **state G_GNUC_UNUSED)
{
    const char *id = rig_text(rig_call(&bidder_create, "{'name':'Bo'}"), "id");
    Actor bo = guest(ROLE_BIDDER, id);
    assert_accepted(subscribe(bo, FCM "a"));
    assert_accepted(rig_call(&bidder_issue_token, "{'id':'%s'}", id));
    assert_accepted(subscribe(bo, FCM "b"));
    rig_pass(DAYS(30) - 1);
    assert_string_equal(subscribed(bo), "b");
    rig_pass(1);
    assert_string_equal(subscribed(bo), "");
    assert_accepted(subscribe(bo, FCM "c"));
    assert_accepted(rig_call(&bidder_retire, "{'id':'%s'}", id));
    assert_string_equal(subscribed(bo), "");
}

static void a_party_and_a_bidder_with_one_id_subscribe_apart(void **state G_GNUC_UNUSED)
{
    const char *id = rig_join(NULL, "Ann", 2);
    assert_accepted(rig_call(&bidder_create, "{'name':'Bo','id':'%s'}", id));
    Actor ann = guest(ROLE_DINER, id), bo = guest(ROLE_BIDDER, id);
    assert_accepted(subscribe(ann, FCM "a"));
    assert_accepted(subscribe(bo, FCM "b"));
    assert_string_equal(subscribed(ann), "a");
    assert_accepted(rig_step(NULL, &party_leave, id));
    assert_string_equal(subscribed(bo), "b");
}

static void a_push_reaches_a_party_whose_text_fails(void **state G_GNUC_UNUSED)
{
    const char *table = rig_taken_table("1", 2), *party = rig_join(NULL, "Ann", 2);
    assert_accepted(subscribe(guest(ROLE_DINER, party), FCM "a"));
    assert_accepted(rig_turn(NULL, &dining_free, table));
    List queued = rig_outbox_queued();
    assert_int_equal(queued.count, 2);
    for (size_t i = 0; i < queued.count; i++) {
        const Message *message = queued.items[i];
        rig_outbox_mark(message->row.id,
                        message->channel == CHANNEL_PUSH ? OUTCOME_SENT : OUTCOME_FAILED);
    }
    assert_party(party, "message_state", "failed");
    assert_party(party, "call_aloud", "false");
    rig_pass(MINUTES(3));
    assert_int_equal(rig_outbox_queued().count, 2);
    assert_accepted(rig_step(NULL, &party_seat, party));
    assert_int_equal(rig_outbox_queued().count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LETTER_TEST(a_stranger_soon_uses_up_an_allowance_but_only_that_one),
        LETTER_TEST(strangers_share_a_budget_and_reach_no_costly_number),
        LETTER_TEST(a_mailbox_is_counted_however_it_is_spelt),
        LETTER_TEST(a_number_from_a_public_join_is_unvouched_until_a_host_changes_it),
        LETTER_TEST(only_a_known_service_can_be_subscribed_to),
        LETTER_TEST(the_newest_subscriptions_last_as_long_as_their_party),
        LETTER_TEST(a_bidders_subscription_ends_with_its_token_or_in_time),
        LETTER_TEST(a_party_and_a_bidder_with_one_id_subscribe_apart),
        LETTER_TEST(a_push_reaches_a_party_whose_text_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
