/* The files in db/migrations, built into the program, oldest first and ending in NULL. A store
 * records how many it has had. They serve every kind of store, the replica included. */
#pragma once

extern const char *const migrations[];
