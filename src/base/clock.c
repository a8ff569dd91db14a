#include "base/clock.h"

#include <string.h>
#include <time.h>

static const Time year_10000 = 253402300800000;

Time clock_now(void)
{
    return g_get_real_time() / 1000;
}

Time clock_steady(void)
{
    return g_get_monotonic_time() / 1000;
}

static char *put_digits(char *at, int number, int width, char after)
{
    for (int i = width - 1; i >= 0; i--, number /= 10)
        at[i] = (char)('0' + number % 10);
    at[width] = after;
    return at + width + 1;
}

void clock_format(Time time, char text[TIME_TEXT_SIZE])
{
    time = CLAMP(time, 0, year_10000 - 1);
    time_t seconds = time / 1000;
    struct tm parts;
    gmtime_r(&seconds, &parts);
    /* Without strftime(), since a pull writes several for each row. */
    char *at = put_digits(text, parts.tm_year + 1900, 4, '-');
    at = put_digits(at, parts.tm_mon + 1, 2, '-');
    at = put_digits(at, parts.tm_mday, 2, 'T');
    at = put_digits(at, parts.tm_hour, 2, ':');
    at = put_digits(at, parts.tm_min, 2, ':');
    at = put_digits(at, parts.tm_sec, 2, '.');
    *put_digits(at, (int)(time % 1000), 3, 'Z') = 0;
}

bool clock_parse(const char *text, Time *time)
{
    g_autoptr(GDateTime) parsed = g_date_time_new_from_iso8601(text, NULL);
    if (!parsed)
        return false;
    /* GLib reads the fraction as a double, which can come out a microsecond short. */
    *time = SECONDS(g_date_time_to_unix(parsed)) + (g_date_time_get_microsecond(parsed) + 1) / 1000;
    return *time > 0 && *time < year_10000;
}

/* GLib would also take the path of any file, or a POSIX rule, in which "UTC+2" is two hours west.
 */
static bool is_in_database(const char *name)
{
    const char *folder = g_getenv("TZDIR");
    g_autofree char *path = g_build_filename(folder ? folder : "/usr/share/zoneinfo", name, NULL);
    return g_str_equal(name, "UTC") || (g_ascii_isupper(name[0]) && !strchr(name, '.') &&
                                        g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

/* GLib would read a zone from disk each time, so they are kept. */
GTimeZone *clock_zone(const char *name)
{
    static GMutex lock;
    static GHashTable *zones;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!zones)
        zones = g_hash_table_new(g_str_hash, g_str_equal);
    GTimeZone *zone = g_hash_table_lookup(zones, name);
    if (!zone && is_in_database(name) && (zone = g_time_zone_new_identifier(name)))
        g_hash_table_insert(zones, g_strdup(name), zone);
    return zone ? g_time_zone_ref(zone) : NULL;
}

GDateTime *clock_in_zone(Time time, const char *zone_name)
{
    GDateTime *utc = g_date_time_new_from_unix_utc(CLAMP(time, 0, year_10000 - DAYS(2)) / 1000);
    g_autoptr(GTimeZone) zone = clock_zone(zone_name);
    if (!zone)
        return utc;
    GDateTime *local = g_date_time_to_timezone(utc, zone);
    g_date_time_unref(utc);
    return local;
}

Time clock_at_hour(const GDate *day, int hour, const char *zone_name)
{
    g_autoptr(GDateTime) any = clock_in_zone(0, zone_name);
    g_autoptr(GDateTime) local =
        g_date_time_new(g_date_time_get_timezone(any), g_date_get_year(day),
                        (int)g_date_get_month(day), g_date_get_day(day), hour, 0, 0);
    return local ? SECONDS(g_date_time_to_unix(local)) : year_10000;
}

char *clock_local(Time time, const char *zone_name, const char *format)
{
    g_autoptr(GDateTime) local = clock_in_zone(time, zone_name);
    g_autofree char *text = g_date_time_format(local, format);
    g_autoptr(GTimeZone) zone = clock_zone(zone_name);
    return g_strconcat(text, zone ? "" : " UTC", NULL);
}
