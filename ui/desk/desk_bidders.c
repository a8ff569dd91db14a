/* The bidders, by paddle. */
#include "auction/bidder.h"
#include "auction/numbers.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { NAME_COLUMN = 13, WIDEST_NAME = 44 };

typedef struct {
    Desk *desk;
    Pages pages;
    Id asked_about;
} Bidders;

static const char *when_empty(App *app, void *self)
{
    return pages_chosen(app, &((Bidders *)self)->pages) ? NULL : "Choose a bidder first.";
}

static const char *unless_server(App *app, void *self)
{
    return asking_why_not(app, &((Bidders *)self)->desk->asking);
}

static const char *when_unchangeable(App *app, void *self)
{
    const Bidder *bidder = pages_chosen(app, &((Bidders *)self)->pages);
    if (!bidder)
        return when_empty(app, self);
    return bidder->retired ? "This bidder is retired." : unless_server(app, self);
}

static void tell_retired(App *app, const char *body)
{
    const Bidder *bidder = desk_read(app, &bidder_outline_shape, body);
    app_notice(app, STYLE_GOOD, "Paddle %" PRId64 " is free again.", bidder->paddle);
}

static void retire(App *app, void *state)
{
    Bidders *self = state;
    asking_send(app, &self->desk->asking, &bidder_retire, &(ById){self->asked_about}, tell_retired);
}

static void renew_token(App *app, void *state)
{
    Bidders *self = state;
    asking_send(app, &self->desk->asking, &bidder_issue_token, &(ById){self->asked_about},
                desk_show_token);
}

/* The first tap chooses a bidder, and the second opens the statement. */
static void act(App *app, void *state, Press press)
{
    Bidders *self = state;
    bool chooses = press.key == PRESS_ROW && !id_equal(app->tapped, self->pages.selection.id);
    const Bidder *bidder = pages_aim(app, &self->pages);
    if (!bidder || chooses)
        return;
    self->asked_about = bidder->row.id;
    if (press.key == 'e')
        desk_bidder_form_open(app, self->desk, bidder);
    else if (press.key == 'c')
        desk_code_open(app, self->desk, bidder);
    else if (press.key == 'l')
        link_screen_open(app, bidder->row.id);
    else if (press.key == 't')
        confirm_open(app, "Issue a new token?",
                     APP_TEXT(app, "The token and the link that %s has now will stop working.",
                              bidder->name),
                     renew_token, self);
    else if (press.key == 'r')
        confirm_open(app, "Retire the bidder?",
                     APP_TEXT(app,
                              "%s can no longer bid, their contact is erased, and paddle %" PRId64
                              " is free again. Their statement stays.",
                              bidder->name, bidder->paddle),
                     retire, self);
    else
        desk_statement_open(app, bidder, false);
}

static void add(App *app, void *self, Press press G_GNUC_UNUSED)
{
    desk_bidder_form_open(app, ((Bidders *)self)->desk, NULL);
}

/* The next that matches, after the chosen one and then from the top. */
static const Bidder *next_match(App *app, Bidders *self, const char *search)
{
    enum { SLICE = 200 };
    const Bidder *chosen = pages_chosen(app, &self->pages);
    Scan scan = {.index = &bidders_by_paddle, .limit = SLICE};
    scan.after = chosen ? table_place(scan.index, chosen) : (Place){0};
    for (int ends = 0; ends < 2;) {
        List slice = txn_list(app->txn, scan);
        for (size_t i = 0; i < slice.count; i++)
            if (desk_bidder_matches(slice.items[i], search))
                return slice.items[i];
        ends += slice.count < SLICE;
        scan.after =
            slice.count < SLICE ? (Place){0} : table_place(scan.index, slice.items[SLICE - 1]);
    }
    return NULL;
}

static const char *go_to_bidder(App *app, void *state, const char *text)
{
    Bidders *self = state;
    int64_t paddle = desk_text_read_number(text);
    const Bidder *bidder =
        paddle ? numbers_find_bidder(app->txn, paddle) : next_match(app, self, text);
    if (bidder)
        pages_turn_to(&self->pages, bidder);
    return bidder ? NULL : paddle ? "Nobody has that paddle." : "Nobody has that name.";
}

