/* The list and the floor as a stand shows them. Estimates are dear, so it is a copy that is made
 * again only when the replica has changed or the estimates have aged. */
#pragma once

#include "site/terminal.h"
#include "waitlist/settings.h"
#include "waitlist/standing.h"

typedef struct {
    Standing standing;
    const char *offer; /* the names of free tables that would seat it now, or NULL */
} BoardParty;

typedef struct {
    DiningTable table;
    const Party *party;          /* that occupies it or that it is kept for, or NULL */
    const BoardParty *suggested; /* for a free one, or NULL */
    bool opens_section;
} BoardTable;

typedef struct {
    Pool *pool;
    int64_t version;
    Time made_at;
    List queue;  /* of BoardParty, the head first */
    List tables; /* of BoardTable, in reading order */
    List wishes; /* of texts: the sections, then the features */
    int64_t guests, free_tables;
    PagingMode paging;
    int64_t pad_minutes;
    bool self_service_paused, has_leftovers;
    const Terminal *missing_stand; /* that an overdue timer waits for, or NULL */
} Board;

/* Starts from a zeroed one. What it held before is gone if the replica or the time has moved on. */
void board_update(Board *board, Txn *txn);
void board_clear(Board *board);

/* NULL when it is not on the board. */
const BoardParty *board_party(const Board *board, Id id);
const BoardTable *board_table(const Board *board, Id id);
