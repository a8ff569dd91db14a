/* Those who ask for mutations: clerks at tills, and API callers who resend until they hear. */
#pragma once

#include "tests/sim/node.h"

/* Asks at a till, or through the API for NULL, and writes it in the ledger. JSON as in the rig. */
G_GNUC_PRINTF(3, 4) void callers_ask(Node *till, const MutationType *type, const char *json, ...);

/* The till, or now and then NULL. */
Node *callers_either(Node *till);
