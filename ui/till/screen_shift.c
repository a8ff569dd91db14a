/* This till's shift, from the float to the cash-up. The count is blind: what the drawer should hold
 * shows only after it. */
#include "base/text.h"
#include "print/printout.h"
#include "site/staff.h"
#include "takings/cashup.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/line.h"
#include "ui/widgets/tile.h"

enum { FIGURES_WIDTH = 44, ENTRY_WIDTH = 28 };

typedef enum { FOR_NOTHING, FOR_FLOAT, FOR_COUNT, FOR_PAY_IN, FOR_PAY_OUT } Purpose;

typedef struct {
    Purpose purpose; /* of the amount that is being typed */
    Line line;
    Money amount;
    unsigned request; /* that is not answered yet, or 0 */
} Till;

static const struct {
    const char *title, *question;
    const MutationType *step;
} purposes[] = {
    [FOR_FLOAT] = {"Float", "Cash in the drawer now", &shift_open},
    [FOR_COUNT] = {"Cash-up", "All cash, float included", &shift_close},
    [FOR_PAY_IN] = {"Pay in", "Cash put in the drawer", &shift_pay_in},
    [FOR_PAY_OUT] = {"Pay out", "Cash taken from it", &shift_pay_out},
};

static const Shift *latest(App *app)
{
    return shift_latest(app->txn, txn_actor(app->txn)->id);
}

static const char *when_open(App *app, void *self G_GNUC_UNUSED)
{
    return latest(app) && !latest(app)->closed_at ? "A shift is open; cash it up first." : NULL;
}

static const char *unless_open(App *app, void *self)
{
    return when_open(app, self) ? NULL : "No shift is open.";
}

/* The drawer opens before a count, but for cash in or out only once that is on record. */
static void start(App *app, void *state, Press press)
{
    Till *self = state;
    *self = (Till){.purpose = press.key == 'o'   ? FOR_FLOAT
                              : press.key == 'c' ? FOR_COUNT
                              : press.key == '+' ? FOR_PAY_IN
                                                 : FOR_PAY_OUT};
    if (self->purpose < FOR_PAY_IN)
        spooler_open_drawer(app->setup.spooler);
}

static bool type(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Till *self = state;
    return self->purpose && line_type(&self->line, press, G_CSET_DIGITS ".,");
}

static void send_drawer(App *app, void *state)
{
    Till *self = state;
    self->request = app_request(app, purposes[self->purpose].step,
                                &(Shift){.opening_float = self->amount, .counted = self->amount});
}

static const char *send_move(App *app, void *state, const char *reason)
{
    Till *self = state;
    if (!text_or_null(reason))
        return "Say what the cash is for.";
    self->request = app_request(app, purposes[self->purpose].step,
                                &(CashMove){.amount = self->amount, .reason = reason});
    return NULL;
}

static const char *why_not(App *app, void *state)
{
    Till *self = state;
    if (!self->purpose)
        return "Choose what to do first.";
    if (self->request)
        return "It is being saved.";
    if (!money_parse(self->line.text, app->site->currency, &self->amount))
        return APP_TEXT(app, "Type an amount such as %s.",
                        money_plain(15000, app->site->currency).text);
    return self->purpose >= FOR_PAY_IN && !self->amount ? "Type an amount above 0." : NULL;
}

static void enter(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Till *self = state;
    if (self->purpose == FOR_FLOAT)
        send_drawer(app, self);
    else if (self->purpose == FOR_COUNT)
        confirm_open(app, "Close the shift?",
                     APP_TEXT(app,
                              "You counted %s, which cannot be changed afterwards. The till gives "
                              "back the seats that it keeps for selling offline.",
                              app_money(app, self->amount)),
                     send_drawer, self);
    else
        prompt_open(app, (Prompt){.title = purposes[self->purpose].title,
                                  .question = "What is the cash for?",
                                  .take = send_move,
                                  .owner = self});
}

static void hear(App *app, void *state, unsigned request, Answer answer)
{
    Till *self = state;
    if (request != self->request)
        return;
    self->request = 0;
    if (!verdict_is_accepted(answer.verdict))
        return;
    if (self->purpose >= FOR_PAY_IN)
        spooler_open_drawer(app->setup.spooler);
    self->purpose = FOR_NOTHING;
}

static const char *why_not_print(App *app, void *self)
{
    if (!latest(app) || when_open(app, self))
        return "There is no cash-up to print yet.";
    return spooler_state(app->setup.spooler, txn_pool(app->txn)).has_printer
               ? NULL
               : "No printer is set. F4 on the list of shows sets one.";
}

static void print(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    spooler_add(app->setup.spooler, printout_cash_up(app->txn, cashup_of(app->txn, latest(app))));
    app_notice(app, STYLE_GOOD, "The cash-up is being printed.");
}

static void back(App *app, void *state, Press press)
{
    Till *self = state;
    if (self->purpose)
        self->purpose = FOR_NOTHING;
    else
        app_close(app, self, press);
}

