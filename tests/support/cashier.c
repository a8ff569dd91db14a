#include "tests/support/cashier.h"

int cashier_open(void **state)
{
    void *opened;
    scene_open(&opened);
    Venue *venue = opened;
    Cashier *cashier = *state = g_new(Cashier, 1);
    *cashier = (Cashier){
        .venue = venue, .fake = fake_stripe_serve(), .show = venue_seated_show(venue, 1, 8, 16)};
    cashier->stripe = cashier->fake->notes;
    venue_stop(venue, SIGKILL);
    venue_write(venue, "server/usherd.conf",
                venue_text(venue, "%s[messages]\ntimeout_seconds=1\n%s",
                           venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data)),
                           fake_stripe_settings(cashier->fake)));
    venue_start(venue);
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
