/* The two ways that a lot ends. Both take ById, and change nothing when repeated. */
#pragma once

#include "auction/rows.h"

/* The scheduler's. It does nothing before the lot's present end. */
extern const MutationType lot_close;

/* Needs the server. A seller can withdraw their own lot until it has a bid. */
extern const MutationType lot_withdraw;
