/* The server's own certificate, and the operator's. */
#pragma once

#include "server/config.h"

#include <openssl/ssl.h>

/* Writes a self-signed certificate for the list in `host`, if any, and the loopback names. */
bool tls_create_certificate(const char *folder, const char *host, GError **error);

/* Writes it again for the key that the folder has. */
bool tls_renew_certificate(const char *folder, const char *host, GError **error);

typedef struct {
    SSL_CTX *own;
    SSL_CTX *front; /* what connections start with: the operator's certificate, if there is one */
    uint8_t key_hash[32];
} Tls;

/* It must not move. The caller closes it even after a failure. */
bool tls_open(Tls *tls, const Config *config, GError **error);
void tls_close(Tls *tls);

/* Changes what new connections get, or else nothing. Refuses a public certificate that has expired,
 * and another key than the one that terminals trust. */
bool tls_reload(Tls *tls, const Config *config, GError **error);

Time tls_expiry(const SSL_CTX *context);

/* Whether the client has asked for the terminals' name, at any point of the handshake. */
bool tls_is_for_terminal(const SSL *connection);
