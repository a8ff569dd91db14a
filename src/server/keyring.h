/* The tokens that belong to no site. The settings have the hash of each, and a file the token. */
#pragma once

#include "base/secret.h"

typedef enum { BEARER_OWNER, BEARER_SCRAPER, BEARER_COUNT } Bearer;

typedef struct {
    const char *file, *setting;
} KeyringPlace;

extern const KeyringPlace keyring_places[BEARER_COUNT];

/* Writes a new token to a file of this name. */
bool keyring_mint(const char *folder, const char *name, Id *hash, GError **error);

/* The hash of the token in a file, or none. */
Id keyring_hash_in(const char *folder, const char *name);

/* Replaces the token, in its file and in the settings. Wherever it is cut short, the token that
 * the settings accept is in that file, or else beside it with ".new" after the name. */
bool keyring_rotate(const char *folder, Bearer bearer, Id *hash, GError **error);
