/* The one check of a call's token against the store: whose it is, for which site, and whether its
 * role may use the route. The writer and the readers both make it. */
#pragma once

#include "server/call.h"

/* In a batch that has been begun. Sets the call's actor, or else returns the refusal. */
const Refusal *credentials_check(Store *store, Call *call);
