/* What libevent leaves open: every connection is TLS, and both their number and the memory that
 * their requests take have a cap. There is one gate in a process. */
#pragma once

#include <event2/http.h>
#include <openssl/ssl.h>

void gate_guard(struct evhttp *http, struct evhttp_bound_socket *socket, SSL_CTX *tls);

size_t gate_max_connections(void);

/* Must come before the listening socket is closed. */
void gate_close(void);

/* The request is being answered, so what it took no longer counts. */
void gate_release(struct bufferevent *stream);
