/* A push service and its browser in one, written from the RFCs apart from the product's code. It
 * checks the VAPID token and decrypts. A push that it took has its payload's members, the payload
 * as "plain", and "path", "key", "Authorization", "TTL", "Urgency" and "Topic". */
#pragma once

#include "tests/support/fake_server.h"

/* The browser of RFC 8291's example. */
#define FAKE_PUSH_P256DH                                                                           \
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
#define FAKE_PUSH_AUTH "BTBZMqHH6r4Tts7J_aSIgg"

FakeServer *fake_push_new(void);

/* The lines of usherd.conf that name it. */
const char *fake_push_settings(FakeServer *push);

/* The JSON that subscribes with an endpoint at a path of it, such as "/phone". */
const char *fake_push_subscription(FakeServer *push, const char *path);
