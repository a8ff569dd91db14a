/* The words for members. One that is not here goes by its own name and kind. A label has up to 11
 * columns, and a hint up to 76. */
#include "setup/term.h"

#define TIME_HINT "Such as fri 19:30, tomorrow 7pm, 5 Mar 19:30 or 2027-03-05 19:30."
#define MONEY .notation = &notation_money
#define WIDE .is_wide = true

const Term glossary[] = {
    {.name = "name", "Name", WIDE},
    {.name = "title", "Title", WIDE},
    {.name = "file", "File", "The path of a CSV file.", .notation = &notation_file, WIDE},
    {.name = "date_order", "Date order", "How to read 3/5/2027, if the file does not show it."},
    {.name = "decimal_mark", "Decimals", "How to read 1,200, if the file does not show it."},
    {.name = "allow_repeats", "Repeats", "Whether to take a row whose title or name is there already."},

    {.name = "starts_at", "Starts", TIME_HINT, "at"},
    {.name = "show.price", "Price", "Of an adult ticket, unless the price list has its own.", MONEY},
    {.name = "hall", "Hall", "Its name. For unnumbered places, give a capacity instead.",
     .refers_to = &hall_topic},
    {.name = "capacity", "Capacity", "The number of places, for a show without a hall."},
    {.name = "price_list", "Price list", "Its name. Without one, the default list if there is one.",
     "prices", .refers_to = &price_topic},
    {.name = "hold_seconds", "Hold (s)", "Seconds for which a basket keeps its seats."},
    {.name = "show", "Show", "Words of its title, day and time.", .refers_to = &show_topic, WIDE},

    {.name = "hall.seats", "Seats", "Rows by seats in each, such as 10x14; or give a file.",
     .notation = &notation_block, .makes = "plan"},
    {.name = "hall.file", "Plan file", "The path of a seat plan, in CSV or from pretix.",
     .notation = &notation_file, .makes = "plan", WIDE},
    {.name = "standing", "Standing", "How many standing places it has beside the seats."},
    {.name = "seat_count", "Seats"},

    {.name = "prices", "Prices", "Such as: adult 12, child 8; Balcony: adult 9, child 6", "set",
     &notation_prices, WIDE},
    {.name = "fee", "Fee", "Added to each ticket that is not free.", MONEY},
    {.name = "tax_rate", "Tax rate", "In percent, on the price and the fee.",
     .notation = &notation_percent},
    {.name = "tax", "Tax", "Whether prices have it in them, as by default, or it is added."},
    {.name = "is_default", "Default", "Whether new shows get this list.", "default"},

    {.name = "terminal.role", "Role", "A till is box-office. A manager can do what all the others can."},
    {.name = "terminal", "Terminal", "Its name.", .refers_to = &terminal_topic},
    {.name = "terminal.seen", "Last seen", .column = column_seen},
    {.name = "terminal.holding", "Seats held", .column = column_holding},
    {.name = "allotment.seen", "Last seen", .column = column_holder},
    {.name = "allotment.quantity", "Seats", "How many of the best that are free."},
    {.name = "expires_at", "Expires", TIME_HINT, "expires"},

    {.name = "pin", "PIN", "They type it to sign in.", .is_secret = true},
    {.name = "staff.supervisor", "Supervisor", "May allow refunds, comps and set-up. The first must be one.",
     "is-supervisor"},
    {.name = "end_pins", "End PINs", "Whether the last supervisor may go, so that no PIN is asked for."},
    {.name = "locked_until", "Locked until"},

    {.name = "timezone", "Time zone", "Such as Europe/Helsinki.", WIDE},
    {.name = "city", "City", WIDE},
    {.name = "day_ends_hour", "Day ends", "The hour at which a business day ends, from 0 to 23."},
    {.name = "allotment_seats", "Till seats", "How many seats of a show a till keeps, to sell offline."},
    {.name = "allotment_shows", "Till shows", "For how many of the next shows it keeps them."},
    {.name = "phone_days", "Phone days", "For how many days a guest's number is kept."},

    {.name = "table.capacity", "Seats", "The largest party that fits."},
    {.name = "min_size", "Least", "The smallest party that it is offered to."},
    {.name = "section", "Section", "Such as Terrace."},
    {.name = "features", "Features", "What guests can ask for, with commas between."},
    {.name = "joins", "Joins", "Tables with the same word here can be pushed together."},
    {.name = "x", "Column", "Its place on the floor plan, from 0; by default the first gap.", "column"},
    {.name = "y", "Row", "Its place on the floor plan, from 0.", "row"},

    {.name = "description", "Description", WIDE},
    {.name = "starting_price", "Start price", "The least that the first bid can be.", "start", MONEY},
    {.name = "ends_at", "Ends", TIME_HINT, "ends"},
    {.name = "lot.price", "Price", MONEY},
    {.name = "reserve", "Reserve", "Below this it goes unsold. Bidders never see it.", MONEY},
    {.name = "number", "Number", "By default the next."},
    {.name = "bidding", "Bidding", "With proxy bidding, a bid is a secret maximum."},
    {.name = "increments", "Steps", "The standard ladder's steps grow with the price."},
    {.name = "soft_close_seconds", "Soft close", "Seconds that a late bid leaves on the clock."},
    {.name = "soft_close_cap_seconds", "Its cap", "Seconds by which late bids can move the end in all."},
    {.name = "seller", "Seller", "A bidder's name or paddle.", .refers_to = &bidder_topic},
    {.name = "bid_count", "Bids"},
    {.name = "paddle", "Paddle", "By default the next."},
    {.name = "contact", "Contact", "A phone number or an address for notices.", WIDE},
    {0},
};
