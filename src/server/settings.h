/* Reading usherd.conf. */
#pragma once

#include "base/clock.h"
#include "base/pool.h"

#include <stdbool.h>

#define SETTINGS_FILE "usherd.conf"

/* Refuses a heading or a name that usherd does not have, and a value that is not UTF-8. */
bool settings_check(GKeyFile *file, GError **error);

/* The names under the heading at that place, ending in NULL; NULL past the last heading. */
const char *const *settings_known(size_t place, const char **group);

/* [stripe], or for a further account [stripe NAME]. */
bool settings_is_stripe(const char *group);

/* The value as it is written but for the spaces around it, in the pool; NULL when it is missing or
 * empty. A backslash escapes nothing, since a password may have one. */
const char *settings_text(GKeyFile *file, const char *group, const char *name, Pool *pool);

/* The same for a path, which if it is relative starts from the folder. */
const char *settings_path(GKeyFile *file, const char *group, const char *name, const char *folder,
                          Pool *pool);

/* The same for values with commas between, ending in NULL. */
const char *const *settings_list(GKeyFile *file, const char *group, const char *name, Pool *pool);

/* Reads from 1 to `most` seconds. Leaves `time` as it is when the setting is missing. */
bool settings_seconds(GKeyFile *file, const char *group, const char *name, int most, Time *time,
                      GError **error);

/* Reads a whole number in a range. Leaves it as it is when the setting is missing. */
bool settings_number(GKeyFile *file, const char *group, const char *name, int least, int most,
                     int64_t *number, GError **error);

/* Whether the value is one line of UTF-8. Only such a one may be written. */
bool settings_can_hold(const char *value);

/* Rewrites the folder's file with this one value changed, and its comments kept. */
bool settings_replace(const char *folder, const char *group, const char *name, const char *value,
                      GError **error);
