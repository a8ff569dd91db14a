/* What Twilio posts to us: how a message fared, and what a recipient wrote back. */
#pragma once

#include "providers/twilio.h"
#include "server/call.h"

/* Checks the signature, and gives the call a mutation or a verdict, in a batch that has been begun.
 * `twilio` may be NULL. */
void callback_read(Call *call, Store *store, const Twilio *twilio);

/* The answer to a call whose mutation has run. Twilio has no use for a rule's refusal. */
Verdict callback_verdict(const Call *call);
