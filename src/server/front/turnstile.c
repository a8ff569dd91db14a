#include "server/front/turnstile.h"

#include "base/clock.h"

#include <event2/event.h>

/* A long turn earns a few more, so that a busy server does not starve newcomers. */
enum { LEAST_IN_A_TURN = 2, MOST_IN_A_TURN = 16, MS_FOR_ONE_MORE = 8 };

struct Turnstile {
    GQueue line;
    struct event *turn;
    Time asked_at;
};

static void ask_for_turn(Turnstile *turnstile)
{
    if (turnstile->line.length && !evtimer_pending(turnstile->turn, NULL)) {
        turnstile->asked_at = clock_steady();
        evtimer_add(turnstile->turn, &(struct timeval){0});
    }
}

static void on_turn(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Turnstile *turnstile = context;
    Time count = LEAST_IN_A_TURN + (clock_steady() - turnstile->asked_at) / MS_FOR_ONE_MORE;
    for (count = MIN(count, MOST_IN_A_TURN); count > 0 && turnstile->line.head; count--) {
        Entrant *entrant = turnstile->line.head->data;
        struct bufferevent *stream = entrant->stream;
        turnstile_leave(entrant);
        bufferevent_enable(stream, EV_READ);
    }
    ask_for_turn(turnstile);
}

static void on_hello(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Entrant *entrant = context;
    g_clear_pointer(&entrant->hello, event_free);
    g_queue_push_tail_link(&entrant->turnstile->line, &entrant->link);
    ask_for_turn(entrant->turnstile);
}

Turnstile *turnstile_new(struct event_base *base)
{
    Turnstile *turnstile = g_new0(Turnstile, 1);
    turnstile->turn = evtimer_new(base, on_turn, turnstile);
    return turnstile;
}

void turnstile_free(Turnstile *turnstile)
{
    event_free(turnstile->turn);
    g_free(turnstile);
}

void turnstile_hold(Turnstile *turnstile, Entrant *entrant, struct bufferevent *stream)
{
    bufferevent_disable(stream, EV_READ | EV_WRITE);
    *entrant = (Entrant){.turnstile = turnstile,
                         .stream = stream,
                         .hello = event_new(bufferevent_get_base(stream), bufferevent_getfd(stream),
                                            EV_READ, on_hello, entrant),
                         .link.data = entrant};
    event_add(entrant->hello, NULL);
}

void turnstile_leave(Entrant *entrant)
{
    if (entrant->hello)
        event_free(entrant->hello);
    else if (entrant->turnstile)
        g_queue_unlink(&entrant->turnstile->line, &entrant->link);
    *entrant = (Entrant){0};
}
