/* The proof of work: "CHALLENGE.N", whose SHA-256 starts with as many zero bits as the challenge
 * says. No node remembers a challenge. It is signed for one errand, which includes the idempotency
 * key, so using a proof again only repeats the first answer. */
#pragma once

#include "base/secret.h"
#include "model/refusal.h"

#define PROOF_LIFE MINUTES(5)

/* What a guest's call has to pay. */
typedef struct {
    const Key *key; /* NULL when no proof is asked */
    int bits;       /* of a new challenge */
} Toll;

/* Status 0 if the proof is good for this purpose, or else a refusal with a new challenge. `proof`
 * may be NULL. */
Verdict proof_check(Toll toll, Id purpose, const char *proof, Time now, Pool *pool);

/* The challenge of a good proof. */
const char *proof_challenge(const char *proof, Pool *pool);

/* How many have asked to join lately. It starts as all zeros. */
typedef struct {
    double count;
    Time at;
} Demand;

/* Counts one more request, and returns the bits to ask of it. */
int proof_bits(Demand *demand, int least, int most, Time now);
