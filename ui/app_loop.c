/* The screen thread's loop. It waits only in poll(), and never on the network. */
#include "base/error.h"
#include "base/text.h"
#include "ui/app.h"
#include "ui/frame.h"
#include "ui/guard.h"
#include "ui/kiosk/kiosk.h"
#include "ui/screens.h"
#include "ui/till/dialog_card.h"

#include <inttypes.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* How often countdowns move, and how soon another process's work shows: soon after a key, and at
 * rest. */
static const Time busy_tick = 250, resting_tick = 500, rests_after = SECONDS(2);

/* What a long queue, a report or a pull took goes back to the system. */
static const Time trim_interval = SECONDS(2);

/* A busy site has news far more often than anyone can read it. After a burst, it waits for the next
 * frame; a key never does. */
static const Time frame_interval = 16, longest_burst = 128;

static volatile sig_atomic_t signalled;

static void on_signal(int number)
{
    signalled = number;
}

static const void *count(Txn *txn, const void *args G_GNUC_UNUSED, Pool *pool)
{
    ReplicaStatus status = replica_status(txn);
    return pool_copy(pool, &status, sizeof status);
}

static void read_status(App *app)
{
    ReplicaStatus before = app->status;
    const ReplicaStatus *status = study_need(app, &app->counts, (Question){.work = count});
    app->status = status ? *status : before;
    app->status.synced_at = replica_state(app->txn)->synced_at;
    bool is_news = before.synced_at || before.queued != app->status.queued;
    if (is_news && !app->status.synced_at && app->status.queued && !app->kiosk)
        app_notice(app, STYLE_BAD,
                   "The replica was damaged. What could be read of its queue is saved, and a fresh "
                   "copy comes when the server is in reach.");
}

static void begin_turn(App *app)
{
    static const Site before_first_copy = {.name = "", .timezone = "UTC", .currency = "XXX"};
    app->txn = replica_begin(app->setup.replica, DB_READ);
    app->site = site_get(app->txn) ? site_get(app->txn) : &before_first_copy;
    scholar_hear(app);
    read_status(app);
}

static void end_turn(App *app)
{
    g_autoptr(GError) error = NULL;
    if (!store_end(app->setup.replica->store, &error)) {
        study_reopen(&app->counts);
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
        tty_show(g_steal_pointer(&canvas));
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
        while (app->loading && app_top(app).screen->needs_map && press.key != PRESS_ESCAPE)
            draw(app, false);
        app_press(app, press);
    }
    draw(app, true);
    if (is_idle && !app->done && guard_front(app).screen->idle)
        app_top(app).screen->idle(app, app_top(app).self);
    end_turn(app);
}

static int time_to_wait(const App *app, bool is_resting)
{
    if (app->loading)
        return 0;
    return (int)(is_resting ? resting_tick - clock_now() % resting_tick : busy_tick);
}

static void run(App *app)
{
    struct pollfd sources[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = mailbox_fd(app->setup.news), .events = POLLIN},
                               {.fd = scholar_fd(app->setup.scholar), .events = POLLIN}};
    Time pressed_at = clock_steady(), trimmed_at = pressed_at, frame_at = 0;
    for (int ready = 0; !signalled && !(sources[0].revents & (POLLHUP | POLLERR));) {
        turn(app, ready == 0);
        if (app->done)
            return;
        Time now = clock_steady();
        pressed_at = sources[0].revents ? now : pressed_at;
        bool is_resting = now - pressed_at > rests_after;
        if (is_resting && !ready && now - trimmed_at > trim_interval) {
            store_shrink(app->setup.replica->store);
            malloc_trim(0);
            trimmed_at = now;
        }
        if (sources[1].revents && !sources[0].revents)
            frame_at = MAX(frame_at, now - longest_burst) + frame_interval;
        if (frame_at > now && !app->loading)
            poll(sources, 1, (int)(frame_at - now));
        ready = poll(sources, G_N_ELEMENTS(sources), time_to_wait(app, is_resting));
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
    study_clear(&app.counts);
    for (size_t i = 0; i < G_N_ELEMENTS(app.shows); i++)
        study_clear(&app.shows[i]);
    basket_free(app.basket);
    guard_free(app.guard);
    g_array_unref(app.layers);
    g_array_unref(app.buttons);
    g_free(app.kiosk);
    g_free(app.notice);
    g_free(app.trouble);
    return true;
}
