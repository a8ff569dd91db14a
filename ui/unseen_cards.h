/* This terminal's card payments whose outcome it has not shown yet. They are in the replica, so a
 * restart loses none. The rows last for the turn. */
#pragma once

#include "cards/card.h"
#include "ui/app.h"

/* The first of them, to take up; and the latest for an order. NULL when there is none. */
const Card *unseen_cards_first(App *app);
const Card *unseen_cards_of(App *app, Id order);

/* Records that its outcome was shown. */
void unseen_cards_see(App *app, const Card *card);
