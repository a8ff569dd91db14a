#include "tickets/release_time.h"

enum { USUAL_MINUTES = 30, STEP_MINUTES = 10, MOST_MINUTES = 1000000 };

static const Time latest_after_start = HOURS(1);

/* 0 when it is no time. */
static Time read_local(const char *day, const char *time, const char *zone_name)
{
    g_autoptr(GTimeZone) zone = clock_zone(zone_name);
    g_autofree char *text = g_strdup_printf("%sT%s%s:00", day, time[1] == ':' ? "0" : "", time);
    g_autoptr(GDateTime) read = zone ? g_date_time_new_from_iso8601(text, zone) : NULL;
    return read ? SECONDS(g_date_time_to_unix(read)) : 0;
}

static Time read_time(const char *text, Time starts_at, const char *zone_name)
{
    gint64 minutes;
    if (g_ascii_string_to_signed(text, 10, 0, MOST_MINUTES, &minutes, NULL))
        return starts_at - MINUTES(minutes);
    if (!g_regex_match_simple("^([0-9]{4}-[0-9]{2}-[0-9]{2} )?[0-9]{1,2}:[0-9]{2}$", text, 0, 0))
        return 0;
    g_auto(GStrv) words = g_strsplit(text, " ", 2);
    if (words[1])
        return read_local(words[0], words[1], zone_name);
    Time latest = starts_at + latest_after_start;
    g_autofree char *day = clock_local(latest, zone_name, "%F");
    Time time = read_local(day, text, zone_name);
    if (time <= latest)
        return time;
    g_autofree char *eve =
        clock_local(read_local(day, "12:00", zone_name) - DAYS(1), zone_name, "%F");
    return read_local(eve, text, zone_name);
}

const char *release_time_read(const char *text, Time starts_at, Time now, const char *zone_name,
                              Time *until)
{
    g_autofree char *typed = g_strstrip(g_strdup(text));
    *until = read_time(typed, starts_at, zone_name);
    if (!*until)
        return "Type it like 30, 18:45 or 2027-03-01 18:45.";
    if (*until <= now)
        return "That time has passed.";
    return *until > starts_at + latest_after_start ? "That is over an hour after the show starts."
                                                   : NULL;
}

const char *release_time_offer(Time starts_at, Time now, Pool *pool)
{
    int minutes = USUAL_MINUTES;
    while (minutes && starts_at - MINUTES(minutes + STEP_MINUTES) <= now)
        minutes -= STEP_MINUTES;
    return starts_at > now ? pool_printf(pool, "%d", minutes) : "";
}
