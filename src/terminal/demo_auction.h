/* The demo's gala in mid-sale. Its rivals bid through the API, each with their own token. */
#pragma once

#include "base/money.h"
#include "terminal/demo_server.h"

enum { DEMO_LOTS = 18, DEMO_BIDDERS = 12 };

/* What the rivals know of a lot, from the answers to their bids. */
typedef struct {
    Id id;
    Money least;
    Time ends_at;
    size_t leader;
} DemoLot;

typedef struct {
    DemoServer *server;
    const char *tokens[DEMO_BIDDERS];
    DemoLot lots[DEMO_LOTS]; /* by number, from 1 */
} DemoAuction;

/* The pool must outlive it. */
bool demo_auction_open(DemoAuction *auction, DemoServer *server, Pool *pool, GError **error);

/* A rival bids a little over the least that they know of. Says whether the bid leads. */
bool demo_auction_rival(DemoAuction *auction, int lot_number);

/* The same on some lot, most likely one that ends soon. */
void demo_auction_stir(DemoAuction *auction);
