/* The owner's way to a server: its certificate and the owner's token, in place of a link. */
#pragma once

#include "terminal/https.h"

/* What is NULL comes from the server's folder. */
typedef struct {
    const char *folder, *address, *certificate, *token_file;
} OwnerWay;

/* Fills in the link, from the pool, and gives a client for it that the caller frees. */
Https *owner_connect(OwnerWay way, Link *link, Pool *pool, GError **error);

/* The name of this machine's time zone, or "UTC", for a new site. The caller frees it. */
char *owner_zone(void);
