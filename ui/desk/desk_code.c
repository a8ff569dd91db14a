/* A bidder's code for the kiosks. */
#include "auction/bid_code.h"
#include "print/printout.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/frame.h"
#include "ui/widgets/tile.h"

enum { WIDTH = 54, HEIGHT = 11, TILE_HEIGHT = 2 };

typedef struct {
    Desk *desk;
    Id bidder;
} Coding;

static const Bidder *bidder_of(App *app, const Coding *self)
{
    const Bidder *bidder = txn_get(app->txn, &bidder_table, self->bidder);
    return bidder && bidder->code ? bidder : NULL;
}

static const char *why_not_renew(App *app, void *self)
{
    return bidder_of(app, self) ? asking_why_not(app, &((Coding *)self)->desk->asking)
                                : "This bidder is retired.";
}

static const char *why_not_print(App *app, void *self)
{
    return bidder_of(app, self) ? app_without_printer(app, self) : "This bidder is retired.";
}

static void print(App *app, void *self, Press press G_GNUC_UNUSED)
{
    const Bidder *bidder = bidder_of(app, self);
    LinkCard card = {.title = APP_TEXT(app, "Paddle %s", desk_text_number(app, bidder->paddle)),
                     .link = bidder->code,
                     .words = APP_TEXT(app, "Your code for the kiosk is %s. Keep it to yourself.",
                                       bidder->code)};
    spooler_add(app->setup.spooler, printout_link(app->txn, &card));
    app_notice(app, STYLE_GOOD, "Sent to the printer.");
}

static void tell_renewed(App *app, const char *body G_GNUC_UNUSED)
{
    app_notice(app, STYLE_GOOD, "The old code no longer works.");
}

static void renew(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Coding *self = state;
    asking_send(app, &self->desk->asking, &bid_code_renew, &(ById){self->bidder}, tell_renewed);
}

static const Binding bindings[] = {
    {.keys = {'p'}, .label = "p", .tile = "Print", .run = print, .unavailable = why_not_print},
    {.keys = {'n'}, .label = "n", .tile = "New code", .run = renew, .unavailable = why_not_renew},
    TILE_BACK,
    {.keys = {0}},
};

static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    const Bidder *bidder = bidder_of(app, self);
    Rect inside = frame_dialog(canvas, area, WIDTH, HEIGHT, "Kiosk code");
    const char *lines[] = {bidder ? desk_text_bidder(app, bidder->row.id, bidder->paddle) : "",
                           bidder ? bidder->code : "A retired bidder has none.",
                           "Whoever has it can bid in their name at a kiosk."};
    for (int i = 0; i < (int)G_N_ELEMENTS(lines); i++)
        frame_text_centre(canvas, (Rect){inside.x, inside.y + 1 + 2 * i, inside.width, 1},
                          i == 1 ? STYLE_ACCENT : STYLE_PLAIN, lines[i]);
    tile_grid(app, canvas,
              (Rect){inside.x, inside.y + HEIGHT - TILE_HEIGHT, inside.width + 1, TILE_HEIGHT}, 0,
              bindings, self);
}

static const Screen dialog = {.is_dialog = true, .bindings = bindings, .draw = draw};

void desk_code_open(App *app, Desk *desk, const Bidder *bidder)
{
    app_open(app, &dialog, g_memdup2(&(Coding){desk, bidder->row.id}, sizeof(Coding)));
}
