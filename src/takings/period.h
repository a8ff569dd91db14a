/* What all reports start from: who may see them, and a range of business days. */
#pragma once

#include "site/site.h"

enum { PERIOD_MAX_DAYS = 366 };

/* The first and the last day, such as "2027-03-05". One alone is that day, and neither is today. */
typedef struct {
    const char *from, *to;
} PeriodArgs;

/* The start of each report. */
typedef struct {
    const char *from, *to;
    Time starts_at, ends_at;
    List unreported; /* of Unreported */
    GDate first;
    int days;
} Period;

extern const Shape period_args_shape, period_shape;

/* Refuses all but managers, and supervisors at a till. `what` is such as "A report". */
bool period_may_see(Txn *txn, const char *what);

/* False after refusing the actor or the dates. */
bool period_read(Txn *txn, const PeriodArgs *args, Period *period);

/* The days count from 0. */
const char *period_date(Txn *txn, const Period *period, int day);

/* The rows of an index by time that fall on a day. */
Scan period_scan(Txn *txn, const Period *period, int day, const Index *index);

/* The rows of an index from `start` up to but not including `end`. */
Scan period_between(const Index *index, Time start, Time end);
