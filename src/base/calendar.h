/* Times as people and spreadsheets write them: 2027-03-05T19:30+02:00, 5.3.2027 19.30,
 * 3/5/2027 7:30 PM, Fri 5 Mar 2027 at 7pm. */
#pragma once

#include "base/clock.h"

/* A set of orders of day and month. */
typedef enum { ORDER_UNKNOWN, ORDER_DAY_FIRST, ORDER_MONTH_FIRST, ORDER_BOTH } DateOrder;

extern const char *const date_order_names[];

/* The order that this time proves its writer to use. Those of a column are or-ed together. */
DateOrder calendar_order(const char *text);

/* Reads a date and a time of day, which is in the named zone unless it has an offset. With an
 * unknown order, a date with dots and a 24-hour clock has its day first. Fails with ERROR_INPUT and
 * words that can follow the text, such as "has no time of day". */
bool calendar_read(const char *text, const char *zone_name, DateOrder order, Time *time,
                   GError **error);

/* The same, and also "fri 19:30", "tomorrow 7pm", "5 Mar 19:30" or "19:30": the next such. */
bool calendar_read_ahead(const char *text, const char *zone_name, Time now, Time *time,
                         GError **error);

/* Reads "90 s", "2 min" or "1 hour". Only 0 may go without a unit. */
bool calendar_read_seconds(const char *text, int64_t *seconds);

/* Reads a running time: "118", "118 min", "1h 58m", "1:58" or "01:58:00". */
bool calendar_read_minutes(const char *text, int64_t *minutes);
