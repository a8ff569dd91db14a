#pragma once

#include "server/config.h"

/* Serves HTTPS until SIGTERM or SIGINT, then answers the requests that it has begun and returns. */
bool loop_serve(Config *config, GError **error);
