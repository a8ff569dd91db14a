/* A show's seats as they are to be shown. */
#pragma once

#include "tickets/seatmap.h"

/* A SeatState for each seat, as the Txn's actor sees it now. The caller frees it. */
uint8_t *show_paint(Txn *txn, const SeatMap *map);

/* Gives the wheelchair, companion and house seats that are painted as free their own paints. */
void show_paint_special(House house, uint8_t *paint);

/* "212 free, 2 held, 14 sold, 12 on this till", in the Txn's pool. */
const char *show_counts_text(Txn *txn, House house);

/* The title, the counts and the seat map as lines in the Txn's pool; NULL for an unknown show. */
const char *show_text(Txn *txn, Id show, int width, bool ascii);
