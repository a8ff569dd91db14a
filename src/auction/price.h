/* A lot's price and leader, as they follow from its terms and its bids in order. */
#pragma once

#include "auction/rows.h"

/* The least step up from an amount. */
Money price_step(Increments increments, Money amount);

/* As before any bid. */
void price_reset(Lot *lot);

/* The least that this bidder can bid. A proxy leader can only raise their own maximum. */
Money price_least(const Lot *lot, Id bidder);

/* Takes in the next bid, and says whether its bidder now leads. */
bool price_add(Lot *lot, const Bid *bid);
