/* The indexes that reports scan, which give only the columns that are added up. */
#pragma once

#include "tickets/payment.h"

extern const Index sketch_tickets_sold, sketch_tickets_refunded; /* by the time of that */
extern const Index sketch_tickets_of_show;
extern const Index sketch_payments_by_time, sketch_payments_of_shift;
