/* A link to a guest's page, as a QR code to hold a phone to. It has the whole window and no bars,
 * so that the code fits in 24 lines and the screen can be turned to the guest. */
#include "auction/bidder_page.h"
#include "model/json.h"
#include "print/printout.h"
#include "ui/screens.h"
#include "ui/widgets/qr_view.h"
#include "ui/widgets/tile.h"
#include "waitlist/diner.h"

enum { LEAST_TEXT_WIDTH = 28, MOST_TEXT_WIDTH = 44, GAP = 2, TILE_HEIGHT = 2 };

typedef struct {
    Pool *pool;
    Id bidder; /* or none, for the door */
    const LinkCard *card;
    unsigned awaited;
    bool is_sending;
    const char *news;
    Style news_style;
} Showing;

static void tell(Showing *self, Style style, const char *news)
{
    self->news = pool_text(self->pool, news);
    self->news_style = style;
}

static void ask(App *app, Showing *self, bool sends)
{
    self->is_sending = sends;
    self->awaited = id_is_none(self->bidder)
                        ? app_request(app, &diner_door_link, "")
                        : app_request(app, &bidder_link, &(BidderLinkArgs){self->bidder, sends});
    tell(self, STYLE_DIM, "Asking the server.");
}

static void hear(App *app, void *state, unsigned request, Answer answer)
{
    Showing *self = state;
    if (request != self->awaited)
        return;
    self->awaited = 0;
    if (answer.kind == ANSWER_UNKNOWN) {
        tell(self, STYLE_WARNING, "No answer came from the server.");
    } else if (verdict_is_accepted(answer.verdict)) {
        self->card =
            json_read_text(&link_card_shape, answer.verdict.body, JSON_LENIENT, self->pool, NULL);
        tell(self, STYLE_GOOD, self->is_sending ? "It is on its way." : "");
    } else {
        tell(self, STYLE_BAD, verdict_refusal(answer.verdict, txn_pool(app->txn))->detail);
    }
}

static const char *unless_shown(App *app G_GNUC_UNUSED, void *state)
{
    const Showing *self = state;
    return self->card && !self->awaited ? NULL : "There is no link yet.";
}

static void print(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Showing *self = state;
    const char *why = app_without_printer(app, self);
    if (why) {
        tell(self, STYLE_WARNING, why);
        return;
    }
    spooler_add(app->setup.spooler, printout_link(app->txn, self->card));
    tell(self, STYLE_GOOD, "Sent to the printer.");
}

static void send_it(App *app, void *self, Press press G_GNUC_UNUSED)
{
    ask(app, self, true);
}

static const Binding bidder_bindings[] = {
    {.keys = {'s'},
     .label = "s",
     .tile = "Send",
     .help = "Send the link to the bidder's contact",
     .run = send_it,
     .unavailable = unless_shown},
    {.keys = {'p'},
     .label = "p",
     .tile = "Print",
     .help = "Print the code",
     .run = print,
     .unavailable = unless_shown},
    TILE_BACK,
    {.keys = {0}},
};

/* Returns the columns that it took, or 0 when it cannot be drawn whole. */
static int draw_code(Canvas *canvas, Rect area, const char *link)
{
    Rect box = qr_view_size(canvas, link);
    if (!box.width || box.height > area.height || box.width + GAP + LEAST_TEXT_WIDTH > area.width)
        return 0;
    box.x = MAX((area.width - box.width - GAP - MOST_TEXT_WIDTH) / 2, 0);
    box.y = (area.height - box.height) / 2;
    qr_view_draw(canvas, box, link);
    return box.x + box.width;
}

static void put(Canvas *canvas, Rect *room, Style style, const char *text)
{
    int lines = canvas_paragraph(canvas, *room, style, text) + 1;
    room->y += lines;
    room->height -= lines;
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Showing *self = state;
    const Binding *bindings = bidder_bindings + id_is_none(self->bidder);
    int left = GAP + (self->card ? draw_code(canvas, area, self->card->link) : 0);
    int top = MAX((area.height - 22) / 2, 0), foot = area.height - top - TILE_HEIGHT;
    Rect room = {left, top, MIN(area.width - left, MOST_TEXT_WIDTH), foot - top};
    if (self->card) {
        put(canvas, &room, STYLE_ACCENT, self->card->title);
        put(canvas, &room, STYLE_PLAIN,
            left > GAP ? self->card->words : "This window cannot show the code. Print it instead.");
        put(canvas, &room, STYLE_DIM, self->card->link);
    }
    put(canvas, &room, self->news_style, self->news);
    tile_grid(app, canvas, (Rect){left, foot, room.width, TILE_HEIGHT}, 0, bindings, state);
}

static void close_link(App *app G_GNUC_UNUSED, void *self)
{
    pool_free(((Showing *)self)->pool);
}

#define LINK_SCREEN(keys)                                                                          \
    {                                                                                              \
        .title = "Link", .is_bare = true, .bindings = keys, .draw = draw, .hear = hear,            \
        .close = close_link                                                                        \
    }

static const Screen bidder_screen = LINK_SCREEN(bidder_bindings);
static const Screen door_screen = LINK_SCREEN(bidder_bindings + 1);

void link_screen_open(App *app, Id bidder)
{
    Showing *self = g_new(Showing, 1);
    *self = (Showing){.pool = pool_new(), .bidder = bidder};
    app_open(app, id_is_none(bidder) ? &door_screen : &bidder_screen, self);
    ask(app, self, false);
}
