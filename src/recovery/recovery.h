/* Pausing a restored site, and reopening it. */
#pragma once

#include "site/pause.h"

typedef struct {
    Time backup_at;
} PauseArgs;

extern const MutationType recovery_pause; /* the server's own */

extern const Domain recovery_domain;
