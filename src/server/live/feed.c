#include "server/live/feed.h"

#include <event2/event.h>

enum { SLICE_WATCHERS = 64, WATCHERS_PER_MS = 20 };

/* Rounds begin a millisecond apart for each WATCHERS_PER_MS, up to this, so that a crowd skips
 * prices before it takes all of the loop's time. */
static const Time longest_spacing = 200;

static void schedule_slice(Fanout *fanout)
{
    if (fanout->feeds.length && !evtimer_pending(fanout->slice, NULL))
        evtimer_add(fanout->slice, &(struct timeval){0});
}

static void begin_round(Feed *feed)
{
    if (!feed->is_stirred || feed->left || !feed->watched.watchers.length)
        return;
    Time now = clock_steady();
    if (now < feed->rests_until) {
        evtimer_add(feed->rest, &(struct timeval){.tv_usec = (feed->rests_until - now) * 1000});
        return;
    }
    feed->is_stirred = false;
    feed->left = feed->watched.watchers.length;
    feed->rests_until = now + MIN(feed->left / WATCHERS_PER_MS, longest_spacing);
    g_queue_push_tail_link(&feed->fanout->feeds, &feed->link);
    schedule_slice(feed->fanout);
}

static void on_rested(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *feed)
{
    begin_round(feed);
}

static void serve_next(Feed *feed)
{
    GList *link = g_queue_pop_head_link(&feed->watched.watchers);
    if (!link)
        return;
    g_queue_push_tail_link(&feed->watched.watchers, link);
    watcher_serve(link->data);
}

static void on_slice(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Fanout *fanout = context;
    for (int served = 0; served < SLICE_WATCHERS && fanout->feeds.length; served++) {
        Feed *feed = g_queue_pop_head_link(&fanout->feeds)->data;
        serve_next(feed);
        if (--feed->left)
            g_queue_push_tail_link(&fanout->feeds, &feed->link);
        else
            begin_round(feed);
    }
    schedule_slice(fanout);
}

void fanout_init(Fanout *fanout, struct event_base *base, Readers *readers, Time patience)
{
    *fanout = (Fanout){
        .gallery = {.base = base,
                    .guests = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL),
                    .readers = readers,
                    .patience = patience,
                    .text = g_string_new(NULL)},
        .slice = evtimer_new(base, on_slice, fanout),
    };
}

void fanout_clear(Fanout *fanout)
{
    event_free(fanout->slice);
    g_string_free(fanout->gallery.text, TRUE);
    g_hash_table_unref(fanout->gallery.guests);
}

void feed_stir(Feed *feed)
{
    feed->is_stirred = true;
    begin_round(feed);
}

static void hurry(Watched *watched)
{
    Feed *feed = (Feed *)watched;
    feed->rests_until = 0;
    feed_stir(feed);
}

Feed *feed_new(Fanout *fanout, const char *site, const Stream *stream, Id row, Place from)
{
    Feed *feed = g_new(Feed, 1);
    *feed = (Feed){.watched = {.gallery = &fanout->gallery,
                               .site = site,
                               .stream = stream,
                               .row = row,
                               .backlog = backlog_new(from),
                               .on_behind = hurry},
                   .fanout = fanout,
                   .link.data = feed,
                   .rest = evtimer_new(fanout->gallery.base, on_rested, feed)};
    return feed;
}

void feed_free(Feed *feed)
{
    while (feed->watched.watchers.head)
        watcher_close(feed->watched.watchers.head->data);
    if (feed->left)
        g_queue_unlink(&feed->fanout->feeds, &feed->link);
    event_free(feed->rest);
    backlog_free(feed->watched.backlog);
    g_free(feed);
}

void feed_add(Feed *feed, const Event *event)
{
    backlog_add(feed->watched.backlog, event);
    feed_stir(feed);
}
