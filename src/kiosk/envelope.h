/* Texts that only the holder of one signing key can read: X25519 on the Ed25519 keys that the
 * server and the terminals already have. */
#pragma once

#include "base/secret.h"

/* The key that only these two can work out. False when the public key is not one. */
bool envelope_shared_key(const Signer *own, Bytes public_key, Key *shared);

/* `once` must be secret and seal nothing else; whoever keeps it can open the envelope. Gives
 * base64url, or NULL for a bad public key. */
const char *envelope_seal(const char *text, Bytes public_key, const Key *once, Pool *pool);

/* NULL unless it was sealed for this signer. */
const char *envelope_open(const char *sealed, const Signer *signer, Pool *pool);

/* The same with a key that both ends have. One text always seals alike. */
const char *envelope_lock(const char *text, const Key *key, Pool *pool);
const char *envelope_unlock(const char *sealed, const Key *key, Pool *pool);
