/* SMS through Twilio, which has no idempotency key: a send whose outcome is unknown is looked for
 * in the account's list of messages, and is repeated only when it has stayed away from there. */
#pragma once

#include "providers/provider.h"

#define TWILIO_URL "https://api.twilio.com"

/* Under the public URL. The status path goes on with SITE/MESSAGE/ATTEMPT. */
#define TWILIO_PATHS "/v1/twilio/"
#define TWILIO_INBOUND_PATH TWILIO_PATHS "inbound"
#define TWILIO_STATUS_PATH TWILIO_PATHS "status/"

typedef struct {
    Provider provider;
    const char *url, *account_sid, *auth_token;
    const char *from;       /* a number, a sender's name or the SID of a messaging service */
    const char *public_url; /* of this server, or NULL to get no callbacks */
} Twilio;

/* Fills in `provider` on a copy. */
const Twilio *twilio_new(Twilio twilio, Pool *pool);

/* A read that tries the credentials. */
Post twilio_probe(const Twilio *twilio, Pool *pool);

/* What the status of a message that Twilio has means. `sid` and `status` may be NULL. */
OutcomeArgs twilio_status(const Twilio *twilio, const char *sid, const char *status,
                          int64_t error_code, Pool *pool);
