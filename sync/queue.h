/* A terminal's durable queue of mutations.
 *
 * An entry is open until a push has `answered` it and a pull has brought rows that it is `included`
 * in; these come in either order. Then it is kept for a week, in case the server is restored. */
#pragma once

#include "sync/push.h"
#include "sync/txn.h"

typedef struct {
    Row row; /* the id is the mutation's */
    int64_t position;
    const char *name, *args;
    Time made_at; /* by the server's clock, as well as it was known */
    Time at;      /* when it was made, and then when it was answered */
    Id sender;    /* the client that made it while online, until that gives up on the verdict */
    bool answered, included;
    int64_t status;
    bool personal; /* its arguments still hold a PERSONAL field */
    Id staff, approver;
} Entry;

extern const Table queue_table;

/* The ways to its entries, ending in NULL. The first has all that are open. */
extern const Index *const queue_indexes[];

/* Entries as JSON, each on a line that ends in a line feed. */
const char *queue_lines(List entries, Pool *pool);

/* Takes the id, name, arguments, `made_at`, `sender` and `personal` from the draft, and the staff
 * from the actor. */
const Entry *queue_add(Txn *txn, Entry draft);

/* The same, but ahead of all that queue_add() has queued, in the order of `place`, from 0. */
void queue_add_early(Txn *txn, Entry draft, uint32_t place);

/* Oldest first. */
List queue_open_entries(Txn *txn);
bool queue_is_empty(Txn *txn);

/* Whether more is unanswered than one push takes. */
bool queue_has_backlog(Txn *txn);

/* A check-in is nobody's work, so it does not count. */
size_t queue_length(Txn *txn);

/* Whether a push has brought a verdict on it, and that was a yes. */
bool queue_was_accepted(const Entry *entry);

/* Entries before this position have all been answered. */
int64_t queue_first_unanswered(Txn *txn);

/* The next push from after a position, as a list of Pushed in `pool`. An online mutation that
 * another client on the same folder is still waiting for is left to it. */
List queue_next_push(Txn *txn, Id client, int64_t after, Pool *pool);

/* False when there is no such entry. */
bool queue_mark_included(Txn *txn, Id id);

/* `heard_at` is the server's time in the last page that came, or 0. */
void queue_mark_answered(Txn *txn, const PushVerdict *verdict, Time heard_at);

/* Gives up on the online mutations that the client is waiting for. */
void queue_give_up(Txn *txn, Id client);

/* Before a first copy: work that took effect is open again until the copy is seen to include it,
 * unless it goes back as rows. */
void queue_reopen(Txn *txn);

/* After a whole pull that began when all before this position had been answered: what it did not
 * include, the server has lost, so that is sent again. */
void queue_resend_lost(Txn *txn, int64_t position);

/* Brings open entries that claim a later `made_at` back to the server's time. */
void queue_backdate(Txn *txn, Time now);

void queue_forget_old(Txn *txn, Time now);

/* Takes the PERSONAL fields out of what was made before this time. */
void queue_forget_personal(Txn *txn, Time before);
