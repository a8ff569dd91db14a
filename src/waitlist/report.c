#include "waitlist/report.h"

#include "site/horizon.h"
#include "site/site.h"
#include "waitlist/estimate.h"
#include "waitlist/night.h"

typedef enum {
    OUTCOME_WAITING,
    OUTCOME_SEATED,
    OUTCOME_WALKED_AWAY,
    OUTCOME_NO_SHOW,
    OUTCOME_EXPIRED
} Outcome;

typedef struct {
    Party party;
    Outcome outcome;
    int64_t wait_minutes, stay_minutes;
    Time wait; /* until it was first offered a table, or -1 */
} Line;

static const Field args_fields[] = {FIELD(ReportArgs, date, TEXT, .min = 1, .max = 10)};
static const Shape args_shape = SHAPE(ReportArgs, args_fields);

static const Field hour_fields[] = {FIELD(ReportHour, hour, INT), FIELD(ReportHour, joined, INT),
                                    FIELD(ReportHour, covers, INT),
                                    FIELD(ReportHour, mean_wait_minutes, INT)};
static const Shape hour_shape = SHAPE(ReportHour, hour_fields);

static const Field report_fields[] = {
    FIELD(Report, date, TEXT),
    FIELD(Report, parties, INT),
    FIELD(Report, seated, INT),
    FIELD(Report, covers, INT),
    FIELD(Report, walk_ins, INT),
    FIELD(Report, waiting, INT),
    FIELD(Report, walk_aways, INT),
    FIELD(Report, no_shows, INT),
    FIELD(Report, expired, INT),
    FIELD(Report, mean_wait_minutes, INT),
    FIELD(Report, median_wait_minutes, INT),
    FIELD(Report, longest_wait_minutes, INT),
    FIELD(Report, mean_stay_minutes, INT),
    FIELD(Report, quotes, INT),
    FIELD(Report, quote_error_minutes, INT),
    FIELD(Report, quotes_early, INT),
    FIELD(Report, quotes_within, INT),
    FIELD(Report, quotes_late, INT),
    FIELD(Report, hours, LIST, .shape = &hour_shape),
};
static const Shape report_shape = SHAPE(Report, report_fields);

static const char *const outcome_names[] = {"waiting", "seated",  "walked_away",
                                            "no_show", "expired", NULL};

static const Field line_fields[] = {
    FIELD(Party, joined_at, TIME),
    FIELD(Party, name, TEXT),
    FIELD(Party, size, INT),
    FIELD(Line, outcome, ENUM, .names = outcome_names),
    FIELD(Party, walk_in, BOOL),
    FIELD(Party, quote_minutes, INT),
    FIELD(Party, quote_low, INT),
    FIELD(Party, quote_high, INT),
    FIELD(Line, wait_minutes, INT),
    FIELD(Party, paged_at, TIME),
    FIELD(Party, seated_at, TIME),
    FIELD(Party, table_names, TEXT),
    FIELD(Party, ended_at, TIME),
    FIELD(Line, stay_minutes, INT),
    FIELD(Party, wish, TEXT),
    FIELD(Party, notes, TEXT),
    ROW_ID,
};
static const Shape line_shape = SHAPE(Line, line_fields);

static int64_t in_minutes(Time span)
{
    return (span + SECONDS(30)) / MINUTES(1);
}

static const Line *line_of(Txn *txn, const Party *party)
{
    static const Outcome outcomes[] = {[PARTY_SEATED] = OUTCOME_SEATED,
                                       [PARTY_LEFT] = OUTCOME_WALKED_AWAY,
                                       [PARTY_NO_SHOW] = OUTCOME_NO_SHOW};
    bool expired = party->step == STEP_EXPIRE && party->state != PARTY_SEATED;
    Time offered = party->paged_at && (!party->seated_at || party->paged_at < party->seated_at)
                       ? party->paged_at
                       : party->seated_at;
    bool waited = offered && !party->walk_in && !expired;
    Line *line = TXN_NEW(txn, Line);
    *line = (Line){
        .party = *party,
        .outcome = expired ? OUTCOME_EXPIRED : outcomes[party->state],
        .wait = waited ? offered - party->joined_at : -1,
        .wait_minutes = waited ? in_minutes(offered - party->joined_at) : INT_NONE,
        .stay_minutes =
            party->step == STEP_FINISH ? in_minutes(party->ended_at - party->seated_at) : INT_NONE,
    };
    return line;
}

/* 0 after refusing. */
static Time day_start(Txn *txn, const ReportArgs *args)
{
    const Site *site = site_get(txn);
    if (!args->date || !site)
        return night_start(txn, txn_now(txn), 0);
    GDate day;
    if (!site_parse_day(args->date, &day)) {
        txn_refuse(txn, &reason_invalid, "\"date\" must be a day such as 2027-03-05.");
        return 0;
    }
    Time start = MAX(clock_at_hour(&day, (int)site->day_ends_hour, site->timezone), 1);
    return horizon_covers(txn, start, report_query.route) ? start : 0;
}

