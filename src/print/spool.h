/* Slips on their way to the printer, as files in the terminal's folder. Several programs may share
 * it. It never touches a sale.
 *
 * A slip is marked as in doubt on disk before its first byte is sent, and as done after its last.
 * So whatever fails, none is sent twice unless someone asks. */
#pragma once

#include "print/printer.h"
#include "print/printout.h"

/* After this the clerk may have gone, and a drawer that sprang open would be a gift to a thief. */
#define SPOOL_FRESH_FOR SECONDS(20)

typedef struct Spool Spool;

/* Waits for any other program to close it. */
Spool *spool_open(const char *folder, GError **error);
void spool_close(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_close)

/* Saves an array of Printout, less any that it has had in the last month and receipts that the
 * printer is not to print. Adds the number of those saved to `added`. */
bool spool_add(Spool *spool, const Printer *printer, const GPtrArray *slips, size_t *added,
               GError **error);

/* Sends what waits, oldest first, until a fault or until `stop`, which may be NULL, is set. */
bool spool_run(Spool *spool, const Printer *printer, const gint *stop, GError **error);

/* Lets the slips that are in doubt wait again. */
bool spool_again(Spool *spool, GError **error);

/* Gives up the slips that are in doubt, or if there are none, those that wait. */
bool spool_drop(Spool *spool, GError **error);

/* Forgets what was done more than a month ago. */
void spool_tidy(Spool *spool);

typedef struct {
    size_t waiting, doubts;
    const char *summary; /* NULL when nothing is left and nothing failed */
} SpoolState;

/* `fault` is that of the last attempt, or NULL. */
SpoolState spool_state(Spool *spool, const GError *fault, Pool *pool);
