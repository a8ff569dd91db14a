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
} Hall;

#define HALL_STANDING "Standing" /* the label and the category of a standing place */

extern const Table hall_table, hall_plan_table;
extern const MutationType hall_create;
extern const Action halls_query, hall_seats_query;

/* The plan, valid until the Txn ends; NULL when there is no such hall. */
const Plan *hall_plan(Txn *txn, Id hall);

/* Names seats for a person, in the Txn's pool. Never NULL. */
const char *hall_seat_names(Txn *txn, Id hall, Seats seats);
