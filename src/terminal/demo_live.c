#include "terminal/demo.h"
#include "terminal/screens.h"
#include "terminal/signals.h"

enum { RIVAL_PAUSE_MICROSECONDS = 7 * G_USEC_PER_SEC, MOST_RIVALS = 60 };

typedef struct {
    Demo *demo;
    Binding bindings[2];
    bool is_cut;
    GAsyncQueue *stop;
} Live;

static void toggle_cable(App *app, void *self, Press press G_GNUC_UNUSED)
{
    Live *live = self;
    live->is_cut = !live->is_cut;
    cable_set_cut(live->demo->cable, live->is_cut);
    live->bindings[0].name = live->is_cut ? "Mend link" : "Cut link";
    app_notice(app, STYLE_ACCENT,
               live->is_cut ? "The link is cut. Sell on, watch the queue grow, then press x again."
                            : "The link is mended. The till will notice by itself.");
}

static void *send_rivals(void *context)
{
    Live *live = context;
    signals_block_all();
    for (int sent = 0;
         sent < MOST_RIVALS && !g_async_queue_timeout_pop(live->stop, RIVAL_PAUSE_MICROSECONDS);
         sent++)
        demo_venue_rival(&live->demo->venue);
    return NULL;
}

bool demo_play_live(Demo *demo, bool ascii, GError **error)
{
    g_autoptr(GAsyncQueue) stop = g_async_queue_new();
    Live live = {
        .demo = demo,
        .bindings = {{.keys = {'x', PRESS_F8},
                      .label = "x",
                      .name = "Cut link",
                      .help = "Cut or mend the link to the server (demo only)",
                      .run = toggle_cable}},
        .stop = stop,
    };
    GThread *rivals = g_thread_new("rivals", send_rivals, &live);
    AppSetup setup = {
        .ascii = ascii,
        .extra_bindings = live.bindings,
        .extra_self = &live,
        .greeting = "Try it: 2 takes the two best seats, c and Enter sell them for cash. Then x "
                    "cuts the link. Other windows are selling too.",
    };
    bool played = screens_run(demo->till, setup, error);
    g_async_queue_push(stop, &live);
    g_thread_join(rivals);
    return played;
}
