/* What a buyer or a manager asks for: certain seats or a quantity, and standing places. */
#pragma once

#include "tickets/seatmap.h"

/* The start of the arguments of a hold, a sale and an allotment. */
typedef struct {
    Id id; /* for the new row; may be none */
    Id show;
    Seats seats;
    int64_t quantity; /* INT_NONE when seats, or only standing places, are given */
    int64_t standing; /* besides those; 0 or INT_NONE for none */
    Id hall;          /* the plan that the buyer is looking at; may be none */
} Wish;

extern const Shape wish_shape;
extern const Reason reason_seats_gone, reason_show_cancelled;

/* Refuses a wish that no state of the show could meet, such as one with a seat twice. */
bool wish_check(Txn *txn, House house, const Wish *wish);

int64_t wish_count(const Wish *wish);

/* The wish's seats that are in none of the states in `accepted`, a set of 1 << SeatState. */
Seats wish_seats_outside(Txn *txn, House house, const Wish *wish, unsigned accepted);

/* Refuses because of these seats, naming them. */
void wish_refuse_seats(Txn *txn, House house, const Reason *reason, Seats seats, const char *why);

/* The wish's own seats, and for the rest of it the best of those with free_at[seat] <= now. False
 * when there are too few. */
bool wish_pick(Txn *txn, House house, const Wish *wish, const Time *free_at, Time now,
               Seats *seats);

/* Meets a wish from the open seats, all or none. `seats` is left empty for general admission. If
 * what is missing is in tills' stock, it asks for that back while refusing. */
bool wish_grant(Txn *txn, House house, const Wish *wish, Seats *seats);
