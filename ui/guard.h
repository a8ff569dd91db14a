/* Who is signed in, and the PINs that the screens wait for. Its pads lie over the stack of screens
 * and are not on it, so answers can still open and close screens underneath. */
#pragma once

#include "ui/app.h"

enum { GUARD_LOCK_KEY = 'L' - '@' /* Ctrl-L */ };

Guard *guard_new(void);
void guard_free(Guard *guard);

/* Follows the replica and the stack. Call it before drawing. */
void guard_tick(App *app);

/* The name of whoever is signed in, for the turn; or NULL. */
const char *guard_signed_in(const App *app);

/* Can serve as a binding. */
void guard_lock(App *app, void *self, Press press);

/* Whether the screens are hidden until someone signs in. */
bool guard_is_locked(const App *app);

/* What gets the keys: a PIN pad, or else the top of the stack. */
Layer guard_front(const App *app);

/* Sends a request in the name of whoever signed in last. */
unsigned guard_request(App *app, const MutationType *type, const void *args);

/* Sees every answer first, and says whether it keeps it from the screens. A refusal for want of a
 * supervisor reaches them only if the prompt is cancelled. */
bool guard_hear(App *app, unsigned number, Answer answer);

/* For the pads. The first sends a request in nobody's name; the last two answer the prompt. */
unsigned guard_request_unsigned(App *app, const MutationType *type, const void *args);
void guard_sign_in(App *app, Id staff);
void guard_approve(App *app, Id supervisor);
void guard_cancel(App *app);
