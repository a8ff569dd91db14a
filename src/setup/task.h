/* From what a person typed to a mutation's arguments, and from its result to words. */
#pragma once

#include "setup/term.h"

typedef struct {
    const Topic *topic;
    const Task *task;
    const void *chosen; /* the row that it is about, or NULL */
} Job;

List task_terms(Job job, Pool *pool);

/* Whether it is about a row. */
bool task_needs_row(Job job);

/* Whether it changes the chosen row's own members, which its form then starts from. */
bool task_is_edit(Job job);

/* What a term's blank starts with: the chosen row's value, or the default. */
const char *task_text(Txn *txn, Job job, const Term *term);

/* The mutation's arguments, in the pool. `texts` has one for each term, or NULL for what was not
 * given or is to stay. Fails with ERROR_INPUT, and sets `wrong` to the term at fault or to -1. */
void *task_read(Txn *txn, Job job, const char *const *texts, Pool *pool, int *wrong,
                GError **error);

/* Makes arguments those of a dry run, or not. False if the mutation has none. */
bool task_set_dry(const Task *task, void *args, bool is_dry);

#define TASK_LINK_USE                                                                              \
    "On that machine, run \"usher enrol LINK\" with this link. It works once, for a day."

typedef struct {
    const char *headline; /* such as "Added Screen 1." */
    List notes;           /* texts: warnings, and the rows of a dry run */
    const char *secret;   /* a link or a token, which is shown only once; or NULL */
    const char *secret_use;
} Outcome;

/* Of an accepted mutation's result. */
Outcome task_outcome(Txn *txn, Job job, const char *body, bool was_dry);
