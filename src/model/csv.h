/* Structs as CSV for a spreadsheet, by their shapes. */
#pragma once

#include "model/shape.h"

/* A header and a line for each item, in UTF-8 with a byte-order mark and no last line end. Times
 * are local to the zone. Text that would run as a formula gets an apostrophe in front. A FIELD_JSON
 * that holds a number, such as -12.50, stays one. */
const char *csv_text(const Shape *shape, List items, const char *zone_name, Pool *pool);
