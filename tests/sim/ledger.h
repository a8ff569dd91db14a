/* The checker's own record, as tables beside a read-only view of the server's file.
 *
 *   asked(work, step, name, terminal, args, online, reported, forfeit)   what anyone set going
 *   told(work, kind, status, body)          each answer: 'final', 'queued', 'awaited' or 'unknown'
 *   decided(work, name, terminal, accepted, status, body)   the server's receipts, after healing
 *
 * `work` is a till's mutation id or an API caller's key, and `terminal` is NULL for the API. In
 * SQL, id(text) gives an id as tables hold it, inbox_item(terminal, work) the id of its item, and
 * now() the time by the clock of the node that ran last.
 */
#pragma once

#include "tests/support/rig_till.h"

/* In SQL, the rows of a table that were written last. */
#define LATEST(table, count)                                                                       \
    "(SELECT * FROM " table " WHERE site = '" RIG_SITE "' ORDER BY version DESC, id DESC"          \
    " LIMIT " #count ")"

#define SITE_VERSION "SELECT version FROM heads WHERE site = '" RIG_SITE "'"

void ledger_open(const char *server_path);

/* Turns to the file that the server has been restored from. */
void ledger_follow(const char *server_path);

/* Whether the SQL reads the record of past work and verdicts, which a restore outdates. */
bool ledger_is_read_by(const char *sql);

void ledger_close(void);

/* `till` is NULL for the API. */
void ledger_ask(Id work, const RigTill *till, const MutationType *type, const char *args);
void ledger_tell(Answer answer);

/* Whoever was waiting at the till never hears, even if its next process does. */
void ledger_abandon(const RigTill *till);

/* What the till was asked after this step was on a disk that is gone, and may never arrive. */
void ledger_forfeit(const RigTill *till, int step);

/* Fills `decided`. */
void ledger_close_books(void);
Id ledger_digest(void);

/* A query's first row, or one drawn at random, as text in the rig's pool; NULL if it has none. */
G_GNUC_PRINTF(1, 2) const char *ledger_row(const char *format, ...);
const char *ledger_draw(const char *sql);
int64_t ledger_number(const char *sql);
