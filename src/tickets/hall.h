/* Halls. A hall's plan is a row of its own with the same id, since it is large and seldom read. */
#pragma once

#include "model/action.h"
#include "tickets/plan.h"

typedef struct {
    Row row;
    const char *name;
    int64_t seat_count; /* in its plan */

    /* A show's standing places are the seats that follow those of the plan, and have no labels. */
    int64_t standing;

    /* Best available leaves these alone, and a house seat needs a supervisor. */
    Seats wheelchair, companion, house;

    Id replaced_by; /* the same room with a newer plan; this row stays for the past shows */
} Hall;

#define HALL_STANDING "Standing" /* the label and the category of a standing place */

extern const Table hall_table, hall_plan_table;
extern const MutationType hall_create;
extern const Action halls_query, hall_seats_query;

/* The arguments of hall.create, and of a plan change, where `id` is the hall to change. */
typedef struct {
    Id id;
    const char *name, *plan;
    int64_t standing;
    List warnings;
    bool dry_run;
    const char *front; /* the word on the stage, in place of the plan's; may be NULL */
} HallArgs;

#define HALL_PLAN_FIELDS                                                                           \
    FIELD(HallArgs, plan, TEXT, .required = true, .max = INT32_MAX),                               \
        FIELD(HallArgs, standing, INT, .max = PLAN_MAX_SEATS),                                     \
        FIELD(HallArgs, warnings, LIST, .max = 1000), FIELD(HallArgs, dry_run, BOOL),              \
        FIELD(HallArgs, front, TEXT, .min = 1, .max = 20)

typedef struct {
    Hall hall;
    List warnings;
} HallMade;

extern const Shape hall_shape, hall_made_shape;
extern const Index halls_current; /* those that are not replaced */

/* Stores a new hall and its plan, or returns NULL after refusing. The plan's categories mark the
 * special seats. */
HallMade *hall_add(Txn *txn, const HallArgs *args);

/* The hall, or the one that has taken its place. NULL when there is none, after refusing in the
 * case of hall_need(). */
const Hall *hall_current(Txn *txn, Id id);
const Hall *hall_need(Txn *txn, Id id);

/* The plan, valid until the Txn ends; NULL when there is no such hall. */
const Plan *hall_plan(Txn *txn, Id hall);

/* plan_match() of two halls' plans, in the Txn's pool. NULL if either is unknown. */
int32_t *hall_match_seats(Txn *txn, Id from, Id to);

/* Names seats for a person, in the Txn's pool. Never NULL. */
const char *hall_seat_names(Txn *txn, Id hall, Seats seats);
