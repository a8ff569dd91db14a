/* Taking tickets back. */
#pragma once

#include "tickets/order.h"

/* Needs the server and a supervisor, and answers with a Sale. */
extern const MutationType order_refund;
