/* Hands over tickets or a slip: on paper, or failing that on the screen, one at a time. */
#include "base/text.h"
#include "kiosk/code.h"
#include "kiosk/pickup.h"
#include "print/printout.h"
#include "site/terminal.h"
#include "tickets/show.h"
#include "ui/kiosk/kiosk_view.h"
#include "ui/widgets/qr_view.h"

enum { LEAST_TEXT_WIDTH = 30, TEXT_LINES = 7, PRESS_SHOW = 's' };

typedef struct {
    const char *label;
    const char *qr, *code; /* the second is shorter, and can be typed */
} Piece;

typedef enum { STAGE_PRINTING, STAGE_PRINTED, STAGE_UNPRINTED, STAGE_SHOWING } Stage;

typedef struct {
    Pool *pool;
    const char *show, *advice;
    bool is_slip;
    GPtrArray *slips; /* until they are sent */
    Piece *pieces;
    size_t count, at;
    Stage stage;
    bool has_printer, has_seen_all;
} Handing;

/* Takes its place off the left or the top of the room, and says whether it fitted. */
static bool draw_code(Canvas *canvas, Rect *room, const char *text)
{
    Rect size = qr_view_size(canvas, text);
    int width = size.width, height = size.height;
    bool fits_above = width <= room->width && height + TEXT_LINES <= room->height;
    if (!width ||
        (!fits_above && (height > room->height || width + LEAST_TEXT_WIDTH > room->width)))
        return false;
    Rect box = {room->x + (fits_above ? (room->width - width) / 2 : 1), room->y, width, height};
    qr_view_draw(canvas, box, text);
    if (fits_above)
        kiosk_view_take(room, height + 1);
    else
        *room = (Rect){room->x + width + 3, room->y + 1, room->width - width - 3, room->height - 1};
    return true;
}

static void draw_piece(App *app, const Handing *self, Canvas *canvas, Rect room)
{
    const Piece *piece = &self->pieces[self->at];
    if (!draw_code(canvas, &room, piece->qr))
        draw_code(canvas, &room, piece->code);
    int gap = room.height > 2 * TEXT_LINES;
    kiosk_view_say(canvas, &room, STYLE_GOOD,
                   self->is_slip ? "Take a photo of this slip"
                                 : APP_TEXT(app, "Take a photo of ticket %zu of %zu", self->at + 1,
                                            self->count),
                   gap);
    kiosk_view_say(canvas, &room, STYLE_STRONG, self->show, 0);
    kiosk_view_say(canvas, &room, STYLE_STRONG, piece->label, gap);
    kiosk_view_say(canvas, &room, STYLE_ACCENT, piece->code, gap);
    kiosk_view_say(canvas, &room, STYLE_PLAIN, self->advice, 0);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    const Handing *self = state;
    Rect room = kiosk_view_frame(app, canvas, self->is_slip ? "Your slip" : "Your tickets");
    if (self->stage == STAGE_SHOWING) {
        draw_piece(app, self, canvas, room);
        return;
    }
    const char *what = self->is_slip ? "slip"
                                     : APP_TEXT(app, "%zu ticket%s", self->count,
                                                text_plural((gint64)self->count));
    kiosk_view_take(&room, room.height / 4);
    if (self->stage == STAGE_PRINTING)
        kiosk_view_say(canvas, &room, STYLE_STRONG, APP_TEXT(app, "Printing your %s", what), 1);
    else if (self->stage == STAGE_PRINTED)
        kiosk_view_say(canvas, &room, STYLE_GOOD, APP_TEXT(app, "Please take your %s", what), 1);
    else
        kiosk_view_say(canvas, &room, STYLE_WARNING,
                       APP_TEXT(app, "%sHave your phone ready for a photo of your %s",
                                self->has_printer ? "The printer is not working. " : "", what),
                       1);
    kiosk_view_say(canvas, &room, STYLE_STRONG, self->show, 1);
    kiosk_view_say(canvas, &room, STYLE_PLAIN, self->advice, 1);
    room.width++;
    if (self->stage != STAGE_PRINTING)
        tile_draw(
            app, canvas, tile_part(kiosk_view_take(&room, kiosk_view_tile_height(canvas)), 1, 3),
            self->stage == STAGE_PRINTED ? STYLE_KEY : STYLE_BADGE_GOOD, "Show here", PRESS_SHOW);
}

static bool follow(App *app, void *state)
{
    Handing *self = state;
    SpoolerState spool = app_printer(app);
    if (self->stage == STAGE_PRINTING && !spool.is_busy) {
        self->has_printer = spool.has_printer;
        self->stage = spool.printed >= self->count ? STAGE_PRINTED : STAGE_UNPRINTED;
    }
    return self->stage == STAGE_PRINTING;
}

static void turn(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Handing *self = state;
    if (self->stage == STAGE_SHOWING)
        self->at = press.key == PRESS_LEFT ? self->at - 1 : self->at + 1;
    self->stage = STAGE_SHOWING;
    self->has_seen_all |= self->at + 1 == self->count;
}

