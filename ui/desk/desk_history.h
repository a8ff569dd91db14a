/* A lot's bids, the newest first. Only those in sight are read. */
#pragma once

#include "ui/desk/desk.h"

typedef struct {
    Selection selection;
    int64_t newest; /* the number of the top bid; 0 follows the bids as they come */
    bool shows_maximums;
} History;

List desk_history_rows(App *app, History *history, const Lot *lot);

/* Any move but Home holds the list still, so that a bid can be aimed at. */
void desk_history_move(App *app, History *history, const Lot *lot, Press press);

void desk_history_draw(App *app, History *history, const Lot *lot, Canvas *canvas, Rect area);
