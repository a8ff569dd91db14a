/* Reading that may take long, done on a thread of its own so that no key waits for it.
 *
 * A Study keeps one result level with the replica. It is worked out again after a change: within
 * the turn if that was quick last time, and otherwise by the scholar, for at most a twentieth of
 * the time. Only a result that is dear can therefore lag. */
#pragma once

#include "sync/replica.h"

typedef struct App App;
typedef struct Scholar Scholar;
typedef struct Inquiry Inquiry;

/* The thread has this connection to itself, and takes the caller's signal mask. */
Scholar *scholar_start(const Replica *replica);

/* Errands are finished first. */
void scholar_stop(Scholar *scholar);

/* Readable when something is done. Each turn must then call scholar_hear(). */
int scholar_fd(const Scholar *scholar);
void scholar_hear(App *app);

/* May run on either thread. Gives its result in `pool`, or NULL when the Txn has refused. */
typedef const void *StudyWork(Txn *txn, const void *args, Pool *pool);

/* The arguments are copied byte for byte, so the work may follow only pointers to constants. */
typedef struct {
    StudyWork *work;
    const void *args;
    size_t size;
} Question;

#define QUESTION(work, Args, ...) ((Question){work, &(Args){__VA_ARGS__}, sizeof(Args)})

/* Starts zeroed. */
typedef struct {
    const void *result;  /* NULL until there is one. It lasts until the next call here. */
    const char *refusal; /* or NULL */
    bool is_answered;    /* one of the two is for the present question */
    Inquiry *last, *running;
} Study;

/* Returns the result. It waits only a moment for a new one, and there is a turn when that comes. */
const void *study_follow(App *app, Study *study, Question question);

/* The same, but it waits for the first answer. */
const void *study_need(App *app, Study *study, Question question);

/* For a key that acts on the result: it also waits for a fresh one, unless that is very dear. */
const void *study_await(App *app, Study *study, Question question);

/* The question has changed. The old result stays until there is a new one. */
void study_reopen(Study *study);

/* The question has changed, or the screen is closing. */
void study_clear(Study *study);

/* Work that is done once, whatever screen is open by then. It takes over `pool`, where the
 * arguments live. `tell` runs on the screens' thread, with the result or else the refusal. */
typedef void StudyTeller(App *app, const void *result, const char *refusal);
void study_errand(App *app, StudyWork *work, const void *args, Pool *pool, StudyTeller *tell);
