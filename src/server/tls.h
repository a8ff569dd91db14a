/* The server's own certificate, and the operator's. */
#pragma once

#include "server/config.h"

#include <openssl/ssl.h>

/* Writes a self-signed certificate for the list in `host`, if any, and the loopback names. */
bool tls_create_certificate(const char *folder, const char *host, GError **error);

typedef struct {
    SSL_CTX *own;
    SSL_CTX *front; /* what connections start with: the operator's certificate, if there is one */
    uint8_t key_hash[32];
} Tls;

/* The caller closes it even after a failure. */
bool tls_open(Tls *tls, const Config *config, GError **error);
void tls_close(Tls *tls);
