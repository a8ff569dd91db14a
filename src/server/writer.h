/* The one thread that writes: it runs whatever calls are waiting in one commit, and fires
 * deadlines. */
#pragma once

#include "base/mailbox.h"
#include "server/call.h"

typedef struct Writer Writer;

/* Takes over the store. Calls go to `done` once their mutations have verdicts, and so does a notice
 * for each site that a deadline changed. */
Writer *writer_start(Store *store, Mailbox *done);

/* Where to post calls whose mutations have been read, and small REST mutations that are unread. The
 * writer reads such a call if its token may make it, and otherwise hands it to `done` as it is. */
Mailbox *writer_mailbox(const Writer *writer);
bool writer_is_unread(const Call *call);

/* Returns once it has handed back every call that it had. */
void writer_stop(Writer *writer);
