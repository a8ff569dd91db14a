/* Decides on the loop whether a call may go on: who is a guest, what they have used of their rates,
 * and what work they owe. Staff draw on no bucket that a guest can empty. */
#pragma once

#include "server/front/roster.h"

typedef struct Bouncer Bouncer;

/* Gets a call that may go on, or that has its refusal. */
typedef void BouncerDone(void *context, Call *call);

Bouncer *bouncer_new(const Config *config, Roster *roster, BouncerDone *done, void *context);
void bouncer_free(Bouncer *bouncer);

/* Takes a call with its `client`, and gives it to `done`: at once, or when a reader has looked up a
 * token that is new here. `open_calls` is how many others are in progress. */
void bouncer_admit(Bouncer *bouncer, Call *call, size_t open_calls);

/* Learns from a call that the readers or the writer have handed back. */
void bouncer_review(Bouncer *bouncer, const Call *call);
