/* A limit on wrong guesses at a secret that the server checks for a kiosk. Each kiosk has counts of
 * its own, so that a passer-by cannot lock anyone out of a till. */
#pragma once

#include "model/action.h"

typedef struct {
    const char *what; /* such as "PIN" */
    int64_t tries;    /* between pauses */
    Time pause;
    int64_t doublings; /* of the pause, at most */
} TryLimit;

extern const Table tries_table;
extern const Reason reason_wrong_secret;

/* These count for the actor and the subject, which may be none. The first refuses during a pause.
 * The second always refuses, and returns NULL. */
bool tries_allow(Txn *txn, const TryLimit *limit, Id subject);
const void *tries_refuse(Txn *txn, const TryLimit *limit, Id subject);
void tries_clear(Txn *txn, const TryLimit *limit, Id subject);
