/* Token buckets for any number of keys, in 4 MiB. A full bucket needs no entry, and when entries
 * run short the one nearest to full gives way, so a crowd cannot make it forget a heavy user. */
#pragma once

#include "base/id.h"

typedef struct {
    int64_t count; /* in each `period`; 0 for no limit */
    Time period;
    Time burst; /* a full bucket holds what comes in this long */
} Rate;

typedef struct Limiter Limiter;

Limiter *limiter_new(void);
void limiter_free(Limiter *limiter);

/* One key has a bucket of each kind, and a kind always has the same rate. */
typedef struct {
    Id key;
    uint8_t kind;
} Bucket;

/* How long until the bucket has one to give; 0 if it has now. Times are on the steady clock. */
Time limiter_wait(Limiter *limiter, Bucket bucket, Rate rate, Time now);

/* Takes them whether or not it has them. The debt is paid off at the rate. A negative count
 * gives them back. */
void limiter_charge(Limiter *limiter, Bucket bucket, Rate rate, int64_t count, Time now);

/* Charges unless there is a wait, and returns the wait. */
Time limiter_take(Limiter *limiter, Bucket bucket, Rate rate, int64_t count, Time now);
