#include "tests/support/fake_push.h"

#include "model/json.h"

#include <event2/buffer.h>
#include <openssl/ec.h>
#include <openssl/kdf.h>
#include <openssl/x509.h>
#include <string.h>

#define CONTACT "mailto:it@kino.example"
#define SECRET "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"

enum { POINT = 65, SALT = 16, HEAD = SALT + 4 + 1 + POINT, TAG = 16, MAX_BODY = 4096 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ECDSA_SIG, ECDSA_SIG_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_MD_CTX, EVP_MD_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY, EVP_PKEY_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY_CTX, EVP_PKEY_CTX_free)

#define LITERAL(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

static Bytes decode(const char *text, Pool *pool)
{
    Bytes bytes;
    return secret_decode(text, pool, &bytes) ? bytes : LITERAL("");
}

static Bytes join(Bytes first, Bytes second, Pool *pool)
{
    uint8_t *both = POOL_NEW(pool, uint8_t, first.size + second.size);
    memcpy(both, first.at, first.size);
    memcpy(both + first.size, second.at, second.size);
    return (Bytes){both, first.size + second.size};
}

/* These two put the raw key in DER. */
static EVP_PKEY *public_key(Bytes point, Pool *pool)
{
    Bytes der = join(decode("MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgA", pool), point, pool);
    return d2i_PUBKEY(NULL, &der.at, (long)der.size);
}

static EVP_PKEY *browser_key(Pool *pool)
{
    Bytes der = join(join(LITERAL("\x30\x31\x02\x01\x01\x04\x20"), decode(SECRET, pool), pool),
                     LITERAL("\xa0\x0a\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07"), pool);
    return d2i_PrivateKey(EVP_PKEY_EC, NULL, &der.at, (long)der.size);
}

static bool is_signed(const char *text, Bytes numbers, Bytes point, Pool *pool)
{
    g_autoptr(EVP_PKEY) key = public_key(point, pool);
    g_autoptr(ECDSA_SIG) signature = ECDSA_SIG_new();
    g_autoptr(EVP_MD_CTX) context = EVP_MD_CTX_new();
    if (!key || numbers.size != 64)
        return false;
    ECDSA_SIG_set0(signature, BN_bin2bn(numbers.at, 32, NULL),
                   BN_bin2bn(numbers.at + 32, 32, NULL));
    uint8_t der[80];
    int size = i2d_ECDSA_SIG(signature, &(uint8_t *){der});
    return EVP_DigestVerifyInit(context, NULL, EVP_sha256(), NULL, key) == 1 &&
           EVP_DigestVerify(context, der, (size_t)size, (const uint8_t *)text, strlen(text)) == 1;
}

static bool claims_hold(const FakeServer *push, Bytes head, Bytes payload)
{
    g_autoptr(json_t) header = json_loadb((const char *)head.at, head.size, 0, NULL);
    g_autoptr(json_t) claims = json_loadb((const char *)payload.at, payload.size, 0, NULL);
    const char *algorithm, *audience, *subject;
    json_int_t expiry;
    return !json_unpack(header, "{ss}", "alg", &algorithm) && g_str_equal(algorithm, "ES256") &&
           !json_unpack(claims, "{ss ss sI}", "aud", &audience, "sub", &subject, "exp", &expiry) &&
           g_str_equal(audience, push->url) && g_str_equal(subject, CONTACT) &&
           SECONDS(expiry) > clock_now() && SECONDS(expiry) <= clock_now() + DAYS(1);
}

/* The key that signed, or NULL. */
static const char *check_vapid(const FakeServer *push, const char *header, Pool *pool)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^vapid t=(([\\w-]+)\\.([\\w-]+))\\.([\\w-]+), ?k=([\\w-]+)$", header, 0, 0);
    return g_strv_length(parts) > 5 &&
                   claims_hold(push, decode(parts[2], pool), decode(parts[3], pool)) &&
                   is_signed(parts[1], decode(parts[4], pool), decode(parts[5], pool), pool)
               ? pool_text(pool, parts[5])
               : NULL;
}