static List lines_of(Txn *txn, Time start)
{
    List parties = night_parties(txn, start), lines = {parties.items, 0};
    for (size_t i = 0; i < parties.count; i++)
        if (((const Party *)parties.items[i])->step != STEP_CANCEL)
            lines.items[lines.count++] = line_of(txn, parties.items[i]);
    return lines;
}

typedef struct {
    Time total;
    int64_t count;
} Mean;

static void add(Mean *mean, Time span)
{
    *mean = (Mean){mean->total + span, mean->count + 1};
}

static int64_t minutes_of(Mean mean)
{
    return mean.count ? in_minutes(mean.total / mean.count) : INT_NONE;
}

static void count_outcomes(Report *report, List lines)
{
    int64_t *counts[] = {[OUTCOME_WAITING] = &report->waiting,
                         [OUTCOME_SEATED] = &report->seated,
                         [OUTCOME_WALKED_AWAY] = &report->walk_aways,
                         [OUTCOME_NO_SHOW] = &report->no_shows,
                         [OUTCOME_EXPIRED] = &report->expired};
    Mean stay = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const Line *line = lines.items[i];
        ++*counts[line->outcome];
        report->covers += line->outcome == OUTCOME_SEATED ? line->party.size : 0;
        report->walk_ins += line->party.walk_in;
        if (line->stay_minutes != INT_NONE)
            add(&stay, line->party.ended_at - line->party.seated_at);
    }
    report->parties = (int64_t)lines.count;
    report->mean_stay_minutes = minutes_of(stay);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const Time *)a > *(const Time *)b) - (*(const Time *)a < *(const Time *)b);
}

static void measure_waits(Report *report, List lines)
{
    g_autoptr(GArray) waits = g_array_new(FALSE, FALSE, sizeof(Time));
    Mean wait = {0}, error = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const Line *line = lines.items[i];
        if (line->wait < 0)
            continue;
        g_array_append_val(waits, line->wait);
        add(&wait, line->wait);
        if (line->party.quote_minutes == INT_NONE)
            continue;
        add(&error, ABS(line->wait - MINUTES(line->party.quote_minutes)));
        bool is_least = line->party.quote_high <= ESTIMATE_LEAST_QUOTE;
        report->quotes_early += !is_least && line->wait_minutes < line->party.quote_low;
        report->quotes_late +=
            line->wait_minutes > MAX(line->party.quote_high, ESTIMATE_LEAST_QUOTE);
    }
    g_array_sort(waits, compare_times);
    const Time *sorted = (const Time *)waits->data;
    guint count = waits->len;
    report->mean_wait_minutes = minutes_of(wait);
    report->median_wait_minutes =
        count ? in_minutes((sorted[count / 2] + sorted[(count - 1) / 2]) / 2) : INT_NONE;
    report->longest_wait_minutes = count ? in_minutes(sorted[count - 1]) : INT_NONE;
    report->quotes = error.count;
    report->quote_error_minutes = minutes_of(error);
    report->quotes_within = error.count - report->quotes_early - report->quotes_late;
}

/* Every hour from the first join to the last. */
static List by_hour(Txn *txn, List lines, Time start)
{
    GPtrArray *hours = g_ptr_array_new();
    for (size_t next = 0; next < lines.count; start += HOURS(1)) {
        g_autoptr(GDateTime) local = clock_in_zone(start, site_zone(txn));
        ReportHour hour = {.hour = g_date_time_get_hour(local)};
        Mean wait = {0};
        for (; next < lines.count; next++) {
            const Line *line = lines.items[next];
            if (line->party.joined_at >= start + HOURS(1))
                break;
            hour.joined++;
            hour.covers += line->outcome == OUTCOME_SEATED ? line->party.size : 0;
            if (line->wait >= 0)
                add(&wait, line->wait);
        }
        hour.mean_wait_minutes = minutes_of(wait);
        if (next)
            g_ptr_array_add(hours, pool_copy(txn_pool(txn), &hour, sizeof hour));
    }
    return shape_list(hours, txn_pool(txn));
}

static const void *report(Txn *txn, const void *args)
{
    Time start = day_start(txn, args);
    if (!start)
        return NULL;
    List lines = lines_of(txn, start);
    Report *made = TXN_NEW(txn, Report);
    made->date = pool_adopt(txn_pool(txn), clock_local(start, site_zone(txn), "%F"));
    count_outcomes(made, lines);
    measure_waits(made, lines);
    made->hours = by_hour(txn, lines, start);
    return made;
}

const Action report_query = {.name = "night",
                             .method = "GET",
                             .route = "/night",
                             .roles = ROLES_HOSTS,
                             .args = &args_shape,
                             .result = &report_shape,
                             .run = report};

static const void *export_lines(Txn *txn, const void *args)
{
    Time start = day_start(txn, args);
    List lines = start ? lines_of(txn, start) : (List){0};
    return start ? pool_copy(txn_pool(txn), &lines, sizeof lines) : NULL;
}

const Action report_csv_query = {.name = "night.csv",
                                 .method = "GET",
                                 .route = "/night.csv",
                                 .roles = ROLES_HOSTS,
                                 .args = &args_shape,
                                 .result = &line_shape,
                                 .is_csv = true,
                                 .run = export_lines};
