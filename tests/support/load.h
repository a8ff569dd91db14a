/* A load generator for a venue's server: POSTs over HTTPS on loopback, one at a time on each
 * connection, each with a random Idempotency-Key. It shares the cores with the server, so it does
 * little else; libcurl would cost more than the server does. Any failure ends the program. */
#pragma once

#include "tests/support/venue.h"

#include <stdatomic.h>

/* Appends the path, under the site unless it starts with /v1, and the body, of request number `n`.
 */
typedef void LoadWriter(const void *context, size_t n, GString *path, GString *body);

typedef struct {
    const char *token; /* NULL for the owner's */
    size_t connections;
    size_t count;            /* it stops sending after this many requests, */
    int64_t seconds;         /* or after this long, */
    const atomic_bool *stop; /* or once this, if given, is set; and then waits for the answers */

    /* 0 for as fast as answers come. Otherwise each request has its set time, from which its
     * latency counts even if no connection was free. */
    double per_second;
    LoadWriter *write;
    const void *context;
} Load;

/* Handshakes are not counted. */
typedef struct {
    size_t created, others; /* answers with the status 201, and with any other */
    double seconds;
    double median_ms, p99_ms;
    double server_cpu_seconds;
} LoadResult;

LoadResult load_run(Venue *venue, Load load);

/* A line of the process's status, such as "VmRSS:". */
double load_megabytes(GPid process, const char *label);

/* 0 when there is no such file. */
double load_file_megabytes(const char *folder, const char *name);

/* The most memory that the server has had at once. */
double load_peak_megabytes(Venue *venue);

/* Sells the seats for cash, `per_order` at a time; `count` must be a multiple of that. */
void load_sell(Venue *venue, const char *show, const int32_t *seats, size_t count,
               size_t per_order);

/* Sorts an array of double, and returns the value that this share of them does not pass. */
double load_quantile(GArray *values, double share);

/* What all its threads have used so far. */
double load_cpu_seconds(GPid process);

/* Seconds on a steady clock. */
double load_clock(void);
