/* The forms that Twilio posts to us. Texts are in the pool. */
#pragma once

#include "providers/twilio.h"

/* The fields by name, for the caller to unref, or NULL unless `signature` is Twilio's for this body
 * and `target`, the path and query that were asked for. `signature` may be NULL. */
GHashTable *twilio_read_callback(const Twilio *twilio, const char *target, const char *signature,
                                 Bytes body);

/* The caller fills in `id` and `claim`. */
OutcomeArgs twilio_callback_outcome(const Twilio *twilio, GHashTable *fields, Pool *pool);

typedef struct {
    const char *sid, *from;
    const char *text; /* any bytes */
    Consent consent;
} Inbound;

Inbound twilio_callback_inbound(GHashTable *fields, Pool *pool);
