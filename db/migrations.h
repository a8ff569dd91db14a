/* The files in db/migrations, built into the program, oldest first and ending in NULL. A store
 * records how many it has had. They serve every kind of store, the replica included. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

extern const char *const migrations[];

/* Fails when a store, which `place` names, has had more of them than there are. */
bool migrations_know(int64_t had, const char *place, GError **error);

/* The name of every table that they make, for the caller to free. */
GStrv migrations_tables(void);
