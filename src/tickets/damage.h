/* A terminal's word that its replica was damaged and has been rebuilt.
 *
 * If work may be lost, so may sales from its stock. Those allotments then pass to nobody: no till
 * sells them and neither does the server, until a manager revokes them. */
#pragma once

#include "model/action.h"

typedef struct {
    const char *folder; /* where the damaged files are, within the terminal's own */
    int64_t saved;      /* queued changes that could be read */
    bool is_whole;      /* those were all */
} DamageArgs;

extern const MutationType damage_report;