static const char *at_first(App *app G_GNUC_UNUSED, void *self)
{
    return ((const Handing *)self)->at ? NULL : KIOSK_HIDDEN;
}

static const char *at_last(App *app G_GNUC_UNUSED, void *state)
{
    const Handing *self = state;
    return self->stage == STAGE_SHOWING && self->at + 1 < self->count ? NULL : KIOSK_HIDDEN;
}

static const char *unless_printing_is_over(App *app G_GNUC_UNUSED, void *state)
{
    Stage stage = ((const Handing *)state)->stage;
    return stage == STAGE_PRINTED || stage == STAGE_UNPRINTED ? NULL : KIOSK_HIDDEN;
}

static const char *until_handed_over(App *app G_GNUC_UNUSED, void *state)
{
    const Handing *self = state;
    return self->has_seen_all || self->stage == STAGE_PRINTED ? NULL : KIOSK_HIDDEN;
}

static void close_handing(App *app G_GNUC_UNUSED, void *state)
{
    Handing *self = state;
    g_clear_pointer(&self->slips, g_ptr_array_unref);
    pool_free(self->pool);
}

static const Binding bindings[] = {
    {.keys = {PRESS_LEFT}, .tile = "Previous", .run = turn, .unavailable = at_first},
    {.keys = {PRESS_SHOW}, .run = turn, .unavailable = unless_printing_is_over},
    {.keys = {PRESS_RIGHT}, .tile = "Next ticket", .run = turn, .unavailable = at_last},
    {.keys = {PRESS_ENTER}, .tile = "Done", .run = kiosk_finish, .unavailable = until_handed_over},
    {.keys = {0}},
};

static const Screen screen = {
    .is_bare = true, .bindings = bindings, .draw = draw, .follow = follow, .close = close_handing};

static Handing *open_handing(App *app, Id show, size_t count, GPtrArray *slips)
{
    Pool *pool = pool_new();
    Handing self = {.pool = pool,
                    .show = pool_text(pool, show_name(app->txn, show)),
                    .advice = "",
                    .slips = slips,
                    .pieces = POOL_NEW(pool, Piece, count),
                    .count = count};
    app_open(app, &screen, g_memdup2(&self, sizeof self));
    return app_top(app).self;
}

static void hear_collected(App *app, void *state, const char *body, const Refusal *refusal)
{
    Handing *self = state;
    if (body)
        spooler_send(app->setup.spooler, g_steal_pointer(&self->slips));
    else
        kiosk_tell(app, (KioskWord){"Your tickets", STYLE_BAD, "Please ask at the box office",
                                    .text = refusal ? refusal->detail : ""});
}

const char *kiosk_hand_over_tickets(App *app, const char *code)
{
    const Pickup *pickup = pickup_open(app->txn, code);
    if (pickup->state == PICKUP_UNKNOWN && app->link == LINK_OFFLINE)
        return APP_TEXT(app, "%s Offline, this kiosk does not know the latest orders.",
                        pickup->why);
    if (pickup->state != PICKUP_READY)
        return pickup->why;
    const Sale *sale = &pickup->sale;
    Handing *self = open_handing(app, sale->order.show, sale->tickets.count,
                                 printout_sale(app->txn, sale, false));
    for (size_t i = 0; i < self->count; i++) {
        const LabelledTicket *ticket = sale->tickets.items[i];
        self->pieces[i] =
            (Piece){pool_text(self->pool, ticket->label), pool_text(self->pool, ticket->qr),
                    pool_text(self->pool, ticket->ticket.code)};
    }
    kiosk_send(app, &pickup_collect, &pickup->args, hear_collected, self);
    return NULL;
}

void kiosk_hand_over_slip(App *app, const KioskSlip *slip)
{
    Handing *self = open_handing(app, slip->show, 1, NULL);
    const char *qr = pool_text(self->pool, slip_qr(app->txn, slip));
    const char *letters = pool_text(self->pool, slip_letters(app->txn, slip));
    self->is_slip = true;
    self->advice = pool_printf(self->pool, "Pay %s at %s by %s. This is not a ticket.",
                               app_money(app, slip->total), terminal_name(app->txn, slip->till),
                               app_time(app, slip->pay_by, "%H:%M"));
    self->pieces[0] = (Piece){
        pool_printf(self->pool, "%d place%s", (int)slip->quantity, text_plural(slip->quantity)), qr,
        letters ? letters : qr};
    spooler_send(app->setup.spooler, printout_slip(app->txn, slip));
}

static const char *take_code(App *app, void *owner G_GNUC_UNUSED, const char *code)
{
    return code_is_whole(code) ? kiosk_hand_over_tickets(app, code)
                               : APP_TEXT(app, "A code has %d letters and digits.", CODE_LETTERS);
}

void kiosk_collect_open(App *app)
{
    kiosk_ask(app,
              (KioskQuestion){"Collect tickets", "Type or scan your order's code",
                              "It looks like 7KQ2M-X90RD-4TBHC.", NULL, ASK_CODE, take_code, NULL});
}
