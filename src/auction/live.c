#include "auction/live.h"

#include "auction/lot.h"

static bool is_closed(const void *lot)
{
    return ((const Lot *)lot)->state == LOT_CLOSED;
}

static const char *event_name(const void *lot)
{
    if (is_closed(lot))
        return "closed";
    return ((const Lot *)lot)->bid_count ? "bid" : "lot";
}

const Stream lot_stream = {
    .of_row = {.name = "lot.events",
               .method = "GET",
               .route = "/auctions/{id}/events",
               .roles = ROLES_DESK | ROLES_BIDDING,
               .args = &lot_id_shape},
    .of_site = {.name = "lots.events",
                .method = "GET",
                .route = "/events",
                .roles = ROLES_DESK | ROLES_BIDDING,
                .args = &shape_empty},
    .table = &lot_table,
    .data = &lot_outline_shape,
    .staff_role = ROLE_AUCTION,
    .event_name = event_name,
    .is_over = is_closed,
};
