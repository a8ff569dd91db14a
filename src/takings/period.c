#include "takings/period.h"

#include "site/horizon.h"
#include "site/staff.h"
#include "takings/unreported.h"

static const Field args_fields[] = {FIELD(PeriodArgs, from, TEXT, .min = 1, .max = 40),
                                    FIELD(PeriodArgs, to, TEXT, .min = 1, .max = 40)};
const Shape period_args_shape = SHAPE(PeriodArgs, args_fields);

static const Field period_fields[] = {
    FIELD(Period, from, TEXT),
    FIELD(Period, to, TEXT),
    FIELD(Period, starts_at, TIME),
    FIELD(Period, ends_at, TIME),
    FIELD(Period, unreported, LIST, .shape = &unreported_shape),
};
const Shape period_shape = SHAPE(Period, period_fields);

bool period_may_see(Txn *txn, const char *what)
{
    const Actor *actor = txn_actor(txn);
    if (role_in(actor->role, ROLES_MANAGERS))
        return true;
    return actor->is_terminal ? staff_need_supervisor(txn, what)
                              : !!txn_refuse(txn, &reason_forbidden, "%s needs a manager.", what);
}

static bool read_day(Txn *txn, const Site *site, const char *text, GDate *day)
{
    static const char *const near[] = {"yesterday", "today", "tomorrow"};
    for (int i = 0; i < (int)G_N_ELEMENTS(near); i++) {
        if (g_ascii_strcasecmp(text, near[i]) != 0)
            continue;
        g_autoptr(GDateTime) start =
            clock_in_zone(site_day_start(site, txn_now(txn), i - 1), site->timezone);
        text = pool_adopt(txn_pool(txn), g_date_time_format(start, "%F"));
    }
    return site_parse_day(text, day) ||
           txn_refuse(txn, &reason_invalid, "\"%s\" is not a day such as 2027-03-05 or yesterday.",
                      text);
}

static GDate day_of(const Period *period, int day)
{
    GDate date = period->first;
    g_date_add_days(&date, (guint)day);
    return date;
}

static Time start_of(Txn *txn, const Period *period, int day)
{
    GDate date = day_of(period, day);
    return clock_at_hour(&date, (int)site_get(txn)->day_ends_hour, site_zone(txn));
}

const char *period_date(Txn *txn, const Period *period, int day)
{
    GDate date = day_of(period, day);
    return pool_printf(txn_pool(txn), "%04d-%02d-%02d", g_date_get_year(&date),
                       g_date_get_month(&date), g_date_get_day(&date));
}

bool period_read(Txn *txn, const PeriodArgs *args, Period *period)
{
    const Site *site = site_get(txn);
    if (!site)
        return txn_refuse(txn, &reason_not_found, "There is no site \"%s\".", txn_site(txn));
    const char *from = args->from ? args->from : args->to ? args->to : "today";
    GDate last = {0};
    *period = (Period){0};
    if (!period_may_see(txn, "A report") || !read_day(txn, site, from, &period->first) ||
        !read_day(txn, site, args->to ? args->to : from, &last))
        return false;
    period->days = g_date_days_between(&period->first, &last) + 1;
    if (period->days < 1)
        return txn_refuse(txn, &reason_invalid, "The last day comes before the first.");
    if (period->days > PERIOD_MAX_DAYS)
        return txn_refuse(txn, &reason_invalid, "A report can cover up to %d days.",
                          PERIOD_MAX_DAYS);
    period->from = period_date(txn, period, 0);
    period->to = period_date(txn, period, period->days - 1);
    period->starts_at = start_of(txn, period, 0);
    period->ends_at = start_of(txn, period, period->days);
    period->unreported = unreported_tills(txn, period->ends_at);
    return horizon_covers(txn, period->starts_at, "/reports/KIND");
}

Scan period_between(const Index *index, Time start, Time end)
{
    return (Scan){.index = index, .after = table_place_after(start - 1), .until = end - 1};
}

Scan period_scan(Txn *txn, const Period *period, int day, const Index *index)
{
    return period_between(index, start_of(txn, period, day), start_of(txn, period, day + 1));
}
