/* A Feistel network over the next power of four, with SipHash for its rounds. A value that falls
 * outside the range goes through again, which keeps it a permutation. */
#include "room/shuffle.h"

#include <sodium.h>

/* Narrower halves or fewer rounds would leave small crowds visibly uneven. */
enum { ROUNDS = 8, MIN_HALF_BITS = 3 };

G_STATIC_ASSERT(sizeof(Id) == crypto_shorthash_KEYBYTES);

static uint64_t scramble(const Id *seed, uint64_t round, uint64_t half)
{
    uint64_t in = GUINT64_TO_LE(half * ROUNDS + round), out;
    crypto_shorthash((uint8_t *)&out, (const uint8_t *)&in, sizeof in, seed->bytes);
    return GUINT64_FROM_LE(out);
}

int64_t shuffle(Id seed, int64_t count, int64_t index)
{
    g_assert(index >= 0 && index < count);
    unsigned bits = MAX((g_bit_storage((gulong)count - 1) + 1) / 2, MIN_HALF_BITS);
    uint64_t mask = (UINT64_C(1) << bits) - 1, value = (uint64_t)index;
    do {
        for (uint64_t round = 0; round < ROUNDS; round++) {
            uint64_t low = value & mask;
            value = low << bits | ((value >> bits ^ scramble(&seed, round, low)) & mask);
        }
    } while (value >= (uint64_t)count);
    return (int64_t)value;
}
