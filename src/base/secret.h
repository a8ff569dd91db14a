/* A program's private key, and the secrets that follow from it. */
#pragma once

#include "base/id.h"
#include "base/pool.h"

typedef struct {
    const uint8_t *at;
    size_t size;
} Bytes;

typedef struct {
    uint8_t bytes[32];
} Key;

enum { SECRET_PUBLIC_KEY_SIZE = 32, SECRET_SIGNATURE_SIZE = 64 };

/* Bytes that only the key's holder can work out, different for each purpose and id. */
Key secret_derive(const Key *key, const char *purpose, Id id);

/* The first half of them, as an id. */
Id secret_derive_id(const Key *key, const char *purpose, Id id);

/* A bearer token, "SITE.SECRET"; the owner's has no site. The caller frees it. */
char *secret_token(const Key *key, const char *site, Id id);

/* What is stored in a token's place. */
Id secret_token_hash(const char *token);

/* Ed25519, with the key as its seed. */
typedef struct {
    uint8_t public_key[SECRET_PUBLIC_KEY_SIZE], private_key[64];
} Signer;

Signer secret_signer(const Key *key);

/* Base64url without padding. The caller frees the text. */
char *secret_encode(Bytes bytes);
bool secret_decode(const char *text, Pool *pool, Bytes *bytes);
