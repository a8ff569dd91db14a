/* The threads that check tokens, read large bodies, answer queries and pulls, and read for streams.
 */
#pragma once

#include "base/mailbox.h"
#include "server/call.h"
#include "server/config.h"

typedef struct Readers Readers;

/* A call goes on to `writer` if it has mutations to run, and otherwise to `done` with a verdict. */
Readers *readers_start(const Config *config, Mailbox *writer, Mailbox *done, GError **error);

/* Guests' calls wait for a thread of their own, and so do large bodies. They get a 503 when too
 * many are waiting. */
void readers_post(Readers *readers, Call *call);

size_t readers_waiting(const Readers *readers, bool of_guests);

/* Returns once they have passed on every call that they had. */
void readers_stop(Readers *readers);
