/* Takes a mutation into a terminal's queue, by its offline class. */
#pragma once

#include "sync/replica.h"

typedef enum {
    ANSWER_FINAL,   /* the verdict stands: the server's, or a refusal by the terminal itself */
    ANSWER_QUEUED,  /* saved; the verdict is the prediction, which for a fact is final */
    ANSWER_AWAITED, /* saved, and waiting for the server; there is no verdict */
    ANSWER_UNKNOWN, /* the server gave none in time; the inbox will say how it ended */
} AnswerKind;

typedef struct {
    AnswerKind kind;
    Id mutation;
    Verdict verdict;
} Answer;

/* Who is signed in for a step, and who allowed it; or none. */
typedef struct {
    Id staff, approver;
} Crew;

typedef struct {
    const Store *store;
    Id client;
    bool online;
    Crew crew;
    bool is_chore; /* the terminal's own work, for which nobody signs in */
} Submitter;

/* After ANSWER_FINAL the caller must end the batch without committing. The body is in `pool`. */
Answer submit_mutation(Txn *txn, Submitter submitter, const MutationType *type, const void *args,
                       Pool *pool);
