/* Joining at a kiosk, which pulls the list's settings and no party. */
#pragma once

#include "waitlist/standing.h"

/* Both take a JoinArgs with only an id, a name, a size and a phone. The first needs the server, and
 * answers a Standing with only the place, the wait and the problem. The second is queued, and may
 * follow a first whose answer was lost: one id joins once. */
extern const MutationType kiosk_join, kiosk_join_later;
extern const Shape kiosk_joined_shape;

/* Whether the site has a host stand or has used its list, and takes guests' own joins now. */
bool kiosk_join_is_open(Txn *txn);
