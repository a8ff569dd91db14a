/* Times as a manager says them of what is coming. Each becomes a whole date for calendar_read(). */
#include "base/calendar.h"
#include "base/error.h"

#include <string.h>

enum { WEEK = 7 };

#define CLOCK "((?:at )?[0-9]{1,2}(?:[:.][0-9]{2})? ?(?:[ap]m)?)"
#define MONTH "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
#define DATE "[0-9]{1,2}(?:st|nd|rd|th)?"
/* Its two question marks stand apart so as not to make a trigraph. */
#define PATTERN                                                                                    \
    "^(?:([a-z]+),? )?"                                                                            \
    "?(?:(" DATE " " MONTH "|" MONTH " " DATE "),? )?" CLOCK "$"

static const char *const day_names[WEEK] = {"monday", "tuesday",  "wednesday", "thursday",
                                            "friday", "saturday", "sunday"};

/* From 1 for Monday, or 0. */
static int weekday_of(const char *word)
{
    for (int i = 0; i < WEEK && strlen(word) >= 3; i++)
        if (g_str_has_prefix(day_names[i], word))
            return i + 1;
    return 0;
}

typedef struct {
    const char *zone_name, *clock;
    Time now;
    GDateTime *today; /* its noon, which no change of the clocks moves to another day */
} Asked;

static bool read_on(const Asked *asked, int days_later, Time *time, GError **error)
{
    g_autoptr(GDateTime) day = g_date_time_add_days(asked->today, days_later);
    g_autofree char *date = g_date_time_format(day, "%F");
    g_autofree char *text = g_strjoin(" ", date, asked->clock, NULL);
    return calendar_read(text, asked->zone_name, ORDER_UNKNOWN, time, error);
}

static bool read_by_day(const Asked *asked, const char *word, Time *time, GError **error)
{
    int weekday = weekday_of(word), today = g_date_time_get_day_of_week(asked->today);
    if (g_str_equal(word, "today") || g_str_equal(word, "tonight") || g_str_equal(word, "tomorrow"))
        return read_on(asked, g_str_equal(word, "tomorrow"), time, error);
    if (word[0] && !weekday)
        return error_set(error, ERROR_INPUT, "does not start with a day, such as fri or tomorrow");
    int days = weekday ? (weekday - today + WEEK) % WEEK : 0;
    return read_on(asked, days, time, error) &&
           (*time > asked->now || read_on(asked, weekday ? WEEK : 1, time, error));
}

/* A date that has passed this year is next year's, but today is today. */
static bool read_by_date(const Asked *asked, const char *word, const char *date, Time *time,
                         GError **error)
{
    for (int later = 0; later < 2; later++) {
        g_autofree char *text = g_strdup_printf(
            "%s %d %s", date, g_date_time_get_year(asked->today) + later, asked->clock);
        if (!calendar_read(text, asked->zone_name, ORDER_UNKNOWN, time, error))
            return false;
        if (*time > asked->now - DAYS(1))
            break;
    }
    g_autoptr(GDateTime) local = clock_in_zone(*time, asked->zone_name);
    int weekday = g_date_time_get_day_of_week(local);
    return !word[0] || weekday_of(word) == weekday ||
           error_set(error, ERROR_INPUT, "names the wrong day: in %d that date is a %s",
                     g_date_time_get_year(local), day_names[weekday - 1]);
}

bool calendar_read_ahead(const char *text, const char *zone_name, Time now, Time *time,
                         GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (g_str_equal(lower, "now")) {
        *time = now;
        return true;
    }
    g_autoptr(GRegex) pattern = g_regex_new(PATTERN, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, lower, 0, &match))
        return calendar_read(text, zone_name, ORDER_UNKNOWN, time, error);
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autoptr(GDateTime) local = clock_in_zone(now, zone_name);
    g_autoptr(GDateTime) today =
        g_date_time_new_utc(g_date_time_get_year(local), g_date_time_get_month(local),
                            g_date_time_get_day_of_month(local), 12, 0, 0);
    Asked asked = {zone_name, parts[3], now, today};
    return parts[2][0] ? read_by_date(&asked, parts[1], parts[2], time, error)
                       : read_by_day(&asked, parts[1], time, error);
}
