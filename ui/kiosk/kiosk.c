#include "ui/kiosk/kiosk.h"

#include <signal.h>

static const Time longest_warning = SECONDS(15);

void kiosk_start(App *app)
{
    /* The terminal is raw, so no key sends these; but its mode is not ours alone to keep. */
    static const int from_keys[] = {SIGINT, SIGQUIT, SIGTSTP};
    for (size_t i = 0; i < G_N_ELEMENTS(from_keys); i++)
        sigaction(from_keys[i], &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    app->kiosk = g_new0(Kiosk, 1);
    kiosk_attract_open(app);
}

void kiosk_finish(App *app, void *self G_GNUC_UNUSED, Press press)
{
    while (app->layers->len > 1)
        app_close(app, NULL, press);
    g_clear_pointer(&app->notice, g_free);
}

void kiosk_tick(App *app)
{
    Kiosk *kiosk = app->kiosk;
    Layer top = app_top(app);
    bool stays = kiosk->awaited || (top.screen->follow && top.screen->follow(app, top.self));
    if (stays || app->layers->len == 1)
        kiosk->touched_at = clock_steady();
    Time limit = SECONDS(app->site->kiosk_idle_seconds);
    Time left = kiosk->touched_at + limit - clock_steady();
    bool is_away = !stays && app->layers->len > 1;
    kiosk->idle_left = is_away && left <= MIN(longest_warning, limit / 2) ? MAX(left, 0) : 0;
    if (is_away && left <= 0)
        kiosk_finish(app, NULL, (Press){0});
}

bool kiosk_press(App *app)
{
    Kiosk *kiosk = app->kiosk;
    bool is_kept = kiosk->awaited || kiosk->idle_left;
    kiosk->touched_at = clock_steady();
    kiosk->idle_left = 0;
    return is_kept;
}

void kiosk_send(App *app, const MutationType *type, const void *args, KioskHeard *heard,
                void *owner)
{
    app->kiosk->awaited = app_request(app, type, args);
    app->kiosk->heard = heard;
    app->kiosk->owner = owner;
}

void kiosk_hear(App *app, unsigned request, Answer answer)
{
    Kiosk *kiosk = app->kiosk;
    if (request != kiosk->awaited)
        return;
    kiosk->awaited = 0;
    kiosk->touched_at = clock_steady();
    if (answer.kind == ANSWER_UNKNOWN)
        kiosk->heard(app, kiosk->owner, NULL, NULL);
    else if (verdict_is_accepted(answer.verdict))
        kiosk->heard(app, kiosk->owner, answer.verdict.body, NULL);
    else
        kiosk->heard(app, kiosk->owner, NULL, verdict_refusal(answer.verdict, txn_pool(app->txn)));
}
