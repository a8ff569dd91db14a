/* Section titles and row labels, fitted into what the seats leave free. */
#pragma once

#include "ui/hall/hall_sheet.h"

/* Stresses the section and the row of the cursor, unless that is -1. Only in an overview does a
 * title cover seats, and then never the cursor or the basket. */
void hall_labels_draw(HallSheet *sheet, const HallMap *map, const Plan *plan, int32_t cursor);
