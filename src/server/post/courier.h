/* The thread that takes the outbox's messages to their providers, many at a time. It reads on a
 * connection of its own, and writes through the writer. */
#pragma once

#include "base/mailbox.h"
#include "server/config.h"

typedef struct Courier Courier;

/* Takes over the store. Posts a notice to `done` for each site that it changes. */
Courier *courier_start(const Config *config, Store *store, Mailbox *writer, Mailbox *done);

/* Says that a commit may have posted a message. Any thread may, as often as it likes. */
void courier_wake(Courier *courier);

/* Claims no more, sees through what it has claimed, and frees it. The writer must still run. */
void courier_stop(Courier *courier);
