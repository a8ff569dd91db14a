/* What guests do with the list from their own phones, and the code at the door that takes them
 * there. */
#pragma once

#include "model/action.h"

/* For anyone, while the site's `public_joins` is on: the present wait, and joining. */
extern const Action diner_offer_query;
extern const MutationType diner_join_list;

/* For the holder of a party's link. All answer with as much of it as its guests may know. */
extern const Action diner_party_query;
extern const MutationType diner_answer;

/* Says that the party's page has been on the guest's screen, which counts as its delivery. */
extern const MutationType diner_seen;

/* Takes a Subscription, so that pages reach the browser too, and answers with its id. */
extern const MutationType diner_subscribe;

/* For hosts. Takes no arguments, and answers with a LinkCard. */
extern const MutationType diner_door_link;
