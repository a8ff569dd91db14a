#include "terminal/demo_auction.h"

#include "auction/bid.h"
#include "auction/lot.h"
#include "auction/price.h"

/* The first paddles are in the room and bid only through the desk. */
enum { FIRST_PADDLE = 101, IN_THE_ROOM = 3, SOFT_CLOSE_SECONDS = 20, CAP_SECONDS = 120 };

/* Rivals give up at this many times the starting price. */
enum { CEILING = 4, TRIES = 6 };

enum { PROXY = 1, SOFT = 2 };

static const char *const names[DEMO_BIDDERS] = {"Okafor",   "Lindqvist", "Haddad", "Moreau",
                                                "Nováková", "田中",      "Silva",  "Patel",
                                                "Mäkelä",   "Diallo",    "Walsh",  "Kovács"};

/* Prices are in whole euros. Bids cannot be backdated, so the first lots close as the demo opens.
 */
static const struct {
    const char *title, *description;
    int start, reserve, seconds, options, bids;
} lots[DEMO_LOTS] = {
    {"Case of Douro reds", NULL, 120, 0, 1, 0, 7},
    {"Signed cup final shirt", NULL, 200, 0, 1, PROXY, 5},
    {"Carriage clock", "Needs winding daily.", 300, 900, 1, 0, 2},
    {"Chef's table for six", "Seven courses, in the kitchen.", 400, 0, 45, SOFT, 9},
    {"Balloon flight at dawn", "For two; weather permitting.", 250, 0, 80, PROXY, 6},
    {"Harbour at dusk, in oils", "60 by 80 cm, framed.", 500, 1200, 130, SOFT, 8},
    {"Weekend in Lisbon", "Two nights for two, with flights.", 600, 0, 240, SOFT, 14},
    {"A year of flowers", "A bouquet each month.", 150, 0, 330, 0, 4},
    {"Box at the opera", "Four seats on an opening night.", 300, 0, 450, PROXY | SOFT, 7},
    {"Steel touring bicycle", NULL, 450, 700, 600, PROXY, 3},
    {"Pottery class for four", NULL, 80, 0, 780, 0, 5},
    {"Sea atlas of 1890", "Forty plates; the spine is worn.", 350, 0, 960, PROXY, 2},
    {"String quartet at home", "An hour, within the city.", 500, 0, 1200, SOFT, 3},
    {"Hive and a season's honey", NULL, 180, 0, 1500, 0, 1},
    {"Day's sailing with a skipper", NULL, 320, 0, 1800, PROXY, 2},
    {"Patchwork quilt", "Sewn by the Tuesday group.", 90, 0, 2400, 0, 0},
    {"Name the new lifeboat", NULL, 1000, 0, 3300, SOFT, 1},
    {"Week in an alpine hut", "Sleeps eight.", 900, 1500, 4500, PROXY | SOFT, 0},
};

static Money euros(int count)
{
    return money_times(100, count);
}

bool demo_auction_rival(DemoAuction *auction, int lot_number)
{
    g_autoptr(Pool) pool = pool_new();
    DemoLot *lot = &auction->lots[lot_number - 1];
    size_t rival;
    do
        rival = (size_t)g_random_int_range(IN_THE_ROOM, DEMO_BIDDERS);
    while (rival == lot->leader);
    Money step = MAX(price_step(INCREMENTS_STANDARD, lot->least), euros(5));
    BidArgs args = {lot->id, .amount = (lot->least / step + g_random_int_range(1, 4)) * step};
    HttpsPost post = {.path = pool_printf(pool, "/gala/auctions/%s/bids", id_text(lot->id).text),
                      .body = json_text(lot_bid.action.args, &args, ROLE_OWNER, pool)};
    g_autoptr(json_t) answer = demo_server_ask_as(auction->server, auction->tokens[rival], post);

    /* A refusal has the price and the end too. */
    const char *end = json_string_value(json_object_get(answer, "ends_at"));
    if (!end || !clock_parse(end, &lot->ends_at))
        return false;
    Money price = json_integer_value(json_object_get(answer, "price"));
    bool leads = json_is_true(json_object_get(answer, "took_lead"));
    lot->least = price + price_step(INCREMENTS_STANDARD, price);
    lot->leader = leads ? rival : lot->leader;
    return leads;
}

void demo_auction_stir(DemoAuction *auction)
{
    int first = 0;
    while (first < DEMO_LOTS && auction->lots[first].ends_at <= clock_now())
        first++;
    for (int try = 1; try <= TRIES && first < DEMO_LOTS; try++) {
        int index = g_random_int_range(first, MIN(first + 6 * try, DEMO_LOTS));
        const DemoLot *lot = &auction->lots[index];
        if (lot->ends_at > clock_now() && lot->least < CEILING * euros(lots[index].start)) {
            demo_auction_rival(auction, index + 1);
            return;
        }
    }
}

static bool add_lot(DemoAuction *auction, int index, Pool *pool, GError **error)
{
    Lot terms = lot_blank();
    terms.row.id = id_of_text(ID_NONE, lots[index].title);
    terms.number = index + 1;
    terms.title = lots[index].title;
    terms.description = lots[index].description;
    terms.starting_price = euros(lots[index].start);
    terms.reserve = euros(lots[index].reserve);
    terms.ends_at = clock_now() + SECONDS(lots[index].seconds);
    terms.bidding = lots[index].options & PROXY ? BIDDING_PROXY : BIDDING_STRAIGHT;
    terms.increments = INCREMENTS_STANDARD;
    terms.soft_close_seconds = lots[index].options & SOFT ? SOFT_CLOSE_SECONDS : 0;
    terms.soft_close_cap_seconds = CAP_SECONDS;
    HttpsPost post = {.path = "/gala/auctions",
                      .body = json_text(lot_create.action.args, &terms, ROLE_OWNER, pool)};
    if (!demo_server_send(auction->server, post, "id", pool, error))
        return false;
    auction->lots[index] = (DemoLot){terms.row.id, terms.starting_price, terms.ends_at, 0};
    for (int bid = 0; bid < lots[index].bids; bid++)
        demo_auction_rival(auction, index + 1);
    return true;
}

bool demo_auction_open(DemoAuction *auction, DemoServer *server, Pool *pool, GError **error)
{
    auction->server = server;
    if (!demo_server_add_site(server, "gala", "Demo Gala", pool, error))
        return false;
    for (int i = 0; i < DEMO_BIDDERS; i++) {
        json_t *bidder = json_pack("{s:s,s:i}", "name", names[i], "paddle", FIRST_PADDLE + i);
        auction->tokens[i] =
            demo_server_post(server, "/gala/bidders", bidder, "token", pool, error);
        if (!auction->tokens[i])
            return false;
    }
    for (int i = 0; i < DEMO_LOTS; i++)
        if (!add_lot(auction, i, pool, error))
            return false;
    return true;
}
