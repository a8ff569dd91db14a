/* The calls that wait for the writer, in a queue for each site. Sites are served in turn, so a hot
 * one fills only its own queue. Guests have queues apart, and a small share of each batch: a till
 * waits for the batch in progress and for its own, however many guests are waiting. */
#pragma once

#include "server/call.h"

enum {
    TURNS_MAX_SITE_CALLS = 5000,
    TURNS_MAX_SITE_GUESTS = 1000,
    TURNS_MAX_GUESTS = 3000, /* of all sites */
    TURNS_GUESTS_ALONE = 48, /* in a batch without staff */
    TURNS_GUESTS_WITH_STAFF = 16,
};

typedef struct Turns Turns;

Turns *turns_new(void);
void turns_free(Turns *turns);

size_t turns_count(const Turns *turns);
bool turns_are_empty(const Turns *turns);

/* False when its site's queue is full. */
bool turns_add(Turns *turns, Call *call);

/* Appends calls to `batch`, one from each site in turn, until they have this many mutations;
 * and then the guests' share, in the same way. */
void turns_take(Turns *turns, size_t mutations, GPtrArray *batch);

/* Undoes the taking of a call, and makes its site the next. Put the latest back first. */
void turns_put_back(Turns *turns, Call *call);
