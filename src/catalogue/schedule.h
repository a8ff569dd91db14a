/* Adding many shows in one step, without doubling those that are there. */
#pragma once

#include "site/sheet.h"
#include "tickets/show.h"

typedef struct {
    Txn *txn;
    GHashTable *slots, *vacated; /* by production, hall and start; the first gives the Show */
    GPtrArray *added, *warnings;
    int64_t skipped, repriced, withheld;
} Schedule;

/* The production, hall and start that a show has left. No schedule fills them again. */
extern const Table vacated_slot_table;

void schedule_vacate(Txn *txn, const Show *show);

/* Vacates the former slot, if the show now has another. */
void schedule_note_change(Txn *txn, const Show *former, const Show *show);

/* For shows that start at `from` or later. */
void schedule_open(Txn *txn, Time from, Schedule *schedule);
void schedule_clear(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_clear)

/* Whether a show has or had the draft's production, hall and start. */
bool schedule_knows(const Schedule *schedule, const Show *draft);

/* Adds a show, or counts it as skipped. Returns false after refusing. */
bool schedule_add(Schedule *schedule, const Show *draft);

/* What was done, with warnings of overlaps. */
Imported *schedule_report(Schedule *schedule);
