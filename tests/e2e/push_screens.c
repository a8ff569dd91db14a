/* Notifications in Chromium. It reaches no push service, so the test stands in for the browser's
 * subscription, and hands the worker what the fake service has decrypted. */
#include "tests/support/browser.h"
#include "tests/support/fake_push.h"
#include "tests/support/rostrum.h"

/* Chromium loses a notification that is asked for while it is being put up, so this may need more
 * than one try. */
static const char *shown_after(const char *origin, const char *payload)
{
    browser_devtools("ServiceWorker.enable", json_object());
    browser_devtools(
        "ServiceWorker.deliverPushMessage",
        json_pack("{ss ss ss}", "origin", origin, "registrationId", "0", "data", payload));
    return browser_ask(
        "new Promise(go => setTimeout(go, 200)).then(() => navigator.serviceWorker.ready)"
        ".then(worker => worker.getNotifications())"
        ".then(all => all.map(n => [n.title, n.body, n.data].join('|')))");
}

static void stand_in_for_subscriptions(Venue *venue, FakeServer *push)
{
    const char *script = venue_text(venue,
                                    "{const {endpoint, ...keys} = %s; const made = {endpoint, "
                                    "toJSON: () => ({endpoint, keys})};"
                                    "PushManager.prototype.subscribe = "
                                    "PushManager.prototype.getSubscription = async () => made}",
                                    fake_push_subscription(push, "/phone"));
    browser_devtools("Page.addScriptToEvaluateOnNewDocument", json_pack("{ss}", "source", script));
    browser_devtools("Browser.grantPermissions",
                     json_pack("{s[s]}", "permissions", "notifications"));
}

static void an_outbid_bidder_is_shown_a_notification_that_leads_to_their_page(void **state)
{
    Venue *venue = *state;
    g_autoptr(FakeServer) push = fake_push_new();
    rostrum_configure(venue, fake_push_settings(push));
    json_t *aino = VENUE_EXPECT(venue, 201, .path = "/bidders", .body = "{\"name\":\"Aino\"}");
    const char *lot = rostrum_lot(venue, clock_now() + HOURS(1), "");
    const char *origin = venue_text(venue, "https://127.0.0.1:%d", venue->port);
    const char *link = venue_text(venue, "%s/bid#%s", origin, venue_string(aino, "token"));
    stand_in_for_subscriptions(venue, push);
    browser_go(venue, link);
    browser_tap("Notify me", "Notifications are on");
    browser_look("push-on");

    venue_expect(venue, 201, rostrum_bid(venue, lot, venue_string(aino, "id"), 100));
    venue_expect(venue, 201, rostrum_bid(venue, lot, rostrum_bidder(venue, ""), 200));
    VENUE_WAIT(fake_server_taken(push));
    const char *shown;
    VENUE_WAIT(*(shown = shown_after(origin, fake_server_text(push, 0, "plain"))));
    assert_contains(shown, "Theatre, lot 1 (Vase)|You have been outbid.");
    assert_contains(shown, link);

    browser_go(venue, link);
    browser_tap("Turn notifications off", "Notify me");
    assert_int_equal(scene_stored(venue, "SELECT count(forget_at) FROM subscribers"), 0);
    browser_leave();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(an_outbid_bidder_is_shown_a_notification_that_leads_to_their_page),
    };
    return cmocka_run_group_tests(tests, browser_start, browser_stop);
}
