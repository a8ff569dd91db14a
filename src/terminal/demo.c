#include "terminal/demo.h"

#include "base/error.h"
#include "terminal/commands.h"

#include "terminal/signals.h"
#include "ui/paint/tty.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

static char *hall_file;
static gboolean in_ascii;

/* The cable's threads inherit this mask, which leaves signals to the screens. */
static Cable *lay_cable(int port, GError **error)
{
    sigset_t before = signals_block_all();
    Cable *cable = cable_new(port, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cable;
}

static bool set_up(Demo *demo, GError **error)
{
    if (!demo_server_start(&demo->server, pool_printf(demo->pool, "%s/server", demo->folder),
                           demo->pool, error))
        return false;
    demo->cable = lay_cable(demo->server.port, error);
    return demo->cable;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

static bool play_stories(Demo *demo, size_t first, GError **error)
{
    for (size_t scene = first; scene < DEMO_SCENES; scene++) {
        const Identity *terminal = demo_enter(demo, scene, error);
        if (!terminal || !demo_scenes[scene].tell(demo, terminal, error))
            return false;
    }
    return true;
}

static bool find_scene(const char *name, size_t *scene, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (*scene = 0; *scene < DEMO_SCENES; ++*scene) {
        if (!name || g_str_equal(name, demo_scenes[*scene].name))
            return true;
        g_string_append_printf(names, "%s%s", *scene ? ", " : "", demo_scenes[*scene].name);
    }
    return error_set(error, ERROR_USAGE, "there is no scene \"%s\"; there are: %s", name,
                     names->str);
}

static bool run(const char *data G_GNUC_UNUSED, char **operands, GError **error)
{
    size_t first;
    if (!find_scene(operands[0], &first, error))
        return false;
    g_autoptr(Pool) pool = pool_new();
    g_autofree char *folder = g_dir_make_tmp("usher-demo-XXXXXX", error);
    if (!folder)
        return false;
    Demo demo = {.pool = pool,
                 .folder = folder,
                 .hall_file = hall_file,
                 .ascii = in_ascii || tty_wants_ascii(),
                 .venue = {.server = &demo.server, .pool = pool}};
    bool attended = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    bool played =
        set_up(&demo, error) && (attended ? demo_play_live : play_stories)(&demo, first, error);
    for (size_t scene = 0; scene < DEMO_SCENES; scene++)
        g_clear_pointer(&demo.terminals[scene], identity_free);
    demo_restaurant_close(&demo.restaurant);
    g_clear_pointer(&demo.cable, cable_free);
    demo_venue_close(&demo.venue);
    demo_server_stop(&demo.server);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return played;
}

const Command demo_command = {
    .name = "demo",
    .operands = "[SCENE]",
    .max_operands = 1,
    .summary = "Try the theatre, restaurant, auction or kiosk; nothing is kept",
    .options = (const GOptionEntry[]){{"hall", 0, 0, G_OPTION_ARG_FILENAME, &hall_file,
                                       "A seat plan, .csv or .json, for the first show", "FILE"},
                                      {"ascii", 0, 0, G_OPTION_ARG_NONE, &in_ascii,
                                       "Draw with ASCII alone", NULL},
                                      {0}},
    .run = run,
};
