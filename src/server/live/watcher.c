#include "server/live/watcher.h"

/* The body has no framing and ends with the connection, so the same bytes suit any client. */
static const char head[] = "HTTP/1.1 200 OK\r\n"
                           "Content-Type: text/event-stream\r\n"
                           "Cache-Control: no-store\r\n"
                           "X-Accel-Buffering: no\r\n"
                           "Connection: close\r\n\r\n";

size_t watcher_count_of(const Gallery *gallery, Id guest)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(gallery->guests, &guest));
}

static void count_in(const Watcher *watcher, int change)
{
    Gallery *gallery = watcher->watched->gallery;
    gallery->count += (size_t)change;
    if (id_is_none(watcher->guest))
        return;
    gallery->guests_count += (size_t)change;
    size_t count = watcher_count_of(gallery, watcher->guest) + (size_t)change;
    if (count)
        g_hash_table_insert(gallery->guests, g_memdup2(&watcher->guest, sizeof(Id)),
                            GSIZE_TO_POINTER(count));
    else
        g_hash_table_remove(gallery->guests, &watcher->guest);
}

void watcher_close(Watcher *watcher)
{
    if (watcher->reading)
        watcher->reading->sender = NULL;
    g_queue_unlink(&watcher->watched->watchers, &watcher->link);
    count_in(watcher, -1);
    outlet_close(&watcher->outlet);
    g_free(watcher);
}

static GString *start_text(const Watcher *watcher)
{
    return g_string_truncate(watcher->watched->gallery->text, 0);
}

static void add_event(Watcher *watcher, GString *text, const Event *event)
{
    news_append(text, event, watcher->audience);
    watcher->mark = event->mark;
    watcher->has_had_all = event->is_last && !id_is_none(watcher->watched->row);
}

/* Returns whether the watcher is still open, and has room for more. */
static bool send_text(Watcher *watcher, const GString *text)
{
    watcher->owes_heartbeat = false;
    bool is_sound = !text->len || outlet_write(&watcher->outlet, text->str, text->len);
    if (is_sound && watcher->outlet.unsent)
        return false;
    if (is_sound && !watcher->has_had_all)
        return true;
    watcher_close(watcher);
    return false;
}

static void send_news(Watcher *watcher, GString *text, const News *news)
{
    for (size_t i = 0; i < news->events.count; i++)
        add_event(watcher, text, news->events.items[i]);
    watcher->mark = news->mark;
    if (send_text(watcher, text))
        watcher_serve(watcher);
}

static void on_caught_up(Call *call)
{
    Watcher *watcher = call->sender;
    if (!watcher)
        return;
    watcher->reading = NULL;
    if (call->verdict.status || call->news->was_lost)
        watcher_close(watcher);
    else
        send_news(watcher, start_text(watcher), call->news);
}

static void catch_up(Watcher *watcher)
{
    const Watched *watched = watcher->watched;
    News wanted = {.stream = watched->stream,
                   .row = watched->row,
                   .max_bytes = NEWS_RECORD_BYTES,
                   .mark = watcher->mark};
    watcher->reading = call_for_news(watched->site, wanted, on_caught_up, watcher);
    watcher->reading->is_guest = !id_is_none(watcher->guest);
    readers_post(watched->gallery->readers, watcher->reading);
}

void watcher_serve(Watcher *watcher)
{
    Watched *watched = watcher->watched;
    if (watcher->outlet.unsent || watcher->reading)
        return;
    if (!backlog_reaches(watched->backlog, watcher->mark.place)) {
        catch_up(watcher);
        return;
    }
    GString *text = start_text(watcher);
    const Event *next;
    while ((next = backlog_after(watched->backlog, watcher->mark.place)) &&
           (!text->len || text->len + next->starts[AUDIENCE_STAFF + 1] <= NEWS_RECORD_BYTES))
        add_event(watcher, text, next);
    if (!text->len && watcher->owes_heartbeat)
        g_string_append(text, ":\n\n");
    if (send_text(watcher, text) && next)
        watched->on_behind(watched);
}

void watcher_beat(Watcher *watcher)
{
    watcher->owes_heartbeat = true;
    if (watcher->outlet.unsent &&
        clock_steady() - watcher->outlet.stalled_at >= watcher->watched->gallery->patience)
        watcher_close(watcher);
}

static void on_outlet(Outlet *outlet, bool is_sound)
{
    Watcher *watcher = (Watcher *)outlet;
    if (is_sound && !watcher->has_had_all)
        watcher_serve(watcher);
    else
        watcher_close(watcher);
}

void watcher_open(Watched *watched, const Call *call)
{
    Watcher *watcher = g_new(Watcher, 1);
    *watcher = (Watcher){
        .watched = watched,
        .link.data = watcher,
        .audience = role_in(call->actor.role, ROLES_PUBLIC) ? AUDIENCE_PUBLIC : AUDIENCE_STAFF,
        .token = call->is_known ? ID_NONE : call->token_hash,
        .guest = call->is_guest ? call->actor.id : ID_NONE,
    };
    outlet_open(&watcher->outlet, call->request, watched->gallery->patience, on_outlet);
    g_queue_push_tail_link(&watched->watchers, &watcher->link);
    count_in(watcher, 1);
    GString *text = g_string_append(start_text(watcher), head);
    if (call->news->was_lost && id_is_none(watched->row))
        news_append_reset(text, call->news->mark);
    send_news(watcher, text, call->news);
}
