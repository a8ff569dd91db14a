/* What leaves a replica, by the descriptors of stay.h. Both ends judge a row in the same way.
 *
 * The server leaves out of a first copy what is gone. When an old row changes it cannot know what a
 * terminal has, so it sends the whole family, and the terminal drops it again unless it is in use.
 * A terminal goes only by the horizon that a pull brought, and never by its own clock. */
#pragma once

#include "sync/pull.h"

typedef enum {
    AGE_CURRENT, /* every terminal has its family */
    AGE_LATE,    /* it is from before the horizon, but has been in use since */
    AGE_GONE,
} Age;

/* Remembers its verdicts, so it is for rows that stand still. It judges for the Txn's actor. */
typedef struct Ageing Ageing;

Ageing *ageing_new(Txn *txn, Time horizon);
void ageing_free(Ageing *ageing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ageing, ageing_free)

/* Before many are judged, so that what they hang on can be read together. */
void ageing_expect(Ageing *ageing, const Table *table, List rows);

Age ageing_judge(Ageing *ageing, const Table *table, const void *row);

/* For a first copy, which meets every row and must pass over years of them. A family that is late
 * is found only at the rows that make it so, and the others count as gone. */
Age ageing_judge_alone(Ageing *ageing, const Table *table, const void *row);

/* Visits all that must arrive with a row, unless it has done so for another. The visitor may use
 * the Txn. */
void ageing_visit_kin(Ageing *ageing, const Table *table, const void *row, RowVisitor *visit,
                      void *context);

/* On a terminal that has taken in these Pulled rows, which if `is_copy` are all that it has: erases
 * what is gone. While `is_busy` with work that may need it, it only notes that this is due. */
void ageing_prune(Txn *txn, Time horizon, const GArray *pulled, bool is_copy, bool is_busy);
