/* The night's report, for one business day. */
#pragma once

#include "model/action.h"

typedef struct {
    const char *date; /* "2027-03-05", or NULL for the present business day */
} ReportArgs;

typedef struct {
    int64_t hour; /* local */
    int64_t joined, covers;
    int64_t mean_wait_minutes; /* of those that joined in it */
} ReportHour;

/* Figures that have nothing to go on are INT_NONE. Walk-ins count in no wait or quote. */
typedef struct {
    const char *date;
    int64_t parties, seated, covers, walk_ins, waiting, walk_aways, no_shows, expired;
    int64_t mean_wait_minutes, median_wait_minutes, longest_wait_minutes, mean_stay_minutes;
    int64_t quotes;                                   /* that ended in a page or a table */
    int64_t quote_error_minutes;                      /* the mean distance from the real wait */
    int64_t quotes_early, quotes_within, quotes_late; /* the real wait, against the range */
    List hours;                                       /* of ReportHour */
} Report;

/* Both take ReportArgs. The second is CSV with a line for each party, and no phone numbers. */
extern const Action report_query, report_csv_query;
