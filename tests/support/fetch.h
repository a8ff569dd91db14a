/* A request whose headers matter, and its answer as it came. All belongs to the venue. */
#pragma once

#include "tests/support/scene.h"

typedef struct {
    int status;
    const char *head; /* each line ends in "\r\n" */
    const char *body; /* has a NUL after it */
    size_t size;
} Fetched;

/* The path is whole. Each of the header lines ends in "\r\n". */
Fetched fetch(Venue *venue, const char *method, const char *path, const char *lines);

/* The same in two steps, for several at once. */
BIO *fetch_start(Venue *venue, const char *method, const char *path, const char *lines);
Fetched fetch_finish(Venue *venue, BIO *connection);

/* NULL when there is none. */
const char *fetch_header(Venue *venue, Fetched answer, const char *name);
