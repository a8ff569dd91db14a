/* A program's data folder and the files in it. */
#pragma once

#include "base/secret.h"

/* `given`, or else the program's folder under XDG_DATA_HOME. Where that variable is not set, root
 * and its owner get the program's folder in /var/lib, if there is one. The caller frees it. */
char *folder_choose(const char *given, const char *program);

/* If the process is root's and the folder another user's, becomes that user for good, so that
 * nothing is written there that they cannot read. */
bool folder_become_owner(const char *folder, GError **error);

/* Makes the folder, for its owner alone, unless it is there. */
bool folder_make(const char *folder, GError **error);

/* Makes durable the names that were made, changed or removed in it. */
bool folder_sync(const char *folder, GError **error);

bool folder_has(const char *folder, const char *name);

/* Replaces a file whole and durably, with mode 0600. */
bool folder_write(const char *folder, const char *name, const char *text, GError **error);

/* Reads a key file, for the caller to unref. */
GKeyFile *folder_read_settings(const char *folder, const char *name, GError **error);

/* A private key, as a file of its own. */
bool folder_write_key(const char *folder, const char *name, const Key *key, GError **error);
bool folder_read_key(const char *folder, const char *name, Key *key, GError **error);
