/* Twilio's Messages resource: create, fetch and list. A message that it took has the resource's
 * members, and "ValidityPeriod" and "StatusCallback" as they came. It calls back only when told to,
 * and then straight to the venue, whatever the public URL. */
#pragma once

#include "tests/support/fake_server.h"
#include "tests/support/venue.h"

#define FAKE_TWILIO_SID "AC00000000000000000000000000000001"
#define FAKE_TWILIO_TOKEN "token-of-the-fake"
#define FAKE_TWILIO_FROM "+358501112222"
#define FAKE_TWILIO_PUBLIC_URL "https://usher.invalid"

FakeServer *fake_twilio_new(void);

/* The lines of usherd.conf that point at it. */
const char *fake_twilio_settings(FakeServer *twilio);

/* Later sends to the number fail with error 21610. */
void fake_twilio_block(FakeServer *twilio, const char *number);

/* These return the HTTP status. The first posts names and values, sorted by name and ending in
 * NULL, signed with `token`. */
long fake_twilio_post(Venue *venue, const char *path, const char *token, const char *const *fields);
long fake_twilio_call_back(FakeServer *twilio, Venue *venue, int n, const char *status,
                           const char *error_code);
long fake_twilio_text_in(Venue *venue, const char *sid, const char *from, const char *text);
