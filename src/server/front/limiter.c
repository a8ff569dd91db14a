#include "server/front/limiter.h"

#include <sodium.h>

enum { SETS = 1 << 16, WAYS = 4, TICKS_PER_MS = 10000 };

typedef struct {
    uint64_t hash;
    int64_t full_at; /* in ticks */
} Entry;

struct Limiter {
    Entry sets[SETS][WAYS];
    uint8_t secret[crypto_shorthash_KEYBYTES]; /* so that nobody can aim at another's set */
};

Limiter *limiter_new(void)
{
    Limiter *limiter = g_new0(Limiter, 1);
    randombytes_buf(limiter->secret, sizeof limiter->secret);
    return limiter;
}

void limiter_free(Limiter *limiter)
{
    g_free(limiter);
}

/* The bucket's entry, or else the one whose place it would take. */
static Entry *find(Limiter *limiter, Bucket bucket, uint64_t *hash)
{
    crypto_shorthash((uint8_t *)hash, (const uint8_t *)&bucket, sizeof bucket, limiter->secret);
    Entry *set = limiter->sets[*hash % SETS], *fullest = set;
    for (Entry *entry = set; entry != set + WAYS; entry++) {
        if (entry->hash == *hash)
            return entry;
        fullest = entry->full_at < fullest->full_at ? entry : fullest;
    }
    return fullest;
}

static Time draw(Limiter *limiter, Bucket bucket, Rate rate, int64_t count, Time now, bool may_wait)
{
    if (!rate.count)
        return 0;
    uint64_t hash;
    Entry *entry = find(limiter, bucket, &hash);
    int64_t tick = now * TICKS_PER_MS, step = rate.period * TICKS_PER_MS / rate.count;
    int64_t full_at = entry->hash == hash ? MAX(entry->full_at, tick) : tick;
    int64_t early = full_at + step - tick - rate.burst * TICKS_PER_MS;
    if (early > 0 && may_wait)
        return (early + TICKS_PER_MS - 1) / TICKS_PER_MS;
    if (count)
        *entry = (Entry){hash, full_at + count * step};
    return 0;
}

Time limiter_wait(Limiter *limiter, Bucket bucket, Rate rate, Time now)
{
    return draw(limiter, bucket, rate, 0, now, true);
}

void limiter_charge(Limiter *limiter, Bucket bucket, Rate rate, int64_t count, Time now)
{
    draw(limiter, bucket, rate, count, now, false);
}

Time limiter_take(Limiter *limiter, Bucket bucket, Rate rate, int64_t count, Time now)
{
    return draw(limiter, bucket, rate, count, now, true);
}
