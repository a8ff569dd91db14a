/* Drawing the list of shows. */
#include "tickets/hall.h"
#include "tickets/production.h"
#include "tickets/seatmap.h"
#include "tickets/show.h"
#include "ui/frame.h"
#include "ui/till/basket_quote.h"
#include "ui/till/show_list.h"

#include <inttypes.h>

enum {
    WIDEST = 130,
    DAY_WIDTH = 12,
    TIME_WIDTH = 6,
    PRICE_WIDTH = 9,
    COUNT_WIDTH = 10,
    BAR_WIDTH = 12
};

/* Only a show with an allotment of ours needs its seat map for this. */
static int64_t own_stock(App *app, List allotments, const Show *show)
{
    Id till = txn_actor(app->txn)->id;
    House house;
    for (size_t i = 0; i < allotments.count; i++) {
        const Allotment *allotment = allotments.items[i];
        if (id_equal(allotment->show, show->row.id) && id_equal(allotment->terminal, till))
            return app_open_house(app, show->row.id, &house) ? seatmap_stock(house.map, till) : 0;
    }
    return 0;
}

typedef struct {
    const char *day, *time, *title, *facts, *rating, *hall, *price, *left, *stock;
    double sold;    /* from 0 to 1; below 0 for no bar */
    int hall_width; /* that the longest name needs */
} Columns;

static void draw_columns(Canvas *canvas, int y, Columns columns, Style style, bool is_plain)
{
    int end = MIN(canvas->width, WIDEST) - 1, x = 2 + DAY_WIDTH + TIME_WIDTH;
    canvas_fill(canvas, (Rect){0, y, canvas->width, 1}, style, " ");
    canvas_text(canvas, 2, y, DAY_WIDTH, is_plain ? STYLE_ACCENT : style, columns.day);
    canvas_text(canvas, 2 + DAY_WIDTH, y, TIME_WIDTH, style, columns.time);
    frame_text_right(canvas, end, y, is_plain ? STYLE_SEAT_OURS : style, columns.stock);
    frame_text_right(canvas, end -= COUNT_WIDTH, y, style, columns.left);
    end -= COUNT_WIDTH - 1;
    if (canvas->width >= 110) {
        end -= BAR_WIDTH + 2;
        for (int i = 0; columns.sold >= 0 && i < BAR_WIDTH; i++) {
            bool filled = i + 0.5 < columns.sold * BAR_WIDTH;
            canvas_text(canvas, end + 2 + i, y, 1,
                        !is_plain ? style
                        : filled  ? STYLE_PLAIN
                                  : STYLE_DIM,
                        filled ? canvas_sign(canvas, "━", "#") : canvas_sign(canvas, "┄", "."));
        }
    }
    int room = end - PRICE_WIDTH + 1 - x, hall_width = MIN(room / 3, columns.hall_width + 1);
    int title_end = x + room - hall_width - 2;
    int used = canvas_text(canvas, x, y, title_end + 1 - x, is_plain ? STYLE_STRONG : style,
                           columns.title);
    int spare = title_end - x - used - 2;
    const char *facts = canvas_text_width(columns.facts) <= spare ? columns.facts : columns.rating;
    if (canvas_text_width(facts) <= spare)
        frame_text_right(canvas, title_end, y, is_plain ? STYLE_DIM : style, facts);
    canvas_text(canvas, x + room - hall_width, y, hall_width - 1, is_plain ? STYLE_DIM : style,
                columns.hall);
    frame_text_right(canvas, end, y, style, columns.price);
}

static int widest_hall(App *app)
{
    List halls = txn_list(app->txn, (Scan){.index = &halls_current});
    int widest = canvas_text_width(HALL_STANDING);
    for (size_t i = 0; i < halls.count; i++)
        widest = MAX(widest, canvas_text_width(((const Hall *)halls.items[i])->name));
    return widest;
}

