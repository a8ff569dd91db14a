/* The shows to sell, by day, by film or by search. */
#include "base/text.h"
#include "tickets/hall.h"
#include "tickets/production.h"
#include "tickets/seatmap.h"
#include "tickets/show.h"
#include "ui/basket_quote.h"
#include "ui/frame.h"
#include "ui/line.h"
#include "ui/screens.h"
#include "ui/selection.h"
#include "ui/show_filter.h"

#include <inttypes.h>

enum {
    WIDEST = 130,
    DAY_WIDTH = 12,
    TIME_WIDTH = 6,
    PRICE_WIDTH = 9,
    COUNT_WIDTH = 10,
    BAR_WIDTH = 12
};

typedef struct {
    Selection selection;
    Line search;
    ShowFilter filter;
    bool searching;
    GHashTable *matches; /* show id -> whether it matches the search */
    Rect rows;
} Shows;

static const char *hall_name(App *app, const Show *show)
{
    const Hall *hall = txn_get(app->txn, &hall_table, show->hall);
    return hall ? hall->name : "Standing";
}

static bool matches(App *app, Shows *self, const Show *show)
{
    void *known;
    if (g_hash_table_lookup_extended(self->matches, &show->row.id, NULL, &known))
        return known;
    g_autofree char *text = g_strjoin(" ", show->title, hall_name(app, show),
                                      show_filter_day_name(app, show->starts_at),
                                      app_time(app, show->starts_at, "%A %B %H:%M"), NULL);
    bool found = text_matches(text, self->search.text);
    g_hash_table_insert(self->matches, g_memdup2(&show->row.id, sizeof(Id)), found ? self : NULL);
    return found;
}

static List listed(App *app, Shows *self)
{
    List shows = show_filter_list(app, &self->filter);
    size_t kept = 0;
    for (size_t i = 0; i < shows.count; i++)
        if (!self->search.text[0] || matches(app, self, shows.items[i]))
            shows.items[kept++] = shows.items[i];
    return (List){shows.items, kept};
}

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
    const char *day, *time, *title, *facts, *hall, *price, *left, *stock;
    double sold; /* from 0 to 1; below 0 for no bar */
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
    int room = end - PRICE_WIDTH + 1 - x, hall_width = MIN(room / 3, 30);
    int title_end = x + room - hall_width - 2;
    int used = canvas_text(canvas, x, y, title_end + 1 - x, is_plain ? STYLE_STRONG : style,
                           columns.title);
    if (x + used + 1 + canvas_text_width(columns.facts) <= title_end)
        frame_text_right(canvas, title_end, y, is_plain ? STYLE_DIM : style, columns.facts);
    canvas_text(canvas, x + room - hall_width, y, hall_width - 1, is_plain ? STYLE_DIM : style,
                columns.hall);
    frame_text_right(canvas, end, y, style, columns.price);
}

