#include "terminal/demo.h"

#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/signals.h"
#include "ui/tty.h"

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

static bool set_up(Demo *demo, const char *folder, Pool *pool, GError **error)
{
    if (!demo_server_start(&demo->server, pool_printf(pool, "%s/server", folder), pool, error) ||
        !demo_venue_open(&demo->venue, hall_file, error))
        return false;
    const char *invitation = demo_venue_invite(&demo->venue, error);
    Link link;
    demo->cable = invitation && link_parse(invitation, pool, &link, error)
                      ? lay_cable(demo->server.port, error)
                      : NULL;
    if (!demo->cable)
        return false;
    link.address = pool_printf(pool, "127.0.0.1:%d", cable_port(demo->cable));
    const char *till = pool_printf(pool, "%s/till", folder);
    demo->till =
        identity_enrol(till, link_text(&link, pool), error) ? identity_load(till, error) : NULL;
    return demo->till && errand_sync(demo->till, error);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

static bool run(const char *data G_GNUC_UNUSED, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    g_autofree char *folder = g_dir_make_tmp("usher-demo-XXXXXX", error);
    if (!folder)
        return false;
    Demo demo = {.venue = {.server = &demo.server, .pool = pool}};
    bool attended = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    bool played =
        set_up(&demo, folder, pool, error) &&
        (attended ? demo_play_live : demo_play_story)(&demo, in_ascii || tty_wants_ascii(), error);
    g_clear_pointer(&demo.till, identity_free);
    g_clear_pointer(&demo.cable, cable_free);
    demo_venue_close(&demo.venue);
    demo_server_stop(&demo.server);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return played;
}

const Command demo_command = {
    .name = "demo",
    .operands = "",
    .summary = "Try a till against a server of its own; nothing is kept",
    .options = (const GOptionEntry[]){{"hall", 0, 0, G_OPTION_ARG_FILENAME, &hall_file,
                                       "A seat plan, .csv or .json, for the first show", "FILE"},
                                      {"ascii", 0, 0, G_OPTION_ARG_NONE, &in_ascii,
                                       "Draw with ASCII alone", NULL},
                                      {0}},
    .run = run,
};
