/* The one thread that writes: it runs whatever calls are waiting in one commit, and fires
 * deadlines. */
#pragma once

#include "base/mailbox.h"
#include "server/call.h"

typedef struct Writer Writer;

/* Takes over the store. Calls go to `done` once their mutations have verdicts, and so does a notice
 * for each site that a deadline changed. */
Writer *writer_start(Store *store, Mailbox *done);

/* Where to post calls whose mutations have been read. */
Mailbox *writer_mailbox(const Writer *writer);

/* Finishes the calls that it has, and frees it. */
void writer_stop(Writer *writer);
