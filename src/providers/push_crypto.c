#include "providers/push_crypto.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/param_build.h>
#include <string.h>

enum { NUMBER_SIZE = 32, TAG_SIZE = 16, RECORD_SIZE = 4096, LAST_RECORD = 2, MAX_DER_SIZE = 72 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BIGNUM, BN_clear_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BN_CTX, BN_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EC_GROUP, EC_GROUP_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EC_POINT, EC_POINT_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ECDSA_SIG, ECDSA_SIG_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_MD_CTX, EVP_MD_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY, EVP_PKEY_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY_CTX, EVP_PKEY_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OSSL_PARAM, OSSL_PARAM_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OSSL_PARAM_BLD, OSSL_PARAM_BLD_free)

/* For calls that no input can make fail. */
static void must(bool succeeded)
{
    if (!succeeded)
        g_error("OpenSSL cannot do the cryptography of Web Push");
}

PushKey push_crypto_key(Key secret)
{
    PushKey key;
    g_autoptr(EC_GROUP) curve = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1);
    g_autoptr(EC_POINT) point = EC_POINT_new(curve);
    g_autoptr(BN_CTX) scratch = BN_CTX_new();
    g_autoptr(BIGNUM) number = BN_bin2bn(secret.bytes, NUMBER_SIZE, NULL);
    must(BN_nnmod(number, number, EC_GROUP_get0_order(curve), scratch) &&
         BN_bn2binpad(number, key.secret.bytes, NUMBER_SIZE) > 0 &&
         EC_POINT_mul(curve, point, number, NULL, NULL, scratch) &&
         EC_POINT_point2oct(curve, point, POINT_CONVERSION_UNCOMPRESSED, key.point,
                            sizeof key.point, scratch) == sizeof key.point);
    return key;
}

/* NULL for a point that is not on the curve. The secret may be NULL. */
static EVP_PKEY *load(const uint8_t *point, const Key *secret)
{
    g_autoptr(OSSL_PARAM_BLD) build = OSSL_PARAM_BLD_new();
    g_autoptr(BIGNUM) number = secret ? BN_bin2bn(secret->bytes, NUMBER_SIZE, NULL) : NULL;
    must(OSSL_PARAM_BLD_push_utf8_string(build, OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0) &&
         OSSL_PARAM_BLD_push_octet_string(build, OSSL_PKEY_PARAM_PUB_KEY, point,
                                          SUBSCRIPTION_KEY_SIZE) &&
         (!number || OSSL_PARAM_BLD_push_BN(build, OSSL_PKEY_PARAM_PRIV_KEY, number)));
    g_autoptr(OSSL_PARAM) params = OSSL_PARAM_BLD_to_param(build);
    g_autoptr(EVP_PKEY_CTX) context = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    EVP_PKEY *key = NULL;
    must(EVP_PKEY_fromdata_init(context) > 0);
    EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, params);
    return key;
}

static bool agree(const PushKey *key, const uint8_t *point, Key *shared)
{
    g_autoptr(EVP_PKEY) ours = load(key->point, &key->secret);
    g_autoptr(EVP_PKEY) theirs = load(point, NULL);
    g_autoptr(EVP_PKEY_CTX) context = EVP_PKEY_CTX_new(ours, NULL);
    bool agreed = theirs && EVP_PKEY_derive_init(context) > 0 &&
                  EVP_PKEY_derive_set_peer(context, theirs) > 0 &&
                  EVP_PKEY_derive(context, shared->bytes, &(size_t){sizeof shared->bytes}) > 0;
    ERR_clear_error();
    return agreed;
}

