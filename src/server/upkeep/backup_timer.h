/* The thread that makes the scheduled backups, and logs how each went. */
#pragma once

#include "server/config.h"

typedef struct BackupTimer BackupTimer;

/* NULL when there are none to make. */
BackupTimer *backup_timer_start(const Config *config);

/* Gives up one that is under way. */
void backup_timer_stop(BackupTimer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BackupTimer, backup_timer_stop)
