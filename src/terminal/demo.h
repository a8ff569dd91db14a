/* usher demo: a real server and real terminals in a folder that is thrown away afterwards. */
#pragma once

#include "terminal/demo_auction.h"
#include "terminal/demo_cable.h"
#include "terminal/demo_kiosk.h"
#include "terminal/demo_restaurant.h"
#include "terminal/demo_venue.h"

enum { DEMO_THEATRE, DEMO_RESTAURANT, DEMO_AUCTION, DEMO_KIOSK, DEMO_SCENES };

typedef struct {
    Pool *pool;
    const char *folder;
    const char *hall_file; /* or NULL */
    bool ascii;
    DemoServer server;
    Cable *cable;
    Identity *terminals[DEMO_SCENES]; /* NULL until the scene is entered */
    DemoVenue venue;
    DemoRestaurant restaurant;
    DemoAuction auction;
    DemoKiosk kiosk;
} Demo;

typedef struct {
    const char *name;
    const char *greeting;

    /* Makes its site, and gives the terminal to work at. */
    Identity *(*open)(Demo *demo, GError **error);

    /* Something happens elsewhere. A thread calls it so many times, with a pause before each. */
    void (*stir)(Demo *demo);
    Time pause;
    int stirs;

    bool has_scanner; /* keys that type the kiosk's codes */

    /* Without a screen: works, cuts the cable, works on and joins it again, telling of each step.
     */
    bool (*tell)(Demo *demo, const Identity *terminal, GError **error);
} DemoScene;

extern const DemoScene demo_scenes[DEMO_SCENES];

/* The scene's terminal, which belongs to the demo. The first call sets the scene. */
const Identity *demo_enter(Demo *demo, size_t scene, GError **error);

/* The screens, with a key for the cable and one for the next scene. */
bool demo_play_live(Demo *demo, size_t scene, GError **error);

bool demo_tell_theatre(Demo *demo, const Identity *till, GError **error);
bool demo_tell_restaurant(Demo *demo, const Identity *stand, GError **error);
bool demo_tell_auction(Demo *demo, const Identity *desk, GError **error);
bool demo_tell_kiosk(Demo *demo, const Identity *kiosk, GError **error);
