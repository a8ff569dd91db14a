/* What a show has left of the two kinds of place that are asked for by number: ordinary seats (or
 * general admission), and standing places beside seats. */
#pragma once

#include "tickets/seatmap.h"

typedef struct {
    int64_t capacity, available;
    int64_t allotted, own; /* to all tills, and of those to the actor */
} Supply;

/* Whether the hall has standing room or special seats. */
bool supply_is_mixed(House house);

Supply supply_ordinary(Txn *txn, House house);
Supply supply_standing(Txn *txn, House house);

/* `free_at` with the wheelchair, companion and house seats ruled out: a copy in the Txn's pool, or
 * itself if the hall has none. */
const Time *supply_without_special(Txn *txn, House house, const Time *free_at);

/* Whether any of the seats is one of those. */
bool supply_has_special(const Hall *hall, Seats seats);

bool supply_seats_meet(Seats some, Seats others);
