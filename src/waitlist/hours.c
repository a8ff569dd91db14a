#include "waitlist/hours.h"

#include <string.h>

enum { DAY = 24 * 60, WEEK = 7 * DAY, EVERY_DAY = 0x7f };

/* Whether it is open in each minute from Monday 00:00. */
typedef struct {
    bool open[WEEK];
} Week;

static int read_day(const char *word)
{
    static const char *const names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                        "friday", "saturday", "sunday"};
    for (int day = 0; day < 7; day++)
        if (strlen(word) >= 2 && g_ascii_strncasecmp(word, names[day], strlen(word)) == 0)
            return day;
    return -1;
}

static int read_minute(const char *word)
{
    g_auto(GStrv) parts = g_strsplit_set(word, ":.", 2);
    guint64 hour, minute = 0;
    if (!parts[0] || !g_ascii_string_to_unsigned(parts[0], 10, 0, 24, &hour, NULL) ||
        (parts[1] && !g_ascii_string_to_unsigned(parts[1], 10, 0, 59, &minute, NULL)))
        return -1;
    return hour * 60 + minute <= DAY ? (int)(hour * 60 + minute) : -1;
}

typedef struct {
    Week week;
    unsigned days;
    bool has_times; /* since the days were named */
} Reading;

static bool add_days(Reading *reading, int first, int last)
{
    if (first < 0 || last < 0)
        return false;
    if (reading->has_times)
        reading->days = 0;
    reading->has_times = false;
    for (int day = first; day <= last + (last < first ? 7 : 0); day++)
        reading->days |= 1U << (day % 7);
    return true;
}

static bool add_times(Reading *reading, int opens, int closes)
{
    if (opens < 0 || closes < 0)
        return false;
    reading->has_times = true;
    closes += closes <= opens ? DAY : 0;
    for (int day = 0; day < 7; day++)
        for (int minute = opens; minute < closes && reading->days & (1U << day); minute++)
            reading->week.open[(day * DAY + minute) % WEEK] = true;
    return true;
}

static bool add_word(Reading *reading, const char *word)
{
    g_auto(GStrv) ends = g_strsplit(word, "-", 2);
    if (g_ascii_isalpha(word[0]))
        return add_days(reading, read_day(ends[0]), read_day(ends[1] ? ends[1] : ends[0]));
    return ends[1] && add_times(reading, read_minute(ends[0]), read_minute(ends[1]));
}

static bool read_hours(const char *hours, Reading *reading)
{
    g_autoptr(GString) text = g_string_new(hours);
    g_string_replace(text, "–", "-", 0);
    g_string_replace(text, " - ", "-", 0);
    g_auto(GStrv) words = g_strsplit_set(text->str, " ,;", -1);
    *reading = (Reading){.days = EVERY_DAY, .has_times = true};
    for (char **word = words; *word; word++)
        if (**word && !add_word(reading, *word))
            return false;
    return reading->has_times && memchr(reading->week.open, true, WEEK);
}

bool hours_are_valid(const char *hours)
{
    Reading reading;
    return read_hours(hours, &reading);
}

static int minute_of_week(GDateTime *time)
{
    return (g_date_time_get_day_of_week(time) - 1) * DAY + g_date_time_get_hour(time) * 60 +
           g_date_time_get_minute(time);
}

Time hours_closing(const char *hours, Time time, const char *zone_name)
{
    Reading reading;
    if (!hours || !read_hours(hours, &reading))
        return TIME_MAX;
    g_autoptr(GDateTime) local = clock_in_zone(time, zone_name);
    int start = minute_of_week(local), left = 0;
    while (left < WEEK && reading.week.open[(start + left) % WEEK])
        left++;
    if (!left || left == WEEK)
        return left ? TIME_MAX : 0;
    Time closing = time - time % MINUTES(1) + MINUTES(left);
    /* The clocks may change before then. */
    g_autoptr(GDateTime) later = clock_in_zone(closing, zone_name);
    return closing - (g_date_time_get_utc_offset(later) - g_date_time_get_utc_offset(local)) / 1000;
}