static void draw_rows(App *app, ShowList *self, Canvas *canvas, List shows, int hall_width)
{
    Pool *pool = txn_pool(app->txn);
    List allotments = txn_list(app->txn, (Scan){.index = &allotments_open});
    const char *day_above = "";
    for (size_t i = self->selection.top;
         i < MIN(shows.count, self->selection.top + self->selection.shown); i++) {
        const Show *show = shows.items[i];
        const char *day = show_filter_day_name(app, show->starts_at);
        int64_t left = show->capacity - show->sold, stock = own_stock(app, allotments, show);
        bool chosen = i == self->selection.index;
        const Production *production = txn_get(app->txn, &production_table, show->production);
        Columns columns = {
            .day = chosen || !g_str_equal(day, day_above) ? day : "",
            .time = app_time(app, show->starts_at, "%H:%M"),
            .title = show->title,
            .facts = production_facts(app->txn, production),
            .rating = production && production->rating ? production->rating : "",
            .hall_width = hall_width,
            .hall = show_list_hall(app, show),
            .price = g_strdelimit(pool_text(pool, app_money(app, basket_quote_seat(app, show, -1))),
                                  " ", '\0'),
            .left = show->cancelled_at ? "cancelled"
                    : left > 0         ? pool_printf(pool, "%" PRId64, left)
                                       : "sold out",
            .stock = stock ? pool_printf(pool, "%" PRId64, stock) : "",
            .sold = (double)show->sold / (double)show->capacity,
        };
        int y = self->rows.y + (int)(i - self->selection.top);
        Style style = show->cancelled_at ? STYLE_DIM : STYLE_PLAIN;
        draw_columns(canvas, y, columns, chosen ? STYLE_SELECTED : style,
                     !chosen && !show->cancelled_at);
        canvas_text(canvas, 0, y, chosen, STYLE_SELECTED, canvas_sign(canvas, "▸", ">"));
        day_above = day;
    }
}

static const char *why_empty(const App *app, const ShowList *self)
{
    if (!app->status.synced_at)
        return "Waiting for the first copy from the server.";
    if (self->filter.day || !id_is_none(self->filter.production))
        return "No show matches. Esc lists them all.";
    if (self->search.text[0])
        return "No show matches. Esc clears the search.";
    if (txn_actor(app->txn)->role == ROLE_MANAGER)
        return "No shows are coming up. Press m to add some.";
    return "No shows are coming up. They appear here as soon as a manager adds them.";
}

/* The columns may have no room for all of this. */
static void draw_details(App *app, Canvas *canvas, int y, const Show *show)
{
    const Production *production = txn_get(app->txn, &production_table, show->production);
    const char *facts = production_facts(app->txn, production);
    const char *end =
        production && production->minutes != INT_NONE
            ? app_time(app, show->starts_at + MINUTES(production->minutes), ", ends %H:%M")
            : "";
    const char *hall =
        id_is_none(show->hall) ? "" : APP_TEXT(app, ", in %s", show_list_hall(app, show));
    const char *rest = APP_TEXT(app, "%s%s%s%s", *facts ? ", " : "", facts, end, hall);
    int room = MAX(canvas->width - 3 - canvas_text_width(rest), canvas->width / 3);
    int x = 2 + canvas_text(canvas, 2, y, room, STYLE_DIM, show->title);
    canvas_text(canvas, x, y, canvas->width - 1 - x, STYLE_DIM, rest);
}

void show_list_draw(App *app, ShowList *self, Canvas *canvas, Rect area)
{
    List shows = show_list_rows(app, self);
    self->rows = (Rect){area.x, area.y + 3, area.width, area.height - 4};
    selection_reveal(&self->selection, shows, (size_t)self->rows.height);

    const char *place = APP_TEXT(app, "%zu of %zu%s", shows.count ? self->selection.index + 1 : 0,
                                 shows.count, self->filter.with_past ? ", past ones too" : "");
    int end = frame_text_right(canvas, area.width - 1, area.y, STYLE_DIM, place);
    app_button(app, (Rect){0, area.y, self->searching ? 0 : end, 1}, '/');
    if (self->searching) {
        canvas_text(canvas, 2, area.y, end, STYLE_ACCENT, "Search:");
        line_draw(&self->search, canvas, 10, area.y, end - 12);
    } else {
        canvas_text(canvas, 2, area.y, end - 2, STYLE_DIM,
                    "/ searches by title, hall, day or time");
    }
    int hall_width = widest_hall(app);
    draw_columns(canvas, area.y + 2,
                 (Columns){"Day", "Time", "Show", "", "", "Hall", app->site->currency, "Unsold",
                           "This till", -1, hall_width},
                 STYLE_DIM, false);
    show_filter_draw(app, &self->filter, canvas, area.y + 1);
    draw_rows(app, self, canvas, shows, hall_width);
    const Show *chosen = selection_find(&self->selection, shows);
    if (chosen)
        draw_details(app, canvas, area.y + area.height - 1, chosen);
    else
        canvas_text(canvas, 2, self->rows.y + 1, area.width - 4, STYLE_PLAIN, why_empty(app, self));
}
