/* One mutation from start to finish, for a program with no screens. */
#pragma once

#include "terminal/session.h"

/* Runs it as the screens would, online or not, for those whom pins_options name. Gives the result
 * in the pool, with "sync" added: "confirmed" or "queued". A refusal is an ERROR_INPUT; one for
 * want of the server, and an outcome that is unknown, are ERROR_UNREACHABLE. */
const char *errand_run(const Identity *identity, const MutationType *type, const void *args,
                       Pool *pool, GError **error);

/* Pushes and pulls until level. */
bool errand_sync(const Identity *identity, GError **error);
