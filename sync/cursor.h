/* Where a terminal stands in its pulls. Only the server reads one. */
#pragma once

#include "model/txn.h"

/* As text: HISTORY.SEEN, and within a pass also .SINCE.UPTO.TABLE.VERSION.ID; then, once anything
 * can have left, ~HORIZON~RECOPIES; and last !SEAL, by which the server knows the first two for its
 * own word even when its store does not.
 *
 * SEEN is the site's version at the last page, and between passes equals `upto`. A pass skips the
 * rows that have changed since it began, so it cannot go on in a store that has lost the changes.
 */
typedef struct {
    int64_t since, upto;
    const Table *const *table; /* in the registry; NULL between passes */
    Place after;
    Time horizon;
    int64_t recopies;
} Cursor;

/* False unless it is whole and from this store's history. */
bool cursor_read(Txn *txn, const char *text, Cursor *cursor);
const char *cursor_write(const Txn *txn, const Cursor *cursor, Pool *pool);

/* False when rows that have left the terminal are wanted again. Pages that are shown together go by
 * one horizon. */
bool cursor_move_horizon(Txn *txn, Cursor *cursor);

/* What ends a cursor. */
Id cursor_seal(const Key *key, const char *site, Id history, int64_t version);

/* Whether the server gave this cursor out, and its store has since lost that version. */
bool cursor_shows_loss(Txn *txn, const char *cursor);