static void find(App *app, void *self, Press press)
{
    desk_ask_for_bidder(app, press, go_to_bidder, self);
}

static void move(App *app, void *self, Press press)
{
    pages_move(app, &((Bidders *)self)->pages, press);
}

#define CHANGES(key, text, what)                                                                   \
    {                                                                                              \
        .keys = {(gunichar)(key)[0]}, .label = key, .tile = text, .help = what, .run = act,        \
        .unavailable = when_unchangeable                                                           \
    }

static const Binding bindings[] = {
    {.keys = {'n'},
     .label = "n",
     .tile = "Register",
     .help = "Register a bidder",
     .run = add,
     .unavailable = unless_server},
    {.keys = {'s', PRESS_ENTER, PRESS_ROW},
     .label = "s",
     .tile = "Statement",
     .help = "Show what the bidder has won, leads and sells",
     .run = act,
     .unavailable = when_empty},
    CHANGES("e", "Edit", "Change the name, contact or paddle"),
    CHANGES("l", "Link", "Show, print or send the link to their page"),
    {.keys = {'c'},
     .label = "c",
     .name = "Kiosk code",
     .help = "Show, print or renew the code that they type at a kiosk",
     .run = act,
     .unavailable = when_empty},
    {.keys = {'t'},
     .label = "t",
     .name = "Token",
     .help = "Issue a new token in place of the old",
     .run = act,
     .unavailable = when_unchangeable},
    CHANGES("r", "Retire", "End their bidding, and free the paddle"),
    {.keys = {'/'},
     .label = "/",
     .name = "Find",
     .help = "Go to a name or a paddle; typing a number does too",
     .run = find},
    {.keys = {'1'}, .through = '9', .run = find},
    PAGES_BINDINGS(move, "a bidder"),
    TILE_BACK,
    {.keys = {0}},
};

static void draw_row(Canvas *canvas, Rect row, Style style, const char *paddle, const char *name,
                     const char *contact)
{
    int width = MIN((row.width - NAME_COLUMN) / 2, WIDEST_NAME);
    frame_text_right(canvas, NAME_COLUMN - 2, row.y, style == STYLE_DIM ? style : STYLE_ACCENT,
                     paddle);
    canvas_text(canvas, NAME_COLUMN, row.y, width - 1, style, name);
    canvas_text(canvas, NAME_COLUMN + width, row.y, width, STYLE_DIM, contact ? contact : "");
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Bidders *self = state;
    self->pages.selection.shown = (size_t)(area.height - tile_height(area) - 2);
    tile_bar(app, canvas, area, bindings, self);
    List bidders = pages_rows(app, &self->pages);
    Rect row = {0, area.y, area.width, 1};
    draw_row(canvas, row, STYLE_DIM, "Paddle", "Name", "Contact");
    pages_draw_buttons(app, &self->pages, canvas, area.width, row.y);
    for (size_t i = 0; i < bidders.count; i++) {
        const Bidder *bidder = bidders.items[i];
        row.y++;
        draw_row(canvas, row, bidder->retired ? STYLE_DIM : STYLE_PLAIN,
                 desk_text_number(app, bidder->paddle), bidder->name,
                 bidder->retired ? "retired" : bidder->contact);
        frame_row(canvas, row, i == self->pages.selection.index);
        app_button_for(app, row, PRESS_ROW, bidder->row.id);
    }
    if (!bidders.count)
        canvas_text(canvas, 2, area.y + 2, area.width, STYLE_PLAIN, "Nobody is registered yet.");
}

static void close_bidders(App *app G_GNUC_UNUSED, void *self)
{
    pages_clear(&((Bidders *)self)->pages);
}

static const Screen screen = {
    .title = "Bidders", .bindings = bindings, .draw = draw, .close = close_bidders};

void desk_bidders_open(App *app, Desk *desk)
{
    Bidders *self = g_new0(Bidders, 1);
    self->desk = desk;
    pages_start(&self->pages, &bidders_by_paddle, NULL);
    app_open(app, &screen, self);
}
