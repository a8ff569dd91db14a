/* Cards through Stripe: a server-driven Terminal reader, Checkout, and refunds. */
#pragma once

#include "cards/step.h"
#include "providers/provider.h"

#define STRIPE_URL "https://api.stripe.com"
#define STRIPE_VERSION "2026-09-30.endive"
#define STRIPE_EVENTS_PATH "/v1/stripe/events"

typedef struct {
    const char *url, *secret_key;
    const char *webhook_secret; /* or NULL */
    const char *const *sites;   /* ending in NULL; "*" stands for all that no account names */
} StripeAccount;

typedef struct {
    Provider provider;
    List accounts;
} Stripe;

const Stripe *stripe_new(List accounts, Pool *pool);

/* The one that gets the site's money, or NULL. */
const StripeAccount *stripe_account(const Stripe *stripe, const char *site);

/* A read of a path under /v1. */
Post stripe_get(const StripeAccount *account, const char *path, Pool *pool);

/* What the answer to a card's call means. The caller fills in `id` and `claim`. */
CardNews stripe_read_answer(const Card *card, CardCall step, Response response, Pool *pool);

/* Whether an account has signed the event lately. If it is about a card of one of that account's
 * sites, sets both, and otherwise leaves them. `signature` may be NULL. */
bool stripe_read_event(const Stripe *stripe, const char *signature, Bytes body, Time now,
                       const char **site, Id *card, Pool *pool);

/* A member that is an id or a code, and so safe in a path and on a screen; or NULL. */
const char *stripe_word(const json_t *object, const char *name, Pool *pool);

/* The search of cards/stray.h: its path under /v1, and what it found. A site with no account has no
 * response. */
const char *stripe_search_path(const Job *job, Pool *pool);
Report stripe_search_report(const Job *job, const Response *response, Pool *pool);
