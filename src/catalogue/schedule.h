/* Adding many shows in one step, without doubling those that are there. */
#pragma once

#include "site/sheet.h"
#include "tickets/show.h"

typedef struct {
    Txn *txn;
    GHashTable *slots; /* Show by production, hall and start */
    GPtrArray *added, *warnings;
    int64_t skipped, repriced;
} Schedule;

/* For shows that start at `from` or later. */
void schedule_open(Txn *txn, Time from, Schedule *schedule);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

/* The show of the draft's production, hall and start, even if cancelled; or NULL. */
const Show *schedule_find(const Schedule *schedule, const Show *draft);

/* Adds a show, or counts it as skipped. Returns false after refusing. */
bool schedule_add(Schedule *schedule, const Show *draft);

/* What was done, with warnings of overlaps. */
Imported *schedule_report(Schedule *schedule);
