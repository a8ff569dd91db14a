#include "server/front/proof.h"

#include <math.h>
#include <sodium.h>
#include <string.h>

/* Its text, a dot and a number fit one block of SHA-256. */
typedef struct {
    uint8_t seal[16];
    uint8_t salt[8];
    uint8_t expires_at[5]; /* in seconds, little-endian */
    uint8_t bits;
} Challenge;

enum { CHALLENGE_LENGTH = sizeof(Challenge) / 3 * 4, MAX_PROOF_LENGTH = 64 };

/* The most work is asked from this many requests a second, and a quarter of it at half as many. */
static const double busy_per_second = 100;
static const Time demand_memory = SECONDS(5);

static const Reason proof_needed = {403, "proof_needed", "A proof of work is needed"};

static Challenge sealed(Challenge challenge, const Key *key, Id purpose)
{
    memcpy(challenge.seal, purpose.bytes, sizeof challenge.seal);
    Challenge text = challenge;
    crypto_generichash(challenge.seal, sizeof challenge.seal, (const uint8_t *)&text, sizeof text,
                       key->bytes, sizeof key->bytes);
    return challenge;
}

static Verdict challenge_anew(Toll toll, Id purpose, const char *why, Time now, Pool *pool)
{
    Challenge challenge = {.bits = (uint8_t)toll.bits};
    int64_t seconds = GINT64_TO_LE((now + PROOF_LIFE) / SECONDS(1));
    memcpy(challenge.expires_at, &seconds, sizeof challenge.expires_at);
    randombytes_buf(challenge.salt, sizeof challenge.salt);
    challenge = sealed(challenge, toll.key, purpose);
    g_autofree char *text = secret_encode((Bytes){(const uint8_t *)&challenge, sizeof challenge});
    Refusal refusal = refusal_for(&proof_needed, why);
    refusal.more = pool_printf(pool, "{\"challenge\":\"%s\",\"bits\":%d}", text, toll.bits);
    return verdict_of_refusal(&refusal, pool);
}

static bool has_work(const char *proof, unsigned bits)
{
    uint32_t hash[crypto_hash_sha256_BYTES / sizeof(uint32_t)];
    crypto_hash_sha256((uint8_t *)hash, (const uint8_t *)proof, strlen(proof));
    return (uint64_t)GUINT32_FROM_BE(hash[0]) >> (32 - bits) == 0;
}

/* NULL if there is none. */
static const char *fault_of(const Key *key, Id purpose, const char *proof, Time now, Pool *pool)
{
    if (!proof)
        return "Solve the challenge, and send the request again with \"proof\".";
    Bytes bytes;
    if (strlen(proof) > MAX_PROOF_LENGTH || strcspn(proof, ".") != CHALLENGE_LENGTH ||
        !secret_decode(proof_challenge(proof, pool), pool, &bytes))
        return "The proof must be the challenge, a dot and a number.";
    const Challenge *given = (const Challenge *)bytes.at;
    if (sodium_memcmp(sealed(*given, key, purpose).seal, given->seal, sizeof given->seal) != 0)
        return "The challenge was not given for this request.";
    int64_t seconds = 0;
    memcpy(&seconds, given->expires_at, sizeof given->expires_at);
    if (now >= SECONDS(GINT64_FROM_LE(seconds)))
        return "The challenge has expired.";
    return has_work(proof, given->bits) ? NULL : "The proof does not solve the challenge.";
}

Verdict proof_check(Toll toll, Id purpose, const char *proof, Time now, Pool *pool)
{
    const char *fault = fault_of(toll.key, purpose, proof, now, pool);
    return fault ? challenge_anew(toll, purpose, fault, now, pool) : (Verdict){0};
}

const char *proof_challenge(const char *proof, Pool *pool)
{
    return pool_adopt(pool, g_strndup(proof, CHALLENGE_LENGTH));
}

int proof_bits(Demand *demand, int least, int most, Time now)
{
    demand->count = demand->count * exp((double)(demand->at - now) / (double)demand_memory) + 1;
    demand->at = now;
    double per_second = demand->count * (double)SECONDS(1) / (double)demand_memory;
    int bits = most + (int)lround(2 * log2(per_second / busy_per_second));
    return CLAMP(bits, least, most);
}
