/* Stripe's intents, readers, Checkout sessions, refunds and idempotency keys. Its whole state is a
 * JSON object, which any thread may pass. Every reader id but FAKE_STRIPE_OFFLINE is a reader. */
#pragma once

#include "providers/provider.h"
#include "tests/support/fake_server.h"

#define FAKE_STRIPE_KEY "sk_test_fake"
#define FAKE_STRIPE_SECRET "whsec_fake"
#define FAKE_STRIPE_OFFLINE "tmr_offline"

/* On loopback. Its state is its `notes`. */
FakeServer *fake_stripe_serve(void);

/* The lines of usherd.conf that point all sites at it. */
const char *fake_stripe_settings(FakeServer *server);

/* In the process, for an account whose URL is "". With `spoils`, a POST's answer is a 500, which
 * its key then replays. */
typedef enum { SPOIL_NOTHING, SPOIL_BEFORE, SPOIL_AFTER } Spoil;
Response fake_stripe_call(json_t *stripe, Post post, Spoil spoils, Pool *pool);

/* POSTs whose last path segment is one of these words are carried out and never answered. */
void fake_stripe_hang(json_t *stripe, const char *words);
bool fake_stripe_has_hung(json_t *stripe, const char *word);

typedef enum {
    GUEST_PAYS,
    GUEST_IS_DECLINED,
    GUEST_PAYS_UNHEARD, /* the reader reports connection_error */
    GUEST_PAYS_STUCK,   /* its action stays in progress */
} Guest;

/* These are false when no payment is waiting there. */
bool fake_stripe_present(json_t *stripe, const char *reader, Guest guest);
bool fake_stripe_check_out(json_t *stripe, const char *url);
bool fake_stripe_is_asking(json_t *stripe, const char *reader);

/* Sets the status of an object, or with "re_" that of all refunds, now and from now on. With
 * "webhook", sets the URL of the account's one endpoint. */
void fake_stripe_set(json_t *stripe, const char *id, const char *status);

/* Our id in an object's metadata. The first object is "pi_0" or "cs_0". */
const char *fake_stripe_card(json_t *stripe, const char *id);

/* A field of the request that made a session. */
const char *fake_stripe_form(json_t *stripe, const char *id, const char *name);

void fake_stripe_forget_keys(json_t *stripe);

/* For one order, or all with NULL. */
typedef struct {
    int64_t authorised, captured, refunded;
    int64_t open; /* intents and sessions that could still be paid */
} FakeBooks;

FakeBooks fake_stripe_books(json_t *stripe, const char *order);
