/* A certificate authority in a venue's folder, made with openssl(1). Texts belong to the venue. */
#pragma once

#include "tests/support/venue.h"

#include <openssl/ssl.h>

/* The file to trust. */
const char *authority_root(Venue *venue);

/* Returns a file with a certificate and then its key. `names` is such as "DNS:a.test,IP:127.0.0.1".
 * With -1 days it has expired. */
const char *authority_issue(Venue *venue, const char *names, int days);

/* TLS for a fake server, from the cert.pem and key.pem in a folder. The caller frees it. */
SSL_CTX *authority_serve(const char *folder);
