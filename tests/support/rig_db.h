/* A store that fails on demand. */
#pragma once

#include "db/db.h"

/* The engine tries a mutation in its batch, and then alone. */
enum { RIG_COMMIT_TRIES = 2 };

typedef struct {
    Id unwritable;       /* writing a row with this id fails, unless it is none */
    int failing_commits; /* the next so many fail */
    int denied_commits;  /* the next so many go through, and report failure */
    int fatal_step;      /* counts down with each read, write and commit; from 1 on, all fail */
    int commits;         /* that went through */
    int64_t take; /* unless it is 0, commits are provisional: a new number takes them all back */
} RigFaults;

/* A writer on a SQLite file, which is made if need be, or on the URI of a store. */
Db *rig_db_open(const char *path, GError **error);

/* Takes over the connection. The faults must outlive it. */
Db *rig_db_wrap(Db *db, RigFaults *faults);

/* Runs SQL on a store behind its owner's back. */
void rig_db_execute(const char *path, const char *sql);
