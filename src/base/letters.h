/* Codes for people to read and type, in letters that are not mistaken for one another. */
#pragma once

#include "base/secret.h"

#define LETTERS "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

/* Up to 32 letters of five bits each. */
const char *letters_spell(const Key *secret, size_t length, Pool *pool);

/* Such a code as it was meant, whatever its case, spaces and hyphens. The caller frees it. */
char *letters_read(const char *typed);
