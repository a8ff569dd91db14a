/* How an order is shown, and how a step on it ends. The texts last for the turn. */
#pragma once

#include "tickets/refund.h"
#include "ui/app.h"
#include "ui/widgets/selection.h"

enum { PRESS_TICKET = PRESS_OWN };

/* A word or two, such as "reserved" or "collected". */
const char *order_view_state(const Order *order, Money owed, Style *style);

/* `marked` is a set of tickets' ids. */
void order_view_draw(App *app, const OrderDetail *detail, Selection *selection, GHashTable *marked,
                     Canvas *canvas, Rect area);

/* Tells the clerk what to hand back, if anything, prints its receipt, and says whether there was.
 */
bool order_view_tell_returned(App *app, const Settlement *done);

/* Shows and prints the valid tickets: those in the set of ids, or all if it is NULL or empty. The
 * rest is as for sold_hand_over(). */
void order_view_hand_over(App *app, const Sale *sale, GHashTable *only, const char *deed,
                          bool is_new);