static const Binding bindings[] = {
    {.keys = {'o'},
     .label = "o",
     .tile = "Open shift",
     .help = "Open a shift with a float",
     .run = start,
     .unavailable = when_open},
    {.keys = {'+'},
     .label = "+",
     .tile = "Pay in",
     .help = "Put cash in the drawer, such as more change",
     .run = start,
     .unavailable = unless_open},
    {.keys = {'-'},
     .label = "-",
     .tile = "Pay out",
     .help = "Take cash out, such as for the safe",
     .run = start,
     .unavailable = unless_open},
    {.keys = {'c'},
     .label = "c",
     .tile = "Cash up",
     .help = "Count the drawer and close the shift",
     .run = start,
     .unavailable = unless_open},
    {.keys = {'p'},
     .label = "p",
     .name = "Print",
     .help = "Print the last cash-up, to go with the cash",
     .run = print,
     .unavailable = why_not_print},
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .name = "OK",
     .help = "Take the amount",
     .run = enter,
     .unavailable = why_not},
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Back",
     .tile = "Back",
     .help = "Go back",
     .run = back},
    {.keys = {0}},
};

static void draw_figure(Canvas *canvas, Rect *room, Style style, const char *label,
                        const char *figure)
{
    int end = frame_text_right(canvas, room->x + room->width, room->y, style, figure);
    canvas_text(canvas, room->x, room->y, end - room->x - 1, style, label);
    room->y++;
    room->height--;
}

static void draw_open(App *app, const Shift *shift, Canvas *canvas, Rect room)
{
    draw_figure(canvas, &room, STYLE_PLAIN, "Float", app_money(app, shift->opening_float));
    size_t count = shift->moves.count;
    for (size_t i = count - MIN(count, (size_t)room.height); i < count; i++) {
        const CashMove *move = shift->moves.items[i];
        draw_figure(canvas, &room, STYLE_PLAIN,
                    APP_TEXT(app, "%s %s", app_time(app, move->at, "%H:%M"), move->reason),
                    app_money(app, move->amount));
    }
}

static void draw_cash_up(App *app, const Shift *shift, Canvas *canvas, Rect room)
{
    const CashUp *up = cashup_of(app->txn, shift);
    const Style styles[] = {[FIGURE_PART] = STYLE_PLAIN,
                            [FIGURE_SUM] = STYLE_STRONG,
                            [FIGURE_VARIANCE] = up->variance ? STYLE_WARNING : STYLE_GOOD,
                            [FIGURE_ASIDE] = STYLE_DIM};
    List figures = cashup_figures(app->txn, up);
    for (size_t i = 0; i < figures.count; i++) {
        const CashFigure *figure = figures.items[i];
        draw_figure(canvas, &room, styles[figure->kind], figure->label, figure->text);
    }
    if (app->status.queued && !app_is_online(app))
        canvas_paragraph(canvas, (Rect){room.x, room.y + 1, room.width, room.height - 1},
                         STYLE_WARNING,
                         "Not sent yet. A sale that got no answer counts here if it turns out to "
                         "have gone through.");
}

static void draw_entry(App *app, const Till *self, Canvas *canvas, Rect box)
{
    int x = box.x + 2, width = box.width - 4;
    canvas_box(canvas, box, STYLE_ACCENT, purposes[self->purpose].title);
    canvas_text(canvas, x, box.y + 1, width, STYLE_PLAIN, purposes[self->purpose].question);
    canvas_text(canvas, x, box.y + 3, width, STYLE_DIM, app->site->currency);
    line_draw(&self->line, canvas, x + 4, box.y + 3, width - 4);
    line_draw_pad(app, canvas, x + 3, box.y + 5, money_decimals(app->site->currency));
    tile_draw(app, canvas, (Rect){x + 3, box.y + 6 + LINE_PAD_HEIGHT, LINE_PAD_WIDTH + 1, 2},
              STYLE_BADGE_GOOD, "Enter OK", PRESS_ENTER);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Till *self = state;
    const Shift *shift = latest(app);
    Rect above = tile_bar(app, canvas, area, bindings, state);
    Rect room = {2, above.y + 4, FIGURES_WIDTH, above.height - 5};
    bool is_open = shift && !shift->closed_at;
    canvas_text(canvas, 2, above.y + 1, FIGURES_WIDTH, STYLE_STRONG,
                is_open ? "A shift is open" : "No shift is open");
    if (!shift) {
        canvas_paragraph(canvas, room, STYLE_PLAIN,
                         "The till can sell without one, but its cash is then in no cash-up.");
    } else {
        canvas_printf(
            canvas, 2, above.y + 2, FIGURES_WIDTH + 2, STYLE_DIM, "%s %s by %s",
            is_open ? "Opened" : "Last closed",
            app_time(app, is_open ? shift->opened_at : shift->closed_at, "%a %-d %b %H:%M"),
            staff_name(app->txn, is_open ? shift->opened_by : shift->closed_by));
        (is_open ? draw_open : draw_cash_up)(app, shift, canvas, room);
    }
    if (self->purpose)
        draw_entry(app, self, canvas,
                   (Rect){FIGURES_WIDTH + 6, above.y + 1, ENTRY_WIDTH, LINE_PAD_HEIGHT + 9});
}

static const Screen screen = {
    .title = "Shift",
    .bindings = bindings,
    .advice = "All of this works offline. After a cash-up the till keeps no seats for selling "
              "offline until a shift is opened again.",
    .draw = draw,
    .type = type,
    .hear = hear};

void shift_screen_open(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    app_open(app, &screen, g_new0(Till, 1));
}
