/* Calling parties to their tables, and the timers that follow. */
#pragma once

#include "waitlist/rows.h"

/* Pages a queued party and keeps the tables for it, which may be none. One that is paged already
 * only changes tables. */
void paging_page(Txn *txn, const Party *old, List tables, bool automatic);
void paging_page_again(Txn *txn, const Party *old);

/* Starts the timer of a paged party that is being edited, if a message may yet reach it. */
void paging_start_timer(Txn *txn, Party *party);

/* After a table has come free: pages whoever should have it, unless the host confirms pages. */
void paging_offer(Txn *txn);

/* After the list has changed: the same in a minute, since the party is probably at the stand. */
void paging_offer_later(Txn *txn);

/* Sends a paged party back to waiting, with an apology if its page has gone out. */
void paging_withdraw(Txn *txn, const Party *old);

/* After a table that was kept for a party has gone: finds it another, or else withdraws its page.
 * Does nothing unless the party is paged. */
void paging_displace(Txn *txn, Id id);

/* When the party's timer last asked the stands to check in, or 0 if it is not waiting for them. */
Time paging_roll_called_at(const Party *party);

/* Acts on every timer that is due. */
void paging_run_timers(Txn *txn);

extern const MutationType paging_timer;
