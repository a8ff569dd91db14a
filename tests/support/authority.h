/* A certificate authority in a venue's folder, made with openssl(1). Texts belong to the venue. */
#pragma once

#include "tests/support/venue.h"

/* The file to trust. */
const char *authority_root(Venue *venue);

/* Returns a file with a certificate and then its key. `names` is such as "DNS:a.test,IP:127.0.0.1".
 * With -1 days it has expired. */
const char *authority_issue(Venue *venue, const char *names, int days);
