/* Time is UTC milliseconds since 1970, and 0 stands for "never". */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef int64_t Time;

#define SECONDS(n) ((Time)(n)*1000)
#define MINUTES(n) (SECONDS(n) * 60)
#define HOURS(n) (MINUTES(n) * 60)
#define DAYS(n) (HOURS(n) * 24)
#define TIME_MAX INT64_MAX

enum { TIME_TEXT_SIZE = sizeof "2027-01-02T19:30:00.000Z" };

Time clock_now(void);

/* Milliseconds since some instant in the past; unlike clock_now() it never jumps. */
Time clock_steady(void);

/* RFC 3339. Parsing needs an offset or Z, and a year from 1970 to 9999. */
void clock_format(Time time, char text[TIME_TEXT_SIZE]);
bool clock_parse(const char *text, Time *time);

/* The zone with this IANA name, or NULL. The caller unrefs it. */
GTimeZone *clock_zone(const char *name);

/* These take UTC for a zone that this machine does not know. The caller unrefs the GDateTime. */
GDateTime *clock_in_zone(Time time, const char *zone_name);
Time clock_at_hour(const GDate *day, int hour, const char *zone_name);

/* Formats as g_date_time_format() does, in the named zone. The caller frees the text. */
char *clock_local(Time time, const char *zone_name, const char *format);
