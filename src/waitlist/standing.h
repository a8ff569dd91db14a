/* A party as it is told to others: its row, and how it stands now. */
#pragma once

#include "site/outbox.h"
#include "waitlist/estimate.h"

typedef enum { PROBLEM_NONE, PROBLEM_NO_TABLE, PROBLEM_AFTER_CLOSING } Problem;

typedef struct {
    Party party;
    int64_t position; /* from 1, or INT_NONE when it is not in the queue */
    Estimate estimate;
    Problem problem;
    Id table;                    /* the first that it occupies or that is kept for it */
    const char *message_state;   /* of the latest message to it, or NULL */
    const char *message_trouble; /* or NULL */
    bool call_aloud;             /* it is paged, and no message has told it or is about to */
} Standing;

extern const char *const problem_names[];

#define STANDING_ESTIMATE(member)                                                                  \
    {                                                                                              \
        .name = "estimate_" #member, .kind = FIELD_INT,                                            \
        .offset = offsetof(Standing, estimate.member)                                              \
    }
#define STANDING_WAIT_FIELDS                                                                       \
    FIELD(Standing, position, INT), STANDING_ESTIMATE(minutes), STANDING_ESTIMATE(low),            \
        STANDING_ESTIMATE(high), FIELD(Standing, problem, ENUM, .names = problem_names)

/* The first has no phone number, and is what mutations answer. */
extern const Shape standing_outline_shape, standing_shape;
extern const Action party_query, parties_query;

/* As the party is now, however old the row that is given. NULL for NULL. */
const Standing *standing_of(Txn *txn, const Party *party);

/* The same for a queued party whose estimate is at hand. */
const Standing *standing_estimated(Txn *txn, Id id, Estimate estimate);

/* The whole queue, as a list of Standing, for the price of one estimate. */
List standing_of_queue(Txn *txn);
