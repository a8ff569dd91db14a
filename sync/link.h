/* An enrolment link, usher://ADDRESS/TOKEN/KEY, which is all that a new terminal needs. */
#pragma once

#include "base/secret.h"

/* Terminals ask for this name in the TLS handshake, and so get the server's own key even when the
 * public gets an operator's certificate, whose key may change at each renewal. */
#define LINK_SERVER_NAME "terminals.usher.invalid"

typedef struct {
    const char *address; /* HOST:PORT, or several with commas between */
    const char *token;
    Bytes key_hash; /* SHA-256 of the server's public key */
} Link;

/* These use the pool. */
const char *link_text(const Link *link, Pool *pool);
bool link_parse(const char *text, Pool *pool, Link *link, GError **error);

/* The site that a token names, or NULL. */
const char *link_token_site(const char *token, Pool *pool);

/* Whether the text has only what a host and port can. */
bool link_is_address(const char *text);

bool link_has_port(const char *address);

/* The addresses of a list, without spaces, for the caller to free; NULL if one is no address. */
GStrv link_split_addresses(const char *text);
