/* A guest's side of the proof of work. */
#pragma once

#include "tests/support/venue.h"

/* The proof that answers a "proof_needed" refusal. The caller frees it. */
char *prover_solve(json_t *refusal);

/* The request with a proof in its body, for which it asks the server first. It has no token,
 * unless it names one. */
Request prover_prove(Venue *venue, Request request);
