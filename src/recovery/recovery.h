/* Pausing a restored site, and reopening it. */
#pragma once

#include "site/pause.h"
#include "site/terminal.h"

typedef struct {
    Time backup_at;
} PauseArgs;

/* A terminal's word that the store lacks what it pulled at `synced_at`. */
typedef struct {
    const char *cursor;
    Time synced_at;
} LossArgs;

/* What becomes of the lots that have run out. With such lots, one of the two is needed. */
typedef struct {
    int64_t lot_minutes;
    bool close_lots;
} ReopenArgs;

typedef struct {
    Pause pause;
    bool paused;
    List heard, unheard; /* names of the terminals that have sent their work again, and the rest */
    int64_t inbox, strays, overdue_lots;
    List warnings;
} Recovery;

extern const MutationType recovery_pause; /* the server's own */
extern const MutationType recovery_report_loss, recovery_reopen;
extern const Action recovery_query;

extern const Domain recovery_domain;
