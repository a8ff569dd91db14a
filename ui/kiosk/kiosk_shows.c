/* The shows of one day. */
#include "cards/card.h"
#include "site/terminal.h"
#include "tickets/show.h"
#include "tickets/stock.h"
#include "ui/kiosk/kiosk_order.h"
#include "ui/till/show_filter.h"

enum { SHOWS_JUDGED = 50 };

typedef struct {
    KioskList list;
    Time day;
} Shows;

/* 0 sets no bound, for either. */
static List shows_until(App *app, Time until, size_t limit)
{
    Time from = txn_now(app->txn) - STOCK_SOLD_AFTER_START;
    return txn_list(app->txn, (Scan){.index = &shows_on,
                                     .after = table_place_after(from),
                                     .until = until,
                                     .limit = limit});
}

static List shows_on_sale(App *app, size_t limit)
{
    return shows_until(app, 0, limit);
}

static Time day_of(App *app, const Show *show)
{
    return site_day_start(app->site, show->starts_at, 0);
}

/* Those up to the day's end and the first after it, since a season can be long. */
static List shows_through(App *app, Time day)
{
    Time end = site_day_start(app->site, day, 1);
    List later = txn_list(
        app->txn, (Scan){.index = &shows_on, .after = table_place_after(end - 1), .limit = 1});
    return shows_until(app, later.count ? ((const Show *)later.items[0])->starts_at : end, 0);
}

/* The nearest day with shows before or after this one, or 0. */
static Time next_day(App *app, List shows, Time day, bool later)
{
    return show_filter_nearest_day(app, shows, site_day_start(app->site, day, later), later);
}

static KioskLine line_of(App *app, const void *row)
{
    const Show *show = row;
    House house;
    bool is_gone = app_open_house(app, show->row.id, &house) && !kiosk_order_left(app, house);
    Money price = price_try(app->txn, show, (Terms){0}, (Order){.quantity = 1});
    const char *right = !is_gone ? (price > 0 ? app_money(app, price) : "")
                        : kiosk_order_way(app, show) == BUY_SLIP ? "Ask at the box office"
                                                                 : "Sold out";
    return (KioskLine){
        APP_TEXT(app, "%s  %s", app_time(app, show->starts_at, "%H:%M"), show->title), right,
        is_gone};
}

static void draw_day(App *app, Canvas *canvas, Rect row, List shows, Time day)
{
    Time earlier = next_day(app, shows, day, false), later = next_day(app, shows, day, true);
    row.width++;
    if (earlier)
        tile_draw(app, canvas, tile_part(row, 0, 3), STYLE_SELECTED,
                  APP_TEXT(app, "< %s", show_filter_day_name(app, earlier)), PRESS_LEFT);
    if (later)
        tile_draw(app, canvas, tile_part(row, 2, 3), STYLE_SELECTED,
                  APP_TEXT(app, "%s >", show_filter_day_name(app, later)), PRESS_RIGHT);
    row.y += row.height / 2;
    frame_text_centre(canvas, row, STYLE_STRONG, show_filter_day_name(app, day));
}

static void draw(App *app, void *state, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Shows *self = state;
    Rect room = kiosk_view_frame(app, canvas, "Choose a show");
    List first = shows_on_sale(app, 1);
    if (!first.count)
        return;
    self->day = MAX(self->day, day_of(app, first.items[0]));
    List shows = shows_through(app, self->day);
    draw_day(app, canvas, kiosk_view_take(&room, kiosk_view_tile_height(canvas)), shows, self->day);
    Time end = site_day_start(app->site, self->day, 1);
    size_t kept = 0;
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        if (show->starts_at >= self->day && show->starts_at < end)
            shows.items[kept++] = show;
    }
    kiosk_list_draw(app, &self->list, (List){shows.items, kept}, line_of, canvas, room);
}

static void turn_day(App *app, void *state, Press press)
{
    Shows *self = state;
    Time day = next_day(app, shows_through(app, self->day), self->day, press.key == PRESS_RIGHT);
    if (day)
        *self = (Shows){.day = day};
}

static void choose(App *app, void *self, Press press)
{
    const Show *show = txn_get(app->txn, &show_table, kiosk_list_chosen(self, press));
    if (show)
        kiosk_count_open(app, show);
}

static const Binding bindings[] = {
    KIOSK_BACK,
    KIOSK_LIST_BINDINGS(choose),
    {.keys = {PRESS_LEFT, PRESS_RIGHT}, .run = turn_day},
    {.keys = {0}},
};

static const Screen screen = {.is_bare = true, .bindings = bindings, .draw = draw};

bool kiosk_has_shows(App *app)
{
    return shows_on_sale(app, 1).count;
}

const char *kiosk_shows_words(App *app)
{
    Id own = txn_actor(app->txn)->id;
    bool is_linked = app->link != LINK_OFFLINE;
    if (is_linked && reader_of(app->txn, own))
        return "Buy tickets";
    if (terminal_till(app->txn, own))
        return "Reserve tickets";
    List next = is_linked ? shows_on_sale(app, SHOWS_JUDGED) : (List){0};
    for (size_t i = 0; i < next.count; i++)
        if (kiosk_order_is_free(next.items[i]))
            return "Get tickets";
    return "See shows";
}

void kiosk_shows_open(App *app)
{
    app_open(app, &screen, g_new0(Shows, 1));
}
