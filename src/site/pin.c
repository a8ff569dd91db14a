#include "site/pin.h"

#include <sodium.h>
#include <string.h>

/* The prefix stands for the algorithm and its costs, so other costs need another prefix. */
static const char prefix[] = "argon2id-1.";
enum { PASSES = 2, MEMORY_BYTES = 2 << 20 };

typedef struct {
    uint8_t salt[crypto_pwhash_SALTBYTES], hash[32];
} Hashed;

bool pin_is_valid(const char *pin)
{
    size_t digits = strspn(pin, G_CSET_DIGITS);
    return !pin[digits] && digits >= PIN_MIN_DIGITS && digits <= PIN_MAX_DIGITS;
}

static Hashed compute(const char *pin, const uint8_t *salt)
{
    Hashed out;
    memcpy(out.salt, salt, sizeof out.salt);
    if (crypto_pwhash(out.hash, sizeof out.hash, pin, strlen(pin), out.salt, PASSES, MEMORY_BYTES,
                      crypto_pwhash_ALG_ARGON2ID13) != 0)
        g_error("out of memory for a PIN's hash");
    return out;
}

static const Hashed *parse(const char *text, Pool *pool)
{
    Bytes bytes;
    bool is_whole = text && g_str_has_prefix(text, prefix) &&
                    secret_decode(text + strlen(prefix), pool, &bytes) &&
                    bytes.size == sizeof(Hashed);
    return is_whole ? (const Hashed *)bytes.at : NULL;
}

bool pin_is_hash(const char *text, Pool *pool)
{
    return parse(text, pool);
}

const char *pin_hash(const char *pin, Key salt, Pool *pool)
{
    Hashed hashed = compute(pin, salt.bytes);
    g_autofree char *text = secret_encode((Bytes){(const uint8_t *)&hashed, sizeof hashed});
    return pool_printf(pool, "%s%s", prefix, text);
}

bool pin_matches(const char *pin, const char *hash, Pool *pool)
{
    const Hashed *known = parse(hash, pool);
    if (!known)
        return false;
    Hashed tried = compute(pin, known->salt);
    return sodium_memcmp(tried.hash, known->hash, sizeof tried.hash) == 0;
}
