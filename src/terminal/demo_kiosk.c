#include "terminal/demo_kiosk.h"

static const char *post(DemoVenue *venue, const char *path, json_t *body, GError **error)
{
    return demo_server_post(venue->server, pool_printf(venue->pool, "/demo%s", path), body, "id",
                            venue->pool, error);
}

/* NULL also when there is no id. */
static const char *code_of(DemoVenue *venue, const char *things, const char *id, const char *rest,
                           GError **error)
{
    HttpsPost get = {.path = pool_printf(venue->pool, "/demo/%s/%s%s", things, id ? id : "", rest)};
    return id ? demo_server_send(venue->server, get, "code", venue->pool, error) : NULL;
}

static bool add_order(DemoKiosk *self, DemoVenue *venue, GError **error)
{
    const char *order =
        post(venue, pool_printf(venue->pool, "/shows/%s/sales", (char *)venue->shows->pdata[1]),
             json_pack("{s:i,s:s}", "quantity", 2, "tender", "card"), error);
    self->order_code = code_of(venue, "orders", order, "/code", error);
    return self->order_code;
}

static bool add_lot(DemoKiosk *self, DemoVenue *venue, GError **error)
{
    char end[TIME_TEXT_SIZE];
    clock_format(clock_now() + HOURS(3), end);
    if (!post(venue, "/auctions",
              json_pack("{s:s,s:i,s:s,s:s}", "title", "Prospero's staff, from the first night",
                        "starting_price", 4000, "ends_at", end, "increments", "standard"),
              error))
        return false;
    const char *bidder = post(venue, "/bidders", json_pack("{s:s}", "name", "Guest"), error);
    self->bidder_code = code_of(venue, "bidders", bidder, "", error);
    return self->bidder_code;
}

bool demo_kiosk_open(DemoKiosk *self, DemoVenue *venue, Id kiosk, Id till, GError **error)
{
    Pool *pool = venue->pool;
    HttpsPost name_till = {.method = "PUT",
                           .path =
                               pool_printf(pool, "/demo/terminals/%s/till", id_text(kiosk).text),
                           .body = pool_printf(pool, "{\"till\":\"%s\"}", id_text(till).text)};
    return demo_server_send(venue->server, name_till, "id", pool, error) &&
           post(venue, "/tables", json_pack("{s:s,s:i}", "name", "Café", "capacity", 6), error) &&
           post(venue, "/waitlist", json_pack("{s:s,s:i}", "name", "Haddad", "size", 3), error) &&
           add_order(self, venue, error) && add_lot(self, venue, error);
}
