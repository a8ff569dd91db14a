/* What a kiosk shows between guests: only what this site has. */
#include "tickets/show.h"
#include "ui/guard.h"
#include "ui/kiosk/kiosk_order.h"
#include "ui/widgets/digits.h"
#include "waitlist/kiosk_join.h"

enum { KNOCKS = 5, CORNER_WIDTH = 10, WIDEST_BUTTON = 60, PRESS_KNOCK = PRESS_OWN };

static const Time between_knocks = SECONDS(2), collected_after_start = HOURS(12);

typedef struct {
    int knocks;
    Time knocked_at;
} Attract;

typedef struct {
    bool (*is_offered)(App *app);
    const char *words;
    const char *(*words_now)(App *app); /* in place of those */
    void (*open)(App *app);
} Offer;

static bool has_tickets(App *app)
{
    return show_list(app->txn, txn_now(app->txn) - collected_after_start, 1).count;
}

static bool has_list(App *app)
{
    return kiosk_join_is_open(app->txn);
}

static const char *lots_words(App *app)
{
    return app->link == LINK_OFFLINE ? "See the lots" : "Bid in the auction";
}

static const Offer offers[] = {
    {kiosk_has_shows, NULL, kiosk_shows_words, kiosk_shows_open},
    {has_tickets, "Collect tickets", NULL, kiosk_collect_open},
    {has_list, "Join the waitlist", NULL, kiosk_join_open},
    {kiosk_has_lots, NULL, lots_words, kiosk_lots_open},
};

static const char *words_of(App *app, const Offer *offer)
{
    return offer->words ? offer->words : offer->words_now(app);
}

static void draw(App *app, void *self G_GNUC_UNUSED, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Rect room = kiosk_view_frame(app, canvas, app->site->name);
    app_button(app, (Rect){canvas->width - CORNER_WIDTH, 0, CORNER_WIDTH, 2}, PRESS_KNOCK);
    bool offered[G_N_ELEMENTS(offers)];
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(offers); i++)
        count += offered[i] = offers[i].is_offered(app);
    int columns = count > 2 && room.width > room.height * 2 ? 2 : 1;
    int rows = MAX((count + columns - 1) / columns, 1);
    int height = CLAMP((room.height - DIGITS_HEIGHT - 2) / rows, 3, 7);
    height -= height % 2 == 0;
    digits_draw_word(canvas, kiosk_view_take(&room, room.height - rows * height - 2), STYLE_ACCENT,
                     "Welcome");
    const char *line = app->link == LINK_OFFLINE ? "This kiosk is offline, but these still work"
                                                 : "Touch a button to begin";
    kiosk_view_say(canvas, &room, app->link == LINK_OFFLINE ? STYLE_WARNING : STYLE_PLAIN,
                   count ? line : "Nothing is on offer here just now. Please ask the staff.", 1);
    int width = MIN(room.width + 1, WIDEST_BUTTON * columns);
    Rect row = {room.x + (room.width + 1 - width) / 2, room.y, width, height};
    for (int i = 0, drawn = 0; drawn < count; i++) {
        if (!offered[i])
            continue;
        Rect place = drawn == count - 1 && drawn % columns == 0
                         ? row
                         : tile_part(row, drawn % columns, columns);
        place.y += drawn++ / columns * height;
        tile_draw(app, canvas, place, STYLE_SELECTED, words_of(app, &offers[i]), '1' + (gunichar)i);
    }
}

static void choose(App *app, void *self G_GNUC_UNUSED, Press press)
{
    const Offer *offer = &offers[press.key - '1'];
    if (offer->is_offered(app))
        offer->open(app);
}

static void knock(App *app, void *state, Press press)
{
    Attract *self = state;
    self->knocks = clock_steady() - self->knocked_at < between_knocks ? self->knocks + 1 : 1;
    self->knocked_at = clock_steady();
    if (self->knocks < KNOCKS && press.key == PRESS_KNOCK)
        return;
    self->knocks = 0;
    kiosk_staff_open(app);
}

static bool follow(App *app, void *self G_GNUC_UNUSED)
{
    kiosk_pay_take_up(app);
    return true;
}

static const Binding bindings[] = {
    {.keys = {'1'}, .through = '0' + G_N_ELEMENTS(offers), .run = choose},
    {.keys = {PRESS_KNOCK, GUARD_LOCK_KEY}, .run = knock},
    {.keys = {0}},
};

static const Screen screen = {
    .is_bare = true, .bindings = bindings, .draw = draw, .follow = follow};

void kiosk_attract_open(App *app)
{
    app_open(app, &screen, g_new0(Attract, 1));
}