static Bytes hkdf(Bytes salt, Bytes material, Bytes info, size_t size, Pool *pool)
{
    g_autoptr(EVP_PKEY_CTX) context = EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, NULL);
    uint8_t *out = POOL_NEW(pool, uint8_t, size);
    EVP_PKEY_derive_init(context);
    EVP_PKEY_CTX_set_hkdf_md(context, EVP_sha256());
    EVP_PKEY_CTX_set1_hkdf_salt(context, salt.at, (int)salt.size);
    EVP_PKEY_CTX_set1_hkdf_key(context, material.at, (int)material.size);
    EVP_PKEY_CTX_add1_hkdf_info(context, info.at, (int)info.size);
    EVP_PKEY_derive(context, out, &size);
    return (Bytes){out, size};
}

static const char *decrypt(Bytes body, Pool *pool)
{
    if (body.size <= HEAD + TAG || body.size > MAX_BODY || body.at[SALT + 4] != POINT)
        return NULL;
    Bytes salt = {body.at, SALT}, point = {body.at + HEAD - POINT, POINT};
    g_autoptr(EVP_PKEY) ours = browser_key(pool), theirs = public_key(point, pool);
    g_autoptr(EVP_PKEY_CTX) exchange = EVP_PKEY_CTX_new(ours, NULL);
    uint8_t shared[32];
    if (EVP_PKEY_derive_init(exchange) != 1 || EVP_PKEY_derive_set_peer(exchange, theirs) != 1 ||
        EVP_PKEY_derive(exchange, shared, &(size_t){sizeof shared}) != 1)
        return NULL;
    Bytes info =
        join(join(LITERAL("WebPush: info\0"), decode(FAKE_PUSH_P256DH, pool), pool), point, pool);
    Bytes material =
        hkdf(decode(FAKE_PUSH_AUTH, pool), (Bytes){shared, sizeof shared}, info, 32, pool);
    Bytes key = hkdf(salt, material, LITERAL("Content-Encoding: aes128gcm\0"), 16, pool);
    Bytes nonce = hkdf(salt, material, LITERAL("Content-Encoding: nonce\0"), 12, pool);
    g_autoptr(EVP_CIPHER_CTX) cipher = EVP_CIPHER_CTX_new();
    int size = (int)body.size - HEAD - TAG;
    uint8_t *plain = POOL_NEW(pool, uint8_t, body.size);
    EVP_DecryptInit(cipher, EVP_aes_128_gcm(), key.at, nonce.at);
    EVP_DecryptUpdate(cipher, plain, &(int){0}, body.at + HEAD, size);
    EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, TAG, (void *)(body.at + HEAD + size));
    if (EVP_DecryptFinal(cipher, plain + size, &(int){0}) != 1 || plain[size - 1] != 2)
        return NULL;
    plain[size - 1] = '\0';
    return (const char *)plain;
}

static int handle(FakeServer *push, struct evhttp_request *request, const char *body,
                  json_t **answer G_GNUC_UNUSED)
{
    g_autoptr(Pool) pool = pool_new();
    const char *key = check_vapid(push, fake_server_header(request, "Authorization"), pool);
    if (!key)
        return 403;
    size_t size = evbuffer_get_length(evhttp_request_get_input_buffer(request)) - 1;
    const char *plain = decrypt((Bytes){(const uint8_t *)body, size}, pool);
    if (!plain || !*fake_server_header(request, "TTL") ||
        !g_str_equal(fake_server_header(request, "Content-Encoding"), "aes128gcm") ||
        !g_regex_match_simple("^[\\w-]{0,32}$", fake_server_header(request, "Topic"), 0, 0))
        return 400;
    json_t *taken = json_pack("{ss ss ss}", "plain", plain, "key", key, "path",
                              evhttp_request_get_uri(request));
    json_object_update_new(taken, json_loads(plain, 0, NULL));
    static const char *const headers[] = {"Authorization", "TTL", "Urgency", "Topic", NULL};
    for (const char *const *name = headers; *name; name++)
        json_object_set_new(taken, *name, json_string(fake_server_header(request, *name)));
    fake_server_take(push, taken);
    return 201;
}

FakeServer *fake_push_new(void)
{
    return fake_server_new(handle);
}

const char *fake_push_settings(FakeServer *push)
{
    return pool_printf(push->pool, "[push]\ncontact=" CONTACT "\nservices=%s\n", push->url);
}

const char *fake_push_subscription(FakeServer *push, const char *path)
{
    return pool_printf(push->pool,
                       "{\"endpoint\":\"%s%s\",\"p256dh\":\"" FAKE_PUSH_P256DH
                       "\",\"auth\":\"" FAKE_PUSH_AUTH "\"}",
                       push->url, path);
}