static void draw_rows(App *app, Shows *self, Canvas *canvas, List shows)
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
        Columns columns = {
            .day = chosen || !g_str_equal(day, day_above) ? day : "",
            .time = app_time(app, show->starts_at, "%H:%M"),
            .title = show->title,
            .facts =
                production_facts(app->txn, txn_get(app->txn, &production_table, show->production)),
            .hall = hall_name(app, show),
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

static const char *why_empty(const App *app, const Shows *self)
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
    const char *hall = id_is_none(show->hall) ? "" : APP_TEXT(app, ", in %s", hall_name(app, show));
    const char *rest = APP_TEXT(app, "%s%s%s%s", *facts ? ", " : "", facts, end, hall);
    int room = MAX(canvas->width - 3 - canvas_text_width(rest), canvas->width / 3);
    int x = 2 + canvas_text(canvas, 2, y, room, STYLE_DIM, show->title);
    canvas_text(canvas, x, y, canvas->width - 1 - x, STYLE_DIM, rest);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Shows *self = state;
    List shows = listed(app, self);
    self->rows = (Rect){area.x, area.y + 3, area.width, area.height - 4};
    selection_reveal(&self->selection, shows, (size_t)self->rows.height);

    const char *place =
        pool_printf(txn_pool(app->txn), "%zu of %zu%s", shows.count ? self->selection.index + 1 : 0,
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
    draw_columns(canvas, area.y + 2,
                 (Columns){"Day", "Time", "Show", "", "Hall", app->site->currency, "Unsold",
                           "This till", -1},
                 STYLE_DIM, false);
    show_filter_draw(app, &self->filter, canvas, area.y + 1);
    draw_rows(app, self, canvas, shows);
    const Show *chosen = selection_find(&self->selection, shows);
    if (chosen)
        draw_details(app, canvas, area.y + area.height - 1, chosen);
    else
        canvas_text(canvas, 2, self->rows.y + 1, area.width - 4, STYLE_PLAIN, why_empty(app, self));
}

static void set_searching(Shows *self, bool searching)
{
    self->searching = searching;
    self->search = (Line){""};
    g_hash_table_remove_all(self->matches);
}

/* Keys from the key bar are clicks, and go to their bindings even during a search. */
static bool type(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Shows *self = state;
    if (!self->searching || press.y || !line_type(&self->search, press, NULL))
        return false;
    g_hash_table_remove_all(self->matches);
    self->selection = (Selection){0};
    return true;
}

static void turn_day(App *app, void *self, Press press)
{
    show_filter_turn_day(app, &((Shows *)self)->filter, press.key == ']');
}

static void open_films(App *app, void *self, Press press G_GNUC_UNUSED)
{
    films_screen_open(app, &((Shows *)self)->filter);
}

static void search(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Shows *self = state;
    if (press.key == PRESS_ESCAPE && !self->searching)
        self->filter = (ShowFilter){.with_past = self->filter.with_past};
    set_searching(self, press.key == '/');
}

static void move(App *app, void *state, Press press)
{
    Shows *self = state;
    selection_move(&self->selection, listed(app, self), press);
}

static void open_show(App *app, void *state, Press press)
{
    Shows *self = state;
    List shows = listed(app, self);
    if (press.key == PRESS_CLICK) {
        size_t index = self->selection.top + (size_t)(press.y - self->rows.y);
        if (!canvas_rect_has(self->rows, press.x, press.y) || index >= shows.count)
            return;
        selection_choose(&self->selection, shows, index);
    }
    const Show *show = selection_find(&self->selection, shows);
    if (!show)
        return;
    set_searching(self, false);
    seats_screen_open(app, show->row.id);
    if (press.key < PRESS_UP)
        app_press(app, press);
}

static void toggle_past(App *app G_GNUC_UNUSED, void *state, Press press G_GNUC_UNUSED)
{
    Shows *self = state;
    self->filter.with_past = !self->filter.with_past;
}

/* Builds the chosen show's map, so that opening it is instant. */
static void idle(App *app, void *state)
{
    House house;
    if (app_open_house(app, ((Shows *)state)->selection.id, &house))
        hall_plan(app->txn, house.show->hall);
}

static const char *unless_host(App *app, void *self G_GNUC_UNUSED)
{
    return role_in(txn_actor(app->txn)->role, ROLES_HOSTS)
               ? NULL
               : "The host stand needs a host's or a manager's terminal.";
}

static const char *unless_manager(App *app, void *self)
{
    return role_in(txn_actor(app->txn)->role, ROLES_MANAGERS)
               ? app_until_copied(app, self)
               : "Setting up needs a manager's terminal.";
}

static void open_manage(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    manage_screen_open(app);
}

static void open_stand(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    stand_screen_open(app);
}

static const char *unless_clerk(App *app, void *self G_GNUC_UNUSED)
{
    return role_in(txn_actor(app->txn)->role, ROLES_DESK)
               ? NULL
               : "The auction desk needs an auction terminal or a manager's.";
}

static void open_desk(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    desk_screen_open(app);
}

static void open_find(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Shows *self = state;
    const Show *show = selection_find(&self->selection, listed(app, self));
    find_screen_open(app, show ? show->row.id : ID_NONE);
}

static void open_cancel(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Shows *self = state;
    const Show *show = selection_find(&self->selection, listed(app, self));
    if (show)
        cancel_show_open(app, show->row.id);
}

static void open_door(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    door_screen_open(app);
}

static void close_shows(App *app G_GNUC_UNUSED, void *self)
{
    g_hash_table_unref(((Shows *)self)->matches);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_RIGHT, PRESS_CLICK},
     .label = "Enter",
     .name = "Seats",
     .help = "Open the show; a click does too",
     .run = open_show},
    {.keys = {'1'},
     .through = '9',
     .label = "1-9",
     .help = "Open it with that many of the best seats",
     .run = open_show},
    SELECTION_BINDINGS(move, "a show"),
    {.keys = {'/'},
     .label = "/",
     .name = "Search",
     .help = "Search by title, hall, day or time",
     .run = search},
    {.keys = {'[', ']'},
     .label = "[ ]",
     .help = "List one day: the one before, or the next",
     .run = turn_day},
    {.keys = {'o'}, .label = "o", .help = "List only one film or production", .run = open_films},
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .help = "Clear the search, and then the day and the film",
     .run = search},
    {.keys = {'f'},
     .label = "f",
     .name = "Find",
     .help = "Find an order, to collect, reprint, exchange or refund it",
     .run = open_find},
    {.keys = {'k'},
     .label = "k",
     .help = "Take payment for a kiosk's slip, or find a collection code",
     .run = kiosk_slip_open,
     .unavailable = app_until_copied},
    {.keys = {'x'}, .label = "x", .help = "Cancel the show; it asks first", .run = open_cancel},
    {.keys = {PRESS_F4},
     .label = "F4",
     .help = "Set up or test the printer",
     .run = printer_screen_press},
    {.keys = {'s'},
     .label = "s",
     .name = "Shift",
     .help = "Open a shift, or cash up",
     .run = shift_screen_open,
     .unavailable = app_until_copied},
    {.keys = {'m'},
     .label = "m",
     .name = "Manage",
     .help = "Manage shows, halls, prices, terminals and staff",
     .run = open_manage,
     .unavailable = unless_manager},
    {.keys = {'r'},
     .label = "r",
     .name = "Reports",
     .help = "Reports: sales, occupancy and shifts",
     .run = books_screen_open,
     .unavailable = app_until_copied},
    {.keys = {'d'},
     .label = "d",
     .name = "Door",
     .help = "Scan tickets at the door",
     .run = open_door},
    {.keys = {'q'},
     .label = "q",
     .name = "Quit",
     .help = "Quit; what is queued stays on disk",
     .run = app_close},
    {.keys = {'p'},
     .label = "p",
     .name = "Past shows",
     .help = "List past shows too, or not",
     .run = toggle_past},
    {.keys = {'h'},
     .label = "h",
     .name = "Host stand",
     .help = "Open the waitlist and the floor",
     .run = open_stand,
     .unavailable = unless_host},
    {.keys = {'a'},
     .label = "a",
     .name = "Auction",
     .help = "Open the auction desk",
     .run = open_desk,
     .unavailable = unless_clerk},
    {.keys = {0}},
};

static const Screen screen = {
    .title = "Shows",
    .bindings = bindings,
    .advice = "\"This till\" counts the seats that only this till may sell. It can sell those even "
              "when the server is out of reach.",
    .draw = draw,
    .type = type,
    .idle = idle,
    .close = close_shows,
};

void shows_screen_open(App *app)
{
    Shows *self = g_new0(Shows, 1);
    self->matches = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL);
    app_open(app, &screen, self);
}
