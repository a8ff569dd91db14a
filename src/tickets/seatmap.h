/* A show's seat map: who has each seat, derived from tickets, held orders and open allotments.
 *
 * These are three layers. A ticket covers an allotment, which covers a hold. A row clears a seat
 * only where it is still the one there, so rows may be noted in any order and more than once.
 * Nothing here waits for a timer: a hold counts until the instant that it expires. A general-
 * admission show has the same claims and no seats. */
#pragma once

#include "tickets/hall.h"
#include "tickets/rows.h"
#include "tickets/seat.h"

/* A held order or an open allotment. */
typedef struct {
    Id id;
    const Table *table; /* ids are the callers' choice, so one of each kind may have the same */
    int64_t count;      /* seats held, or left to sell */
    Time expires_at;    /* of a hold */
    bool overlaps;      /* a hold that has shared a seat with another, and may be hiding it */
    Id terminal;        /* of an allotment, as are the rest; a slip's is its own id */
    bool automatic, recalled;
    Seats seats;
    GList link;
} Claim;

typedef struct {
    Claim *allotment, *hold; /* the hold may have lapsed */
} SeatLayers;

typedef struct {
    int64_t layout; /* the show's, when the map was built */
    size_t seat_count;
    Id *tickets;
    SeatLayers *layers; /* apart, since most are never written and so take no memory */
    Time *free_at;      /* when each seat is open to anyone: 0, a hold's expiry or TIME_MAX */
    GQueue holds;       /* of Claim, by expiry */
    GQueue allotments;
    GHashTable *claims; /* by table and id */
    int64_t held, allotted;
    int64_t seats_read; /* while it is being built: the tickets below this seat are in */
} SeatMap;

typedef struct {
    int64_t available, held, allotted;
    int64_t blocked; /* house seats that nobody has, which are not available */
} SeatCounts;

/* A show and its map. The map follows the Txn's edits; the row is as it was when read. */
typedef struct {
    const Show *show;
    const SeatMap *map;
    const Hall *hall; /* NULL for general admission */
} House;

/* False when there is no such show; seatmap_need() then also refuses. */
bool seatmap_open(Txn *txn, Id show, House *house);
bool seatmap_need(Txn *txn, Id show, House *house);

/* Must come before a show's seats are numbered afresh. Other connections tell by its `layout`. */
void seatmap_drop(Txn *txn, Id show);

/* For screens: builds the map a slice at a time, and says whether opening it would be instant. */
bool seatmap_prepare(Txn *txn, Id show);

/* NULL unless that order is held, or that allotment open. */
const Claim *seatmap_claim(const SeatMap *map, const Table *table, Id id);

SeatCounts seatmap_counts(House house, Time now);

/* As `terminal` sees it. */
SeatState seatmap_state(const SeatMap *map, int32_t seat, Time now, Id terminal);

/* How many seats or places a terminal has left to sell. */
int64_t seatmap_stock(const SeatMap *map, Id terminal);
