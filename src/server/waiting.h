/* Pulls that found nothing new, kept on the loop until their site changes or their time is up. */
#pragma once

#include "server/readers.h"

#include <event2/event.h>

typedef struct Waiting Waiting;

Waiting *waiting_new(struct event_base *base, Readers *readers);
void waiting_free(Waiting *waiting);

/* Sends a call to the readers, noting what had changed by then. */
void waiting_dispatch(Waiting *waiting, Call *call);

/* Takes a call that has come back from the readers if it should wait, and otherwise returns false.
 */
bool waiting_keep(Waiting *waiting, Call *call);

void waiting_site_changed(Waiting *waiting, const char *site);
void waiting_all_changed(Waiting *waiting);

size_t waiting_count(const Waiting *waiting);

/* Wakes them all, and keeps no more. */
void waiting_end(Waiting *waiting);
