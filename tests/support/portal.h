/* What a terminal may meet in place of its server: it listens on loopback, on a thread of its own,
 * and gives one caller at a time the same reply. */
#pragma once

typedef struct {
    const char *keys; /* a server's folder, with whose key it speaks TLS; NULL for none */
    const char *reply;
    enum { PORTAL_CLOSES, PORTAL_HANGS, PORTAL_DRIBBLES } then;
} PortalPlan;

typedef struct Portal Portal;

Portal *portal_new(PortalPlan plan);
void portal_free(Portal *portal);
int portal_port(const Portal *portal);
