/* Hears from a shared store which sites other nodes have changed, and tells the loop.
 *
 * A notification is lost only when the connection is down or stuck. So a thread keeps proving that
 * it is neither, and while it cannot, the loop wakes every pull and stream again and again. */
#pragma once

#include "server/call.h"

#include <event2/event.h>

typedef struct StoreListener StoreListener;

/* Takes over the connection, which must be a DB_OPEN_LISTENER. Notices go to `done`.
 * `on_doubt` runs on the loop when any site may have changed unheard. */
StoreListener *listener_start(Db *db, struct event_base *base, Mailbox *done,
                              void (*on_doubt)(void *context), void *context);
void listener_stop(StoreListener *listener);
