/* A venue whose waitlist pages through a fake Twilio and a fake pager. Texts belong to the venue.
 */
#pragma once

#include "tests/support/fake_pager.h"
#include "tests/support/fake_twilio.h"
#include "tests/support/scene.h"

typedef struct {
    Venue *venue;
    FakeServer *twilio, *pager;
    const char *settings; /* as init wrote them */
} Diner;

/* The test's state is a Diner with the site "kino", which has no tables. */
#define DINER(test) cmocka_unit_test_setup_teardown(test, diner_open, diner_close)
int diner_open(void **state);
int diner_close(void **state);

#define DINER_CALLBACKS "public_url=" FAKE_TWILIO_PUBLIC_URL "\n"
#define DINER_HASTY "timeout_seconds=1\n"

/* Kills the server, and starts it with these lines under [messages], and both fakes; for NULL, with
 * neither. It starts with DINER_CALLBACKS. */
void diner_configure(Diner *diner, const char *lines);

/* These return the new thing's id. A table is taken by a walk-in. `contact` is JSON members as for
 * scene_json(); the party has been sent its first message, if it gets one. */
const char *diner_full_table(Diner *diner);
const char *diner_join(Diner *diner, const char *name, const char *contact);

/* POSTs to a route of a party, such as "page", or frees a table. */
void diner_do(Diner *diner, const char *party, const char *step);
void diner_free(Diner *diner, const char *table);

/* A member of the party's standing as text, "" when it is null. */
const char *diner_shows(Diner *diner, const char *party, const char *name);

#define DINER_WAIT(diner, party, name, value)                                                      \
    VENUE_WAIT(g_str_equal(diner_shows(diner, party, name), value))

/* Waits until no message is queued or being sent. */
void diner_settle(Diner *diner);
