/* usher demo: a real server and a real till in a folder that is thrown away afterwards. */
#pragma once

#include "terminal/demo_cable.h"
#include "terminal/demo_venue.h"
#include "terminal/identity.h"

typedef struct {
    DemoServer server;
    DemoVenue venue;
    Cable *cable;
    Identity *till;
} Demo;

/* With a terminal: the till's screens, with a key for the cable and rivals who buy meanwhile. */
bool demo_play_live(Demo *demo, bool ascii, GError **error);

/* Without one: sells, cuts the cable, sells more and joins it again, telling of each step. */
bool demo_play_story(Demo *demo, bool ascii, GError **error);
