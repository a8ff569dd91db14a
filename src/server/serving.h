/* What `usherd serve` does around its loop. */
#pragma once

#include "server/config.h"

/* Takes custody of the folder, waits for a PostgreSQL that is away, and serves with scheduled
 * backups until a signal. */
bool serving_run(Config *config, GError **error);
