/* The providers that usherd.conf sets up. */
#pragma once

#include "providers/stripe.h"
#include "providers/twilio.h"
#include "site/caps.h"
#include "site/push_service.h"

typedef struct {
    const Provider *providers[CHANNEL_COUNT]; /* NULL where there is none */
    unsigned channels;                        /* that have one */
    const Twilio *twilio;                     /* or NULL */
    const Stripe *stripe;                     /* or NULL */
    const PushSetup *push;                    /* or NULL */
    Caps caps;
    const char *public_url; /* of this server, or NULL */
    Time timeout;           /* of a request to any of them */
} Carriers;

/* All that it makes is in the pool. No error quotes a value. */
bool carriers_read(GKeyFile *file, const Key *key, Pool *pool, Carriers *carriers, GError **error);
