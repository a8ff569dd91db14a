/* Drives a terminal's sync client over HTTPS. One thread uses it. */
#pragma once

#include "sync/client.h"
#include "terminal/identity.h"

typedef struct Session Session;

/* The identity must outlive it. Nothing is sent before the first step. A pull waits for news for up
 * to `wait_seconds`. `listener` may be NULL. */
Session *session_open(const Identity *identity, int wait_seconds, Listener *listener, void *context,
                      GError **error);
void session_close(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_close)

Client *session_client(const Session *session);
const Replica *session_replica(const Session *session);

/* Sends what is due and takes in what has come. With nothing to take in it waits for a moment, or
 * until `wake_fd` is readable (-1 for none). Returns whether anything came or failed. */
bool session_step(Session *session, int wake_fd);

/* Steps until the replica is level with the server, or until the link is down: then it fails with
 * ERROR_UNREACHABLE, with ERROR_INPUT if the server turned the terminal away, or with ERROR_STORE.
 */
bool session_sync(Session *session, GError **error);
