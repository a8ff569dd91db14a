/* Choosing where an order's tickets move to. */
#pragma once

#include "tickets/refund.h"
#include "ui/app.h"

/* `picked` is copied, and must name its tickets. `*shown` becomes the new order's id. */
void exchange_screen_open(App *app, Picked picked, Id show, Id *shown);
