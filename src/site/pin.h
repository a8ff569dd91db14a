/* PINs and their hashes. A hash takes a few milliseconds. */
#pragma once

#include "base/secret.h"

enum { PIN_MIN_DIGITS = 4, PIN_MAX_DIGITS = 12 };

bool pin_is_valid(const char *pin);
bool pin_is_hash(const char *text, Pool *pool);

/* The salt must be unique to this use. The text is in the pool. */
const char *pin_hash(const char *pin, Key salt, Pool *pool);

/* The hash may be NULL, which nothing matches. */
bool pin_matches(const char *pin, const char *hash, Pool *pool);
