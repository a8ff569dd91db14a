/* The spool on a thread of its own, so that no key waits for a disk or a printer. What could not be
 * sent is tried again every few seconds. */
#pragma once

#include "base/pool.h"

#include <stdbool.h>

typedef struct Spooler Spooler;

typedef struct {
    bool has_printer, is_busy;
    bool needs_clerk; /* something could not be sent, or is in doubt */
    bool is_news;     /* and spooler_told() has not been called since */
    size_t printed;   /* of the last slips that were added */
    size_t waiting, doubts;
    const char *summary; /* the fault in a sentence or two, or NULL */
} SpoolerState;

/* Starts on what an earlier run left. */
Spooler *spooler_start(const char *folder);

/* Saves what was added, and waits for no more than the slip that is being sent. */
void spooler_stop(Spooler *spooler);

const char *spooler_folder(const Spooler *spooler);

/* Takes over an array of Printout. Without a printer they are dropped. */
void spooler_add(Spooler *spooler, GPtrArray *slips);

/* The same for a kiosk: they never touch the disk, and are tried only once, so that they cannot
 * come out for the next guest. */
void spooler_send(Spooler *spooler, GPtrArray *slips);

/* Opens the cash drawer, if the printer is set to, and prints nothing. It is tried only once. */
void spooler_open_drawer(Spooler *spooler);

/* Reads the settings afresh and tries now; with `again`, also the slips that are in doubt. */
void spooler_retry(Spooler *spooler, bool again);

/* Gives up the slips that are in doubt, or if there are none, those that wait. */
void spooler_drop(Spooler *spooler);

SpoolerState spooler_state(Spooler *spooler, Pool *pool);
void spooler_told(Spooler *spooler);
