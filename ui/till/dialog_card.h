/* Follows a payment on the till's reader. All that it shows is in the replica, so it comes back by
 * itself after a restart, until the till has recorded that it showed the outcome. */
#pragma once

#include "ui/app.h"

bool card_dialog_is_offered(App *app);

/* Charges what the basket's other parts leave of a held order. */
void card_dialog_open(App *app, Id order);

/* Once a turn: takes up a payment that has no dialog, and shows the tickets of one that is sold. */
void card_dialog_tick(App *app);
