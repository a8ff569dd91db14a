/* Keeps a connection in the epoll set between requests. evhttp stops reading while a request is
 * being answered, which would otherwise cost one or two epoll_ctl() calls each time. */
#pragma once

#include <event2/bufferevent.h>

/* For a TLS connection whose request is being answered. The vigil ends with the connection. */
void vigil_renew(struct bufferevent *stream);
