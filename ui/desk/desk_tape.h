/* The bids that this desk has entered, and how each has fared. */
#pragma once

#include "auction/rows.h"
#include "ui/app.h"

typedef struct {
    GPtrArray *lines; /* the latest news last */
    int64_t version;  /* of the replica, when they were last checked */
} Tape;

void desk_tape_bid(App *app, Tape *tape, const Lot *lot, const Bidder *bidder, Money amount);

/* Notes a bid that never left the desk, with its lot and paddle as they were typed. */
void desk_tape_drop(Tape *tape, const char *lot, const char *paddle, const char *why);

void desk_tape_hear(App *app, Tape *tape, unsigned request, Answer answer);
void desk_tape_draw(App *app, Tape *tape, Canvas *canvas, Rect area);

/* Settles the inbox items of the refusals that it has shown, and returns how many. */
int desk_tape_settle(App *app, Tape *tape);

/* A zeroed one is empty too. */
void desk_tape_clear(Tape *tape);
