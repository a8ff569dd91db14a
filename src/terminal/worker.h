/* The thread behind the screens: it alone writes the replica and uses the network. */
#pragma once

#include "base/mailbox.h"
#include "terminal/identity.h"

typedef struct Worker Worker;

/* Takes each Request from `requests`, and posts News to `news`. All three must outlive it. */
Worker *worker_start(const Identity *identity, Mailbox *requests, Mailbox *news, GError **error);

/* Saves the requests that it has, gives the server a moment to take them, and frees it. */
void worker_stop(Worker *worker);
