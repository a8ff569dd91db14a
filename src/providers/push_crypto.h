/* The P-256 arithmetic of Web Push: encryption (RFC 8291) and VAPID's signature (RFC 8292). */
#pragma once

#include "site/subscription.h"

enum { PUSH_SALT_SIZE = 16, PUSH_MAX_PLAIN_SIZE = 3993 };

typedef struct {
    Key secret; /* big-endian */
    uint8_t point[SUBSCRIPTION_KEY_SIZE];
} PushKey;

/* The pair whose secret is these bytes, taken modulo the group's order. */
PushKey push_crypto_key(Key secret);

/* The body of a push, as one aes128gcm record. The key and the salt must be used only once. Empty
 * when the subscription's key is not on the curve. */
Bytes push_crypto_seal(const Subscription *to, const char *plain, const PushKey *key,
                       const uint8_t salt[PUSH_SALT_SIZE], Pool *pool);

/* ES256, in base64url. */
const char *push_crypto_sign(const PushKey *key, const char *text, Pool *pool);
