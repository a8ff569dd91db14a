/* A store that fails on demand. */
#pragma once

#include "db/db.h"

typedef struct {
    Id unwritable;       /* writing a row with this id fails, unless it is none */
    int failing_commits; /* the next so many fail */
    int commits;         /* that went through */
} RigFaults;

/* Takes over the connection. The faults must outlive it. */
Db *rig_db_wrap(Db *db, RigFaults *faults);

/* Runs SQL on a file behind its owner's back. */
void rig_db_execute(const char *path, const char *sql);
