/* The way out of a kiosk: a name, a PIN that the server checks, and a small menu. */
#include "cards/card.h"
#include "site/sign_in.h"
#include "site/terminal.h"
#include "ui/kiosk/kiosk_view.h"
#include "ui/screens.h"

#include <inttypes.h>

typedef struct {
    KioskList list;
    Id staff;
} Names;

static const char offline[] = "The server checks PINs, and it cannot be reached.";

static void draw_fact(Canvas *canvas, Rect *room, const char *name, const char *value)
{
    enum { NAME_WIDTH = 14 };
    canvas_text(canvas, room->x + 1, room->y, NAME_WIDTH, STYLE_DIM, name);
    Rect rest = {room->x + NAME_WIDTH, room->y, room->width - NAME_WIDTH, room->height};
    kiosk_view_take(room, 1 + canvas_paragraph(canvas, rest, STYLE_PLAIN, value));
}

static void draw_menu(App *app, void *self G_GNUC_UNUSED, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Rect room = kiosk_view_frame(app, canvas, "Staff menu");
    Id own = txn_actor(app->txn)->id;
    const char *reader = reader_of(app->txn, own);
    const Terminal *till = terminal_till(app->txn, own);
    SpoolerState spool = app_printer(app);
    draw_fact(canvas, &room, "Kiosk", terminal_name(app->txn, own));
    draw_fact(canvas, &room, "Server",
              app->trouble ? app->trouble : APP_TEXT(app, "online, data %s", frame_age(app)));
    draw_fact(canvas, &room, "Queue", APP_TEXT(app, "%" PRId64 " to send", app->status.queued));
    draw_fact(canvas, &room, "Printer",
              spool.summary       ? spool.summary
              : spool.has_printer ? "set"
                                  : "none, so tickets are shown as QR codes");
    draw_fact(canvas, &room, "Card reader", reader ? reader : "none");
    draw_fact(canvas, &room, "Slips", till ? APP_TEXT(app, "paid at %s", till->name) : "no till");
    draw_fact(canvas, &room, "Inbox", "on a manager's terminal, since it names guests");
}

static void leave(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    app->done = true;
}

static const Binding menu_bindings[] = {
    {.keys = {'q'}, .tile = "Quit Usher", .run = leave},
    {.keys = {'p'}, .tile = "Printer", .run = printer_screen_press},
    {.keys = {PRESS_ENTER, PRESS_ESCAPE}, .tile = "Back to guests", .run = kiosk_finish},
    {.keys = {0}},
};

static const Screen menu = {.is_bare = true, .bindings = menu_bindings, .draw = draw_menu};

static void hear(App *app, void *self G_GNUC_UNUSED, const char *body, const Refusal *refusal)
{
    if (body)
        app_open(app, &menu, NULL);
    else
        app_notice(app, STYLE_BAD, "%s", refusal ? refusal->detail : offline);
}

static const char *take_pin(App *app, void *state, const char *pin)
{
    if (!*pin || !app_is_online(app))
        return *pin ? offline : "Type your PIN first.";
    kiosk_send(app, &sign_in_at_kiosk, &(PinTry){((Names *)state)->staff, pin, false}, hear, NULL);
    return NULL;
}

static void choose(App *app, void *state, Press press)
{
    Names *self = state;
    self->staff = kiosk_list_chosen(&self->list, press);
    if (!id_is_none(self->staff))
        kiosk_ask(app, (KioskQuestion){"Staff only", "Your PIN", staff_name(app->txn, self->staff),
                                       NULL, ASK_PIN, take_pin, self});
}

static KioskLine line_of(App *app G_GNUC_UNUSED, const void *row)
{
    return (KioskLine){((const Staff *)row)->name, "", false};
}

static void draw_names(App *app, void *self, Canvas *canvas, Rect area G_GNUC_UNUSED)
{
    Rect room = kiosk_view_frame(app, canvas, "Staff only");
    List staff = staff_list(app->txn);
    kiosk_view_say(
        canvas, &room, STYLE_STRONG,
        staff.count ? "Who are you?" : "This site has no staff, so no PIN opens this kiosk.", 1);
    kiosk_list_draw(app, self, staff, line_of, canvas, room);
}

static const Binding name_bindings[] = {KIOSK_BACK, KIOSK_LIST_BINDINGS(choose), {.keys = {0}}};

static const Screen names = {.is_bare = true, .bindings = name_bindings, .draw = draw_names};

void kiosk_staff_open(App *app)
{
    app_open(app, &names, g_new0(Names, 1));
}
