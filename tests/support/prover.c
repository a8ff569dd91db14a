#include "tests/support/prover.h"

#include <sodium.h>
#include <string.h>

char *prover_solve(json_t *refusal)
{
    const char *challenge = venue_string(refusal, "challenge");
    json_int_t bits = venue_number(refusal, "bits");
    for (unsigned n = 0;; n++) {
        char proof[64];
        uint8_t hash[crypto_hash_sha256_BYTES];
        int length = g_snprintf(proof, sizeof proof, "%.50s.%u", challenge, n);
        crypto_hash_sha256(hash, (const uint8_t *)proof, (unsigned)length);
        uint32_t head;
        memcpy(&head, hash, sizeof head);
        if ((uint64_t)GUINT32_FROM_BE(head) >> (32 - bits) == 0)
            return g_strdup(proof);
    }
}

Request prover_prove(Venue *venue, Request request)
{
    request.token = request.token ? request.token : "";
    g_autofree char *proof = prover_solve(venue_expect(venue, 403, request));
    json_t *body = json_loads(request.body, 0, NULL);
    json_object_set_new(body, "proof", json_string(proof));
    g_autofree char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    request.body = venue_text(venue, "%s", text);
    return request;
}
