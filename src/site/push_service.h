/* Where a Web Push may go. A browser names the address, so only those of known services count. */
#pragma once

#include "model/txn.h"

typedef struct {
    const char *public_key;      /* of VAPID, in base64url */
    const char *const *services; /* origins besides the known ones, ending in NULL; may be NULL */
} PushSetup;

/* NULL on a server that sends no pushes, and on a terminal. */
const PushSetup *txn_push_setup(const Txn *txn);

/* Such as "https://fcm.googleapis.com", or NULL unless the endpoint is at a service. */
const char *push_service_origin(const PushSetup *setup, const char *endpoint, Pool *pool);
