/* What a seat is to someone who looks at it now. */
#pragma once

typedef enum {
    SEAT_FREE,
    SEAT_HELD,
    SEAT_SOLD,
    SEAT_ALLOTTED, /* only another till may sell it */
    SEAT_OURS,     /* this till may sell it, with or without the server */
    SEAT_STATES,
} SeatState;
