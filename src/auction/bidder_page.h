/* A bidder's own page, and the link to it. The link has a guest's signed token that names the
 * bidder's stored one, so the server can write it at any time, and it ends when that one does. */
#pragma once

#include "auction/rows.h"

/* NULL when the bidder has no token that works, or there is no txn_public_url(). */
const char *bidder_page_link(Txn *txn, const Bidder *bidder);

typedef struct {
    Id id;
    bool send; /* to the bidder's contact too */
} BidderLinkArgs;

/* Gives a bidder who has no token one. It answers with a LinkCard, whose `link` the server adds
 * with bidder_page_reveal(), since a receipt must not keep it. */
extern const MutationType bidder_link;
const char *bidder_page_reveal(const Key *key, const char *site, const char *answer, Pool *pool);

/* All that the page needs to know of the bidder who asks. */
extern const Action bidder_page_query;
