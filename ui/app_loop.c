/* The screen thread's loop. It waits only in poll(), and never on the network. */
#include "base/error.h"
#include "base/text.h"
#include "ui/app.h"
#include "ui/dialog_card.h"
#include "ui/frame.h"
#include "ui/guard.h"
#include "ui/kiosk.h"
#include "ui/screens.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* How often countdowns move, and how soon another process's work shows. */
static const int tick_milliseconds = 250;

static volatile sig_atomic_t signalled;

static void on_signal(int number)
{
    signalled = number;
}

static void begin_turn(App *app)
{
    static const Site before_first_copy = {.name = "", .timezone = "UTC", .currency = "XXX"};
    app->txn = replica_begin(app->setup.replica, DB_READ);
    app->site = site_get(app->txn) ? site_get(app->txn) : &before_first_copy;
    if (replica_version(app->txn) == app->status_version)
        return;
    app->status_version = replica_version(app->txn);
    app->status = replica_status(app->txn);
    if (!app->status.synced_at && app->status.queued && !app->kiosk)
        app_notice(app, STYLE_BAD,
                   "The replica was damaged. What could be read of its queue is saved, and a fresh "
                   "copy comes when the server is in reach.");
}

static void end_turn(App *app)
{
    g_autoptr(GError) error = NULL;
    if (!store_end(app->setup.replica->store, &error)) {
        app->status_version = -1;
        app_notice(app, STYLE_BAD, "The replica cannot be read: %s", error->message);
    }
}

static void take_news(App *app, News *news)
{
    app->link = news->link;
    app->turned_away = news->trouble.status / 100 == 4;
    app->disk_full = news->trouble.status == TROUBLE_DISK_FULL;
    g_free(app->trouble);
    app->trouble = g_strdup(news->trouble.detail);
    if (news->number && !guard_hear(app, news->number, news->answer))
        app_deliver(app, news->number, news->answer);
    pool_free(news->pool);
}

static void watch_backlog(App *app)
{
    if (!app_is_online(app))
        app->backlog = MAX(app->backlog, app->status.queued);
    if (!app_is_online(app) || !app->backlog || app->status.queued)
        return;
    app_notice(app, STYLE_GOOD, "Back online: %" PRId64 " queued change%s sent.", app->backlog,
               text_plural(app->backlog));
    app->backlog = 0;
}

static void draw(App *app, bool show)
{
    if (app->done)
        return;
    g_autoptr(Canvas) canvas = tty_canvas();
    app->loading = false;
    guard_tick(app);
    frame_draw(app, canvas);
    if (show)
        tty_show(canvas);
}

static void tick_for_staff(App *app)
{
    basket_tick(app);
    if (!app->done)
        guard_tick(app);
    card_dialog_tick(app);
    watch_backlog(app);
    printer_watch(app);
}

static void turn(App *app, bool is_idle)
{
    /* Taken before the snapshot, which then shows all that the news tells of. */
    g_autoptr(GPtrArray) news = mailbox_take(app->setup.news);
    begin_turn(app);
    for (guint i = 0; i < news->len; i++)
        take_news(app, news->pdata[i]);
    (app->kiosk ? kiosk_tick : tick_for_staff)(app);
    bool pressed = false;
    for (Press press; !app->done && tty_read(&press); pressed = true) {
        /* A key that was typed ahead must find its screen laid out. */
        if (pressed && !(app_top(app).screen->takes_bursts && press.key < PRESS_UP))
            draw(app, false);
        while (app->loading && app_top(app).screen->needs_map)
            draw(app, false);
        app_press(app, press);
    }
    draw(app, true);
    if (is_idle && !app->done && guard_front(app).screen->idle)
        app_top(app).screen->idle(app, app_top(app).self);
    end_turn(app);
}

static void run(App *app)
{
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = mailbox_fd(app->setup.news), .events = POLLIN}};
    for (int ready = 0; !signalled && !(sources[0].revents & (POLLHUP | POLLERR));) {
        turn(app, ready == 0);
        if (app->done)
            return;
        ready = poll(sources, G_N_ELEMENTS(sources), app->loading ? 0 : tick_milliseconds);
    }
}

bool app_run(AppSetup setup, GError **error)
{
    static const int endings[] = {SIGTERM, SIGINT, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        sigaction(endings[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    if (!tty_open(setup.ascii, error))
        return false;
    App app = {
        .setup = setup,
        .link = LINK_CONNECTING,
        .status_version = -1,
        .basket = basket_new(),
        .guard = guard_new(),
        .layers = g_array_new(FALSE, FALSE, sizeof(Layer)),
        .buttons = g_array_new(FALSE, FALSE, sizeof(Button)),
        .notice = g_strdup(setup.greeting),
        .notice_style = STYLE_ACCENT,
    };
    if (role_in(setup.replica->actor.role, ROLES_SELLERS))
        shows_screen_open(&app);
    else if (role_in(setup.replica->actor.role, ROLES_HOSTS))
        stand_screen_open(&app);
    else if (role_in(setup.replica->actor.role, ROLES_DESK))
        desk_screen_open(&app);
    else if (role_in(setup.replica->actor.role, ROLES_USHERS))
        door_screen_open(&app);
    else
        kiosk_start(&app);
    begin_turn(&app);
    manage_screen_greet(&app);
    end_turn(&app);
    run(&app);

    app.done = true;
    begin_turn(&app);
    while (app.layers->len)
        app_close(&app, NULL, (Press){0});
    end_turn(&app);
    tty_close();
    basket_free(app.basket);
    guard_free(app.guard);
    g_array_unref(app.layers);
    g_array_unref(app.buttons);
    g_free(app.kiosk);
    g_free(app.notice);
    g_free(app.trouble);
    return true;
}