/* The first block of HKDF-SHA-256. The info is the label, its NUL, and two points if there are. */
static Key derive(Bytes salt, Key material, const char *label, const uint8_t *theirs,
                  const uint8_t *ours)
{
    g_autoptr(GByteArray) info = g_byte_array_new();
    g_byte_array_append(info, (const uint8_t *)label, (guint)strlen(label) + 1);
    if (theirs) {
        g_byte_array_append(info, theirs, SUBSCRIPTION_KEY_SIZE);
        g_byte_array_append(info, ours, SUBSCRIPTION_KEY_SIZE);
    }
    g_byte_array_append(info, &(uint8_t){1}, 1);
    Key extracted, block;
    must(HMAC(EVP_sha256(), salt.at, (int)salt.size, material.bytes, sizeof material,
              extracted.bytes, NULL) &&
         HMAC(EVP_sha256(), extracted.bytes, sizeof extracted, info->data, info->len, block.bytes,
              NULL));
    return block;
}

Bytes push_crypto_seal(const Subscription *to, const char *plain, const PushKey *key,
                       const uint8_t salt[PUSH_SALT_SIZE], Pool *pool)
{
    g_assert(strlen(plain) <= PUSH_MAX_PLAIN_SIZE);
    Key shared;
    if (!agree(key, to->p256dh.at, &shared))
        return (Bytes){0};
    Bytes salted = {salt, PUSH_SALT_SIZE};
    Key material = derive(to->auth, shared, "WebPush: info", to->p256dh.at, key->point);
    Key cipher_key = derive(salted, material, "Content-Encoding: aes128gcm", NULL, NULL);
    Key nonce = derive(salted, material, "Content-Encoding: nonce", NULL, NULL);

    GByteArray *body = g_byte_array_new();
    g_byte_array_append(body, salt, PUSH_SALT_SIZE);
    g_byte_array_append(body, (const uint8_t *)&(guint32){GUINT32_TO_BE(RECORD_SIZE)}, 4);
    g_byte_array_append(body, &(uint8_t){sizeof key->point}, 1);
    guint start = g_byte_array_append(body, key->point, sizeof key->point)->len;
    g_byte_array_append(body, (const uint8_t *)plain, (guint)strlen(plain));
    guint end = g_byte_array_append(body, &(uint8_t){LAST_RECORD}, 1)->len;
    g_byte_array_set_size(body, end + TAG_SIZE);

    g_autoptr(EVP_CIPHER_CTX) cipher = EVP_CIPHER_CTX_new();
    uint8_t *record = body->data + start, *tag = body->data + end;
    must(EVP_EncryptInit(cipher, EVP_aes_128_gcm(), cipher_key.bytes, nonce.bytes) &&
         EVP_EncryptUpdate(cipher, record, &(int){0}, record, (int)(end - start)) &&
         EVP_EncryptFinal(cipher, tag, &(int){0}) &&
         EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, TAG_SIZE, tag) > 0);
    return (Bytes){pool_adopt(pool, g_byte_array_free(body, FALSE)), end + TAG_SIZE};
}

const char *push_crypto_sign(const PushKey *key, const char *text, Pool *pool)
{
    g_autoptr(EVP_PKEY) pair = load(key->point, &key->secret);
    g_autoptr(EVP_MD_CTX) context = EVP_MD_CTX_new();
    uint8_t der[MAX_DER_SIZE], numbers[2 * NUMBER_SIZE];
    size_t size = sizeof der;
    must(EVP_DigestSignInit(context, NULL, EVP_sha256(), NULL, pair) > 0 &&
         EVP_DigestSign(context, der, &size, (const uint8_t *)text, strlen(text)) > 0);
    g_autoptr(ECDSA_SIG) signature = d2i_ECDSA_SIG(NULL, &(const uint8_t *){der}, (long)size);
    must(signature && BN_bn2binpad(ECDSA_SIG_get0_r(signature), numbers, NUMBER_SIZE) > 0 &&
         BN_bn2binpad(ECDSA_SIG_get0_s(signature), numbers + NUMBER_SIZE, NUMBER_SIZE) > 0);
    return pool_adopt(pool, secret_encode((Bytes){numbers, sizeof numbers}));
}
