/* Those who ask for mutations: clerks at tills, and API callers who resend until they hear. */
#pragma once

#include "tests/sim/node.h"

/* Asks at a till, or through the API for NULL, and writes it in the ledger. JSON as in the rig. */
G_GNUC_PRINTF(3, 4) void callers_ask(Node *till, const MutationType *type, const char *json, ...);

/* Through the API, with another's token than the owner's. */
G_GNUC_PRINTF(3, 4)
void callers_ask_as(Actor actor, const MutationType *type, const char *json, ...);

/* Serves the API calls that are waiting, as one batch. */
void callers_serve(void);

/* The till, or now and then NULL. */
Node *callers_either(Node *till);
