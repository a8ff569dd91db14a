/* A receiver of the signed webhook, written from docs/messages.md. It keeps each body that is
 * signed and fresh, and drops repeats by their id. */
#pragma once

#include "tests/support/fake_server.h"

#define FAKE_PAGER_SECRET "secret-of-the-fake-pager"

FakeServer *fake_pager_new(void);

/* The lines of usherd.conf that point at it. */
const char *fake_pager_settings(FakeServer *pager);
