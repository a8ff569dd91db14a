#include "base/secret.h"

#include <sodium.h>
#include <string.h>

static const int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

Key secret_derive(const Key *key, const char *purpose, Id id)
{
    Key out;
    Id source = id_of_text(id, purpose);
    crypto_generichash(out.bytes, sizeof out.bytes, source.bytes, sizeof source.bytes, key->bytes,
                       sizeof key->bytes);
    return out;
}

Id secret_derive_id(const Key *key, const char *purpose, Id id)
{
    Key secret = secret_derive(key, purpose, id);
    Id half;
    memcpy(half.bytes, secret.bytes, sizeof half.bytes);
    return half;
}

char *secret_token(const Key *key, const char *site, Id id)
{
    /* A terminal chooses its mutations' ids, so the id alone would give it other sites' tokens. */
    Key secret = secret_derive(key, "token", site ? id_of_text(id, site) : id);
    g_autofree char *text = secret_encode((Bytes){secret.bytes, 24});
    return site ? g_strconcat(site, ".", text, NULL) : g_strconcat("owner_", text, NULL);
}

Id secret_token_hash(const char *token)
{
    return id_of_text(ID_NONE, token);
}

Signer secret_signer(const Key *key)
{
    Signer signer;
    Key seed = secret_derive(key, "signing", ID_NONE);
    crypto_sign_seed_keypair(signer.public_key, signer.private_key, seed.bytes);
    return signer;
}

char *secret_encode(Bytes bytes)
{
    size_t size = sodium_base64_encoded_len(bytes.size, base64url);
    return sodium_bin2base64(g_malloc(size), size, bytes.at, bytes.size, base64url);
}

bool secret_decode(const char *text, Pool *pool, Bytes *bytes)
{
    size_t length = strlen(text);
    uint8_t *decoded = POOL_NEW(pool, uint8_t, length);
    bytes->at = decoded;
    return sodium_base642bin(decoded, length, text, length, NULL, &bytes->size, NULL, base64url) ==
           0;
}
