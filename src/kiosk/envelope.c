#include "kiosk/envelope.h"

#include <sodium.h>
#include <string.h>

enum {
    NONCE_SIZE = crypto_secretbox_NONCEBYTES,
    OVERHEAD = NONCE_SIZE + crypto_secretbox_MACBYTES
};

bool envelope_shared_key(const Signer *own, Bytes public_key, Key *shared)
{
    uint8_t theirs[crypto_box_PUBLICKEYBYTES], ours[crypto_box_SECRETKEYBYTES];
    return public_key.size == SECRET_PUBLIC_KEY_SIZE &&
           crypto_sign_ed25519_pk_to_curve25519(theirs, public_key.at) == 0 &&
           crypto_sign_ed25519_sk_to_curve25519(ours, own->private_key) == 0 &&
           crypto_box_beforenm(shared->bytes, theirs, ours) == 0;
}

const char *envelope_lock(const char *text, const Key *key, Pool *pool)
{
    size_t size = strlen(text);
    g_autofree uint8_t *box = g_malloc(OVERHEAD + size);
    Key for_nonce = secret_derive(key, "nonce", ID_NONE);
    crypto_generichash(box, NONCE_SIZE, (const uint8_t *)text, size, for_nonce.bytes,
                       sizeof for_nonce.bytes);
    crypto_secretbox_easy(box + NONCE_SIZE, (const uint8_t *)text, size, box, key->bytes);
    return pool_adopt(pool, secret_encode((Bytes){box, OVERHEAD + size}));
}

const char *envelope_unlock(const char *sealed, const Key *key, Pool *pool)
{
    Bytes box;
    if (!secret_decode(sealed, pool, &box) || box.size < OVERHEAD)
        return NULL;
    char *text = POOL_NEW(pool, char, box.size - OVERHEAD + 1);
    return crypto_secretbox_open_easy((uint8_t *)text, box.at + NONCE_SIZE, box.size - NONCE_SIZE,
                                      box.at, key->bytes) == 0
               ? text
               : NULL;
}

/* SENDER.BOX */
const char *envelope_seal(const char *text, Bytes public_key, const Key *once, Pool *pool)
{
    Signer sender = secret_signer(once);
    Key shared;
    if (!envelope_shared_key(&sender, public_key, &shared))
        return NULL;
    g_autofree char *from = secret_encode((Bytes){sender.public_key, sizeof sender.public_key});
    return pool_printf(pool, "%s.%s", from, envelope_lock(text, &shared, pool));
}

const char *envelope_open(const char *sealed, const Signer *signer, Pool *pool)
{
    g_auto(GStrv) parts = g_strsplit(sealed, ".", 2);
    Bytes sender;
    Key shared;
    return g_strv_length(parts) == 2 && secret_decode(parts[0], pool, &sender) &&
                   envelope_shared_key(signer, sender, &shared)
               ? envelope_unlock(parts[1], &shared, pool)
               : NULL;
}
