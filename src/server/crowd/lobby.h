/* The loop's side of the waiting rooms. For each show that has visitors it keeps an Outlook, which
 * answers their polls, and runs line_advance to renew it: twice a second, and for joins.
 *
 * The joins that come while one advance is under way share the next, which reserves a block of just
 * that many numbers. No node holds numbers in advance. So whoever is answered before another joins,
 * on any node, has the lower number, and only a crash leaves one unused. */
#pragma once

#include "room/spot.h"
#include "server/crowd/desk.h"

typedef struct Lobbies Lobbies;

Lobbies *lobbies_new(Foyer *foyer);
void lobbies_free(Lobbies *lobbies);

/* These answer the call, at once or later. The spot of a join has no number yet. */
void lobbies_join(Lobbies *lobbies, Call *call, Spot spot);
void lobbies_poll(Lobbies *lobbies, Call *call, Spot spot);

extern const Desk lobby_desk;
