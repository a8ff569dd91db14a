/* Halls. A hall's plan is a row of its own with the same id, since it is large and seldom read. */
#pragma once

#include "model/action.h"
#include "tickets/plan.h"

typedef struct {
    Row row;
    const char *name;
    int64_t seat_count;
} Hall;

extern const Table hall_table, hall_plan_table;
extern const MutationType hall_create;
extern const Action halls_query, hall_seats_query;

/* The plan, valid until the Txn ends; NULL when there is no such hall. */
const Plan *hall_plan(Txn *txn, Id hall);

/* Names seats for a person, in the Txn's pool. Never NULL. */
const char *hall_seat_names(Txn *txn, Id hall, Seats seats);
