/* Web Push (RFC 8030). A push replaces any earlier one about the same thing, at the service and on
 * the phone, so any doubt is settled by a retry. Only one thread may make requests. */
#pragma once

#include "providers/provider.h"
#include "providers/push_crypto.h"
#include "site/push_service.h"

enum { WEB_PUSH_MAX_CONTACT = 200 };

typedef struct {
    Provider provider;
    PushSetup setup;
    const char *contact; /* by which a service can reach the operator: a mailto: or https: URL */
    PushKey key;
    struct WebPushToken *tokens;
} WebPush;

/* Its VAPID key follows from the server's, so all nodes have the same. */
const WebPush *web_push_new(const Key *key, const char *contact, const char *const *services,
                            Pool *pool);
