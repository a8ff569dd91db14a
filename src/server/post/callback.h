/* What providers post to us: how a message or a card fared, and what a recipient wrote back. */
#pragma once

#include "server/call.h"
#include "server/post/carriers.h"

const char *callback_signature_header(const Call *call);
const char *callback_media_type(const Call *call);

/* Checks the signature, and gives the call a mutation or a verdict, in a batch that has been begun.
 */
void callback_read(Call *call, Store *store, const Carriers *carriers);

/* The answer to a call whose mutation has run. A provider has no use for a rule's refusal. */
Verdict callback_verdict(const Call *call);
