/* A guest's side of the proof of work. */
#pragma once

#include "tests/support/venue.h"

/* The proof that answers a "proof_needed" refusal. The caller frees it. */
char *prover_solve(json_t *refusal);

/* The request with a proof in its body, for which it asks the server first. */
Request prover_prove(Venue *venue, Request request);

/* Sends it without a token, unless it names one, and with a proof. Fails on another status. */
#define PROVER_EXPECT(venue, status, ...)                                                          \
    venue_expect(venue, status, prover_prove(venue, (Request){__VA_ARGS__}))
