/* The engine's part in a restore: what a paused site refuses, and what lost work may do. */
#pragma once

#include "sync/engine.h"
#include "sync/txn.h"

typedef enum {
    RULING_USUAL,
    RULING_STOPPED,  /* by the pause */
    RULING_NEEDLESS, /* the store has it, or has lost nothing */
    RULING_REPEAT,   /* lost online work that runs again */
} Ruling;

/* Also marks the step as an echo, if it may be one. */
Ruling restored_ruling(Txn *txn, const Mutation *mutation);

/* Copies the site's pause into its head, after a mutation that may have changed it. */
void restored_note(Txn *txn, const MutationType *type);
