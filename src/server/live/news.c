#include "server/live/news.h"

#include "model/json.h"
#include "sync/history.h"

#include <inttypes.h>
#include <string.h>

/* A guess on the low side, by which a scan is limited. */
enum { EVENT_BYTES = 512 };

typedef struct {
    News *news;
    Pool *pool;
    GPtrArray *events;
    size_t bytes;
} Reading;

Mark news_parse_mark(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "", ".", 4);
    Mark mark;
    bool is_mark = g_strv_length(parts) == 3 && id_parse(parts[0], &mark.history) &&
                   g_ascii_string_to_signed(parts[1], 10, 0, G_MAXINT64, &mark.place.order, NULL) &&
                   id_parse(parts[2], &mark.place.id);
    return is_mark ? mark : (Mark){0};
}

static void append_head(GString *out, const char *name, Mark mark)
{
    g_string_append_printf(out,
                           "id: %s.%" PRId64 ".%s\nevent: %s\ndata: ", id_text(mark.history).text,
                           mark.place.order, id_text(mark.place.id).text, name);
}

void news_append_reset(GString *out, Mark mark)
{
    append_head(out, "reset", mark);
    g_string_append(out, "{}\n\n");
}

void news_append(GString *out, const Event *event, Audience audience)
{
    g_string_append_len(out, event->texts + event->starts[audience],
                        (gssize)(event->starts[audience + 1] - event->starts[audience]));
}

static Event *render(const Stream *stream, const void *row, Mark mark, Pool *pool)
{
    const Role roles[] = {[AUDIENCE_STAFF] = stream->staff_role, [AUDIENCE_PUBLIC] = ROLE_KIOSK};
    g_autoptr(GString) texts = g_string_sized_new(2000);
    Event head = {.mark = mark, .is_last = stream->is_over(row)};
    for (int audience = 0; audience < AUDIENCE_COUNT; audience++) {
        append_head(texts, stream->event_name(row), mark);
        json_write(texts, stream->data, row, roles[audience]);
        g_string_append(texts, "\n\n");
        head.starts[audience + 1] = texts->len;
    }
    head.size = sizeof head + texts->len;
    Event *event = pool_alloc(pool, 1, head.size);
    *event = head;
    memcpy(event->texts, texts->str, texts->len);
    return event;
}

static void add_row(const Table *table, const void *row, void *context)
{
    Reading *reading = context;
    News *news = reading->news;
    Place place = table_place(&table->changes, row);
    if (reading->bytes >= news->max_bytes || table_compare(place, news->mark.place) <= 0)
        return;
    news->mark.place = place;
    Event *event = render(news->stream, row, news->mark, reading->pool);
    g_ptr_array_add(reading->events, event);
    reading->bytes += event->starts[AUDIENCE_STAFF + 1];
}

static void read_row(Txn *txn, Reading *reading)
{
    News *news = reading->news;
    const void *row = txn_get(txn, news->stream->table, news->row);
    if (!row)
        return;
    if (news->was_lost)
        news->mark.place = (Place){0};
    news->is_over = news->stream->is_over(row);
    add_row(news->stream->table, row, reading);
}

static void read_changes(Txn *txn, Reading *reading)
{
    News *news = reading->news;
    Scan scan = {.index = &news->stream->table->changes,
                 .after = news->mark.place,
                 .limit = news->max_bytes / EVENT_BYTES};
    txn_scan(txn, scan, add_row, reading);
    news->has_more = reading->events->len == scan.limit || reading->bytes >= news->max_bytes;
}

void news_read(Txn *txn, News *news, Pool *pool)
{
    Reading reading = {.news = news, .pool = pool, .events = g_ptr_array_new()};
    news->was_lost = id_is_none(news->mark.history) ||
                     !history_includes(txn, news->mark.history, news->mark.place.order);
    news->present = (Mark){txn->head.history, table_place_after(txn->head.row.version)};
    news->mark.history = news->present.history;
    if (!id_is_none(news->row))
        read_row(txn, &reading);
    else if (!news->was_lost)
        read_changes(txn, &reading);
    if (!news->has_more)
        news->mark = news->present;
    news->events = shape_list(reading.events, pool);
}
