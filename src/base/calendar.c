#include "base/calendar.h"

#include "base/error.h"

#include <string.h>

enum { MAX_BYTES = 80, MONTHS = 12 };

const char *const date_order_names[] = {"", "dmy", "mdy", NULL};

static const char *const month_names[MONTHS] = {"january",   "february", "march",    "april",
                                                "may",       "june",     "july",     "august",
                                                "september", "october",  "november", "december"};

/* The groups of PATTERN. */
enum { FIRST = 1, GAP, MIDDLE, LAST, HOUR, MINUTE, SECOND, FRACTION, HALF, ZONE, SIGN, HH, MM };

#define PART "([0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?"
#define PATTERN                                                                                    \
    "^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+)?" PART "([-./ ])[ ]?(?:of )?" PART           \
    "[-./, ]+([0-9]{1,4})\\.?"                                                                     \
    "(?:(?:t|,? (?:(?:at|klo|kl\\.?|um|-|@) )?)([0-9]{1,2})"                                       \
    "(?:[:.h]([0-9]{2})(?:[:.]([0-9]{2})(?:[.,]([0-9]{1,3})[0-9]*)?)?)?"                           \
    " ?(?:([ap])\\.?m\\.?|uhr|h)? ?([a-z]{1,5})? ?(?:([+-])([0-9]{1,2})(?::?([0-5][0-9]))?)?)?$"

typedef struct {
    char group[MM + 1][10];
} Written;

static bool split(const char *text, Written *written)
{
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern, g_regex_new(PATTERN, 0, 0, NULL));
    g_autofree char *lower = strlen(text) <= MAX_BYTES ? g_ascii_strdown(text, -1) : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    if (!lower || !g_regex_match(pattern, lower, 0, &match))
        return false;
    *written = (Written){0};
    for (int i = FIRST, start, end; i <= MM; i++)
        if (g_match_info_fetch_pos(match, i, &start, &end) && start >= 0)
            memcpy(written->group[i], lower + start, (size_t)(end - start));
    return true;
}

static bool has(const Written *written, int group)
{
    return written->group[group][0];
}

/* 0 for a word or nothing. */
static int number(const Written *written, int group)
{
    return (int)g_ascii_strtoll(written->group[group], NULL, 10);
}

static int month_number(const Written *written, int group)
{
    for (int i = 0; i < MONTHS; i++)
        if (g_str_has_prefix(month_names[i], written->group[group]))
            return i + 1;
    return number(written, group);
}

static bool is_year_first(const Written *written)
{
    return number(written, FIRST) > 31;
}

static bool needs_order(const Written *written)
{
    int first = number(written, FIRST), second = number(written, MIDDLE);
    return !is_year_first(written) && first && second && first != second;
}

static DateOrder proven_order(const Written *written)
{
    if (!needs_order(written))
        return ORDER_UNKNOWN;
    if (number(written, FIRST) > MONTHS)
        return ORDER_DAY_FIRST;
    return number(written, MIDDLE) > MONTHS ? ORDER_MONTH_FIRST : ORDER_UNKNOWN;
}

DateOrder calendar_order(const char *text)
{
    Written written;
    return split(text, &written) ? proven_order(&written) : ORDER_UNKNOWN;
}

static bool settle_order(const Written *written, DateOrder *order, GError **error)
{
    if (!needs_order(written))
        *order = number(written, FIRST) ? ORDER_DAY_FIRST : ORDER_MONTH_FIRST;
    else if (*order == ORDER_BOTH)
        return error_set(error, ERROR_INPUT,
                         "is among dates of which some have the day first and some the month");
    else if (!*order)
        *order = proven_order(written);
    if (!*order && written->group[GAP][0] == '.' && !has(written, HALF))
        *order = ORDER_DAY_FIRST;
    return *order || error_set(error, ERROR_INPUT,
                               "may have the day or the month first; write it as 2027-03-05, or "
                               "set the date order to dmy or mdy");
}

/* The start of the day, as if in UTC. */
static bool read_day(const Written *written, DateOrder order, Time *day, GError **error)
{
    if (!settle_order(written, &order, error))
        return false;
    bool year_first = is_year_first(written), month_first = order == ORDER_MONTH_FIRST;
    int year = number(written, year_first ? FIRST : LAST);
    int month = month_number(written, month_first ? FIRST : MIDDLE);
    int date = number(written, year_first ? LAST : month_first ? MIDDLE : FIRST);
    year += year < 100 ? 2000 : 0;
    g_autoptr(GDateTime) start =
        year > 1970 && year < 9999 ? g_date_time_new_utc(year, month, date, 0, 0, 0) : NULL;
    if (!start)
        return error_set(error, ERROR_INPUT, "is not a day in the calendar, read as %s",
                         year_first    ? "year, month, day"
                         : month_first ? "month, day, year"
                                       : "day, month, year");
    *day = SECONDS(g_date_time_to_unix(start));
    return true;
}

