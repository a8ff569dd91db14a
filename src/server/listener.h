/* Hears from a shared store which sites other nodes have changed, and wakes their pulls.
 *
 * A notification is lost only when the connection is down or stuck. So a thread keeps proving that
 * it is neither, and while it cannot, the loop wakes every pull again and again. */
#pragma once

#include "server/waiting.h"

typedef struct StoreListener StoreListener;

/* Takes over the connection, which must be a DB_OPEN_LISTENER. Notices go to `done`. */
StoreListener *listener_start(Db *db, struct event_base *base, Waiting *waiting, Mailbox *done);
void listener_stop(StoreListener *listener);
