/* Keeps a server's time sane when its clock, or its store's, jumps wildly.
 *
 * While the clock is in doubt, the time goes on from the last that was trusted, by the steady
 * clock. Rules, terminals and the outbox therefore never see the wild time. */
#pragma once

#include "sync/store.h"

/* More than this is wild: while the server runs, or backwards while it is stopped. */
#define TIMEKEEPER_TOLERANCE MINUTES(10)

/* A server that seems to have been stopped for longer asks whether it was. */
#define TIMEKEEPER_LONGEST_STOP DAYS(7)

/* One is shared by all of a process's stores, in their World. It starts with only `steady`. */
struct Timekeeper {
    Time (*steady)(void);
    _Atomic Time offset; /* the trusted time less the steady clock's; 0 before the first watch */

    /* The watching thread's own. */
    bool doubts, has_told;
    bool is_guessing; /* it started in doubt */
    Time wild_offset; /* of a clock that was in doubt before the start, as `offset` */
    Time saved_at, confirmed_at;
};

/* Milliseconds since the machine started, with those for which it was suspended. */
Time timekeeper_uptime(void);

/* The time to go by, given what the clock says. */
Time timekeeper_time(const Timekeeper *keeper, Time by_clock);

/* For the writer, before it serves and then every so often. It tells each site's managers when a
 * doubt begins. Returns whether deadlines may fire. */
bool timekeeper_watch(Timekeeper *keeper, Store *store);

/* Says that the clock is right, for every node to see. */
bool timekeeper_confirm(Store *store, GError **error);

/* Whether a node has said that it doubts the clock. Takes the Txn of the site "". */
bool timekeeper_is_doubted(Txn *txn);

/* When a server last ran on the store, to within a minute; or 0. */
Time timekeeper_last_served(Store *store);
