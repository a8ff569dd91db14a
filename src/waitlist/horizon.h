/* Waits for the part of a list that is too far back to play. It supposes that those parties want
 * a choice's tables as often as the played ones did, and take them in turn. */
#pragma once

#include "waitlist/play.h"

typedef struct Horizon Horizon;

/* For one choice, which must not be empty, from a play that has ended. It lives in the pool. */
const Horizon *horizon_new(const Play *play, const Choice *choice, int64_t size, Pool *pool);

/* With this many parties ahead that were not played. It never falls as they grow. */
Wait horizon_wait(const Horizon *horizon, guint unplayed);
