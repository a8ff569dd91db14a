#include "ui/till/show_filter.h"

#include "tickets/production.h"
#include "tickets/show.h"
#include "ui/frame.h"

/* A show stays on the list this long after it starts. */
static const Time listed_after_start = HOURS(3);

static Time listed_from(const Txn *txn, bool with_past)
{
    return with_past ? 0 : txn_now(txn) - listed_after_start;
}

static const void *read_shows(Txn *txn, const void *with_past, Pool *pool)
{
    List stored = show_list(txn, listed_from(txn, *(const bool *)with_past), 0);
    List shows = {POOL_NEW(pool, const void *, stored.count), stored.count};
    for (size_t i = 0; i < shows.count; i++)
        shows.items[i] = shape_copy(show_table.shape, stored.items[i], pool);
    return pool_copy(pool, &shows, sizeof shows);
}

List show_filter_list(App *app, const ShowFilter *filter)
{
    const List *all = study_need(app, &app->shows[filter->with_past],
                                 QUESTION(read_shows, bool, filter->with_past));
    if (!all)
        return (List){0};
    Time from = MAX(listed_from(app->txn, filter->with_past), filter->day - 1);
    Time until = filter->day ? site_day_start(app->site, filter->day, 1) : TIME_MAX;
    List shows = {POOL_NEW(txn_pool(app->txn), const void *, all->count), 0};
    for (size_t i = 0; i < all->count; i++) {
        const Show *show = all->items[i];
        if (show->starts_at > from && show->starts_at < until &&
            (id_is_none(filter->production) || id_equal(filter->production, show->production)))
            shows.items[shows.count++] = show;
    }
    return shows;
}

Time show_filter_nearest_day(const App *app, List shows, Time edge, bool later)
{
    const Show *found = NULL;
    for (size_t i = 0; i < shows.count && !(later && found); i++)
        if ((((const Show *)shows.items[i])->starts_at >= edge) == later)
            found = shows.items[i];
    return found ? site_day_start(app->site, found->starts_at, 0) : 0;
}

void show_filter_turn_day(App *app, ShowFilter *filter, bool later)
{
    ShowFilter any_day = *filter;
    any_day.day = 0;
    List shows = show_filter_list(app, &any_day);
    Time today = site_day_start(app->site, txn_now(app->txn), 0);
    Time edge = !filter->day ? today : site_day_start(app->site, filter->day, later);
    Time day = show_filter_nearest_day(app, shows, edge, later);
    if (day || !later)
        filter->day = day;
}

void show_filter_draw(App *app, const ShowFilter *filter, Canvas *canvas, int y)
{
    enum { DAY_WIDTH = 13 };
    int x = 2 + frame_button(app, canvas, 2, y, "[", '[');
    frame_text_centre(canvas, (Rect){x, y, DAY_WIDTH, 1}, filter->day ? STYLE_STRONG : STYLE_DIM,
                      filter->day ? show_filter_day_name(app, filter->day) : "All days");
    x += DAY_WIDTH;
    x += frame_button(app, canvas, x, y, "]", ']') + 3;
    x += frame_button(app, canvas, x, y, "o Film", 'o') + 1;
    const Production *film = txn_get(app->txn, &production_table, filter->production);
    canvas_text(canvas, x, y, canvas->width - x - 1, film ? STYLE_STRONG : STYLE_DIM,
                film ? film->title : "All films");
}

const char *show_filter_day_name(App *app, Time time)
{
    Time now = txn_now(app->txn);
    if (g_str_equal(app_time(app, time, "%F"), app_time(app, now, "%F")))
        return "Today";
    return app_time(app, time, ABS(time - now) < DAYS(300) ? "%a %-d %b" : "%-d %b %Y");
}
