#include "terminal/demo.h"
#include "terminal/errand.h"

/* A terminal that reaches the server at this port of loopback. */
static Identity *enrol(Demo *demo, const char *site, const char *name, Role role, int port,
                       GError **error)
{
    Pool *pool = demo->pool;
    const char *invitation = demo_server_post(
        &demo->server, pool_printf(pool, "/%s/terminals", site),
        json_pack("{s:s,s:s}", "name", name, "role", role_name(role)), "link", pool, error);
    Link link;
    if (!invitation || !link_parse(invitation, pool, &link, error))
        return NULL;
    link.address = pool_printf(pool, "127.0.0.1:%d", port);
    const char *folder = pool_printf(pool, "%s/%s-%s", demo->folder, site, role_name(role));
    return identity_enrol(folder, link_text(&link, pool), error) ? identity_load(folder, error)
                                                                 : NULL;
}

static Identity *open_theatre(Demo *demo, GError **error)
{
    if (!demo_venue_open(&demo->venue, demo->hall_file, error))
        return NULL;
    return enrol(demo, "demo", "Till 1", ROLE_BOX_OFFICE, cable_port(demo->cable), error);
}

static void stir_theatre(Demo *demo)
{
    demo_venue_rival(&demo->venue);
}

static Identity *open_restaurant(Demo *demo, GError **error)
{
    if (!demo_server_add_site(&demo->server, "bistro", "Demo Bistro", demo->pool, error))
        return NULL;
    Identity *manager = enrol(demo, "bistro", "Manager", ROLE_MANAGER, demo->server.port, error);
    if (!manager || !demo_restaurant_open(&demo->restaurant, manager, error))
        return NULL;
    return enrol(demo, "bistro", "Stand 1", ROLE_HOST, cable_port(demo->cable), error);
}

static void stir_restaurant(Demo *demo)
{
    demo_restaurant_stir(&demo->restaurant);
}

static Identity *open_auction(Demo *demo, GError **error)
{
    if (!demo_auction_open(&demo->auction, &demo->server, demo->pool, error))
        return NULL;
    return enrol(demo, "gala", "Desk 1", ROLE_AUCTION, cable_port(demo->cable), error);
}

static void stir_auction(Demo *demo)
{
    demo_auction_stir(&demo->auction);
}

/* In the theatre's foyer, so that its till can take a slip. */
static Identity *open_kiosk(Demo *demo, GError **error)
{
    const Identity *till = demo_enter(demo, DEMO_THEATRE, error);
    g_autoptr(Identity) kiosk =
        till ? enrol(demo, "demo", "Foyer", ROLE_KIOSK, cable_port(demo->cable), error) : NULL;
    return kiosk && demo_kiosk_open(&demo->kiosk, &demo->venue, kiosk->actor.id, till->actor.id,
                                    error)
               ? g_steal_pointer(&kiosk)
               : NULL;
}

const DemoScene demo_scenes[DEMO_SCENES] = {
    [DEMO_THEATRE] =
        {.name = "theatre",
         .greeting =
             "Try it: 2 takes the two best seats, c and Enter sell them for cash. Then x cuts "
             "the link. Other windows are selling too. > goes on to the restaurant.",
         .open = open_theatre,
         .stir = stir_theatre,
         .stirs = 60,
         .pause = SECONDS(7),
         .tell = demo_tell_theatre},
    [DEMO_RESTAURANT] =
        {.name = "restaurant",
         .greeting =
             "Try it: tap Seat, a party or a table. The demo sends no texts, so call aloud.",
         .open = open_restaurant,
         .stir = stir_restaurant,
         .stirs = 60,
         .pause = SECONDS(7),
         .tell = demo_tell_restaurant},
    [DEMO_AUCTION] =
        {.name = "auction",
         .greeting = "Try it: 7 Enter 101 Enter Enter bids the least on lot 7. Rivals are bidding.",
         .open = open_auction,
         .stir = stir_auction,
         .stirs = 2400,
         .pause = 1500,
         .tell = demo_tell_auction},
    [DEMO_KIOSK] =
        {.name = "kiosk",
         .greeting =
             "Demo keys: F2 scans an order's code, and F3 a bidder's. F8 cuts the link, > goes "
             "on to the till, and Ctrl-C quits.",
         .has_scanner = true,
         .open = open_kiosk,
         .stir = stir_theatre,
         .stirs = 60,
         .pause = SECONDS(7),
         .tell = demo_tell_kiosk},
};

const Identity *demo_enter(Demo *demo, size_t scene, GError **error)
{
    cable_set_cut(demo->cable, false);
    if (!demo->terminals[scene])
        demo->terminals[scene] = demo_scenes[scene].open(demo, error);
    return demo->terminals[scene] && errand_sync(demo->terminals[scene], error)
               ? demo->terminals[scene]
               : NULL;
}
