/* A site that has had every route used on it, as tests/access/tour.txt says, and so has every kind
 * of row. Its server has the fake providers, and believes X-Forwarded-For from loopback. Texts and
 * JSON belong to the venue. */
#pragma once

#include "base/clock.h"
#include "tests/support/fake_server.h"
#include "tests/support/scene.h"

typedef struct {
    Venue *venue;
    FakeServer *stripe, *twilio, *push;
    json_t *kept; /* the answers that the script names, and a terminal under each role's name */
    unsigned calls;
} Tour;

/* For a group of tests, whose state is the Tour. */
int tour_open(void **state);
int tour_close(void **state);

#define TOUR_SCRIPT "tests/access/tour.txt"

/* The parts of tour_open(). A step is a line of a script, and gives its request's seconds. */
Tour *tour_prepare(void);
GStrv tour_script(Tour *tour, const char *path);
double tour_step(Tour *tour, const char *line);

/* Puts what was kept in place of each ${PATH}. */
const char *tour_fill_in(Tour *tour, const char *line);

/* Keeps it as NAME, and its day as NAME_date. */
void tour_keep_time(Tour *tour, const char *name, Time from_now);

/* The text at a path in `kept`, such as "sale.tickets.0.code". */
const char *tour_value(Tour *tour, const char *path);

/* On one connection, each time as from another address. Solves a proof of work if it is asked. */
Reply tour_call(Tour *tour, Request request);

/* Enrols a terminal over HTTP. It has "id", "token", and the "invitation" token of its link. */
json_t *tour_hire(Tour *tour, const char *role);

/* A push of one mutation with this id, or with NULL a new one; and its verdict, or the refusal of
 * the whole. `more` is further members of the mutation, each with a comma after it. */
Reply tour_push(Tour *tour, json_t *terminal, const char *id, const char *name, const char *args,
                const char *more);
