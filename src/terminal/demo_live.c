#include "terminal/demo.h"
#include "terminal/screens.h"
#include "terminal/signals.h"

typedef struct {
    Demo *demo;
    const DemoScene *scene;
    Binding bindings[5];
    bool is_cut, goes_on;
    GAsyncQueue *stop;
} Live;

static void toggle_cable(App *app, void *self, Press press G_GNUC_UNUSED)
{
    Live *live = self;
    live->is_cut = !live->is_cut;
    cable_set_cut(live->demo->cable, live->is_cut);
    live->bindings[0].name = live->is_cut ? "Mend link" : "Cut link";
    app_notice(
        app, STYLE_ACCENT,
        live->is_cut
            ? "The link is cut. Work on, watch the queue grow, then mend it with the same key."
            : "The link is mended. The terminal will notice by itself.");
}

static void go_on(App *app, void *self, Press press G_GNUC_UNUSED)
{
    ((Live *)self)->goes_on = app->done = true;
}

/* A real kiosk has no such key. */
static void quit(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    app->done = true;
}

/* As a scanner would type it. */
static void scan(App *app, void *self, Press press)
{
    const DemoKiosk *kiosk = &((Live *)self)->demo->kiosk;
    const char *code = press.key == PRESS_F2 ? kiosk->order_code : kiosk->bidder_code;
    if (!app_top(app).screen->type) {
        app_notice(app, STYLE_ACCENT, "Scan %s when the kiosk asks for a code.", code);
        return;
    }
    for (const char *at = code; *at; at++)
        app_press(app, (Press){.key = (gunichar)*at});
}

static void *stir(void *context)
{
    Live *live = context;
    guint64 microseconds = (guint64)live->scene->pause * 1000;
    signals_block_all();
    for (int count = 0;
         count < live->scene->stirs && !g_async_queue_timeout_pop(live->stop, microseconds);
         count++)
        live->scene->stir(live->demo);
    return NULL;
}

static bool play(Demo *demo, size_t scene, bool *goes_on, GError **error)
{
    const Identity *terminal = demo_enter(demo, scene, error);
    if (!terminal)
        return false;
    g_autoptr(GAsyncQueue) stop = g_async_queue_new();
    Live live = {
        .demo = demo,
        .scene = &demo_scenes[scene],
        .bindings = {{.keys = {'x', PRESS_F8},
                      .label = "x",
                      .name = "Cut link",
                      .help = "Cut or mend the link to the server (demo only)",
                      .run = toggle_cable},
                     {.keys = {'>'},
                      .label = ">",
                      .name = "Next",
                      .help = "Go on to the next scene (demo only)",
                      .run = go_on}},
        .stop = stop,
    };
    if (live.scene->has_scanner) {
        live.bindings[2] = (Binding){.keys = {PRESS_F2, PRESS_F3}, .run = scan};
        live.bindings[3] = (Binding){.keys = {PRESS_INTERRUPT}, .run = quit};
    }
    GThread *others = g_thread_new("others", stir, &live);
    AppSetup setup = {.ascii = demo->ascii,
                      .extra_bindings = live.bindings,
                      .extra_self = &live,
                      .greeting = live.scene->greeting};
    bool played = screens_run(terminal, setup, error);
    g_async_queue_push(stop, &live);
    g_thread_join(others);
    *goes_on = live.goes_on;
    return played;
}

bool demo_play_live(Demo *demo, size_t scene, GError **error)
{
    for (bool goes_on = true; goes_on; scene = (scene + 1) % DEMO_SCENES)
        if (!play(demo, scene, &goes_on, error))
            return false;
    return true;
}
