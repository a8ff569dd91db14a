#include "tests/support/cashier.h"

#include "providers/stripe.h"
#include "tests/support/rostrum.h"

int cashier_open(void **state)
{
    void *opened;
    scene_open(&opened);
    Venue *venue = opened;
    Cashier *cashier = *state = g_new(Cashier, 1);
    *cashier = (Cashier){
        .venue = venue, .fake = fake_stripe_serve(), .show = venue_seated_show(venue, 1, 8, 16)};
    cashier->stripe = cashier->fake->notes;
    rostrum_configure(venue, venue_text(venue, "[messages]\ntimeout_seconds=1\n%s",
                                        fake_stripe_settings(cashier->fake)));
    return 0;
}

int cashier_close(void **state)
{
    g_autofree Cashier *cashier = *state;
    venue_free(cashier->venue);
    fake_server_free(cashier->fake);
    return 0;
}

Till cashier_till(Cashier *cashier, const char *reader)
{
    Venue *venue = cashier->venue;
    Till till = venue_enrol(venue, reader, "box-office", 0);
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/terminals/%s/reader", till.id),
                 .body = scene_json(venue, "{'reader':'%s'}", reader));
    return till;
}

const char *cashier_send_event(Venue *venue, const char *card, const char *secret, int age)
{
    const char *body = scene_json(venue,
                                  "{'type':'checkout.session.completed','data':{'object':{'"
                                  "metadata':{'usher_site':'kino','usher_card':'%s'}}}}",
                                  card);
    gint64 stamp = g_get_real_time() / G_USEC_PER_SEC - age;
    g_autofree char *signature =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret, strlen(secret),
                                  venue_text(venue, "%" G_GINT64_FORMAT ".%s", stamp, body), -1);
    return scene_hear(
        venue, scene_dial(venue, venue_text(venue,
                                            "POST " STRIPE_EVENTS_PATH
                                            " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                            "Stripe-Signature: t=%" G_GINT64_FORMAT
                                            ",v1=00,v1=%s\r\nContent-Length: %zu\r\n\r\n%s",
                                            stamp, signature, strlen(body), body)));
}