static bool add_time_of_day(const Written *written, Time *time, GError **error)
{
    if (!has(written, MINUTE) && !has(written, HALF))
        return error_set(error, ERROR_INPUT, "has no time of day, such as 19:30");
    int hour = number(written, HOUR), milliseconds = number(written, FRACTION);
    for (size_t places = strlen(written->group[FRACTION]); places < 3; places++)
        milliseconds *= 10;
    bool fits = !has(written, HALF) || (hour >= 1 && hour <= 12);
    if (has(written, HALF))
        hour = hour % 12 + (written->group[HALF][0] == 'p' ? 12 : 0);
    int minute = number(written, MINUTE), second = number(written, SECOND);
    Time since = HOURS(hour) + MINUTES(minute) + SECONDS(second) + milliseconds;
    *time += since;
    return (fits && minute < 60 && second < 60 && since <= DAYS(1) && number(written, HH) <= 14) ||
           error_set(error, ERROR_INPUT, "is not a time on the clock");
}

static int interval_at(GTimeZone *zone, Time time)
{
    return g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, time / 1000);
}

/* Turns a wall clock's reading into UTC, trying the offsets of the days before and after. */
static bool leave_zone(const char *zone_name, const char *abbreviation, Time *time, GError **error)
{
    g_autoptr(GDateTime) any = clock_in_zone(*time, zone_name);
    GTimeZone *zone = g_date_time_get_timezone(any);
    Time found = 0;
    for (int days = -1; days <= 1; days += 2) {
        int interval = interval_at(zone, *time + DAYS(days));
        Time utc = *time - SECONDS(g_time_zone_get_offset(zone, interval));
        if (interval_at(zone, utc) != interval ||
            (*abbreviation &&
             g_ascii_strcasecmp(abbreviation, g_time_zone_get_abbreviation(zone, interval)) != 0))
            continue;
        if (found && found != utc)
            return error_set(error, ERROR_INPUT,
                             "comes twice in %s, as the clocks go back; add its offset from UTC",
                             zone_name);
        found = utc;
    }
    *time = found;
    if (!found && *abbreviation)
        return error_set(error, ERROR_INPUT,
                         "names a zone that %s is not in then; give an offset, such as +02:00",
                         zone_name);
    return found ||
           error_set(error, ERROR_INPUT, "never comes in %s, as the clocks go forward", zone_name);
}

bool calendar_read(const char *text, const char *zone_name, DateOrder order, Time *time,
                   GError **error)
{
    Written written;
    if (!split(text, &written))
        return error_set(error, ERROR_INPUT, "is not a date and time, such as 2027-03-05 19:30");
    if (!read_day(&written, order, time, error) || !add_time_of_day(&written, time, error))
        return false;
    const char *zone = written.group[ZONE];
    if (!has(&written, SIGN) &&
        !g_strv_contains((const char *const[]){"z", "utc", "gmt", NULL}, zone))
        return leave_zone(zone_name, zone, time, error);
    Time offset = HOURS(number(&written, HH)) + MINUTES(number(&written, MM));
    *time += written.group[SIGN][0] == '-' ? offset : -offset;
    return true;
}

bool calendar_read_seconds(const char *text, int64_t *seconds)
{
    static const struct {
        const char *names[6];
        int64_t seconds;
    } units[] = {{{"s", "sec", "secs", "second", "seconds"}, 1},
                 {{"m", "min", "mins", "minute", "minutes"}, 60},
                 {{"h", "hr", "hrs", "hour", "hours"}, 3600}};
    size_t digits = strspn(text, "0123456789");
    g_autofree char *unit = g_strchug(g_ascii_strdown(text + digits, -1));
    for (size_t i = 0; i < G_N_ELEMENTS(units) && digits >= 1 && digits <= 9; i++) {
        *seconds = g_ascii_strtoll(text, NULL, 10) * units[i].seconds;
        if (g_strv_contains(units[i].names, unit) || (!*seconds && !*unit))
            return true;
    }
    return false;
}

bool calendar_read_minutes(const char *text, int64_t *minutes)
{
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern,
                          g_regex_new("^(?|([0-9]{1,2}):([0-5][0-9])(?::[0-5][0-9])?(?: ?h)?|"
                                      "(?:([0-9]{1,2}) ?(?:h|hrs?|hours?)[., ]*)?"
                                      "(?:([0-9]{1,4}) ?(?:m|mins?|minutes?|')?\\.?)?)"
                                      "(?: ?(?:min|mins|minutes))?$",
                                      G_REGEX_CASELESS, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match))
        return false;
    g_autofree char *hours = g_match_info_fetch(match, 1), *rest = g_match_info_fetch(match, 2);
    *minutes = (hours ? g_ascii_strtoll(hours, NULL, 10) * 60 : 0) +
               (rest ? g_ascii_strtoll(rest, NULL, 10) : 0);
    return *minutes > 0;
}
