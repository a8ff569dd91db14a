/* The links between the tills and the server. */
#pragma once

#include "tests/sim/node.h"

/* A push and then a pull, as far as the link lets them get. */
void network_sync(Node *till);
