/* The box office's first screen: the shows to sell, and the way to all else. */
#include "takings/shift.h"
#include "tickets/hall.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/till/show_list.h"

/* A till that sells outside a shift finds out only at closing time, unless it is told. */
static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    show_list_draw(app, self, canvas, area);
    const Actor *actor = txn_actor(app->txn);
    const Shift *shift = shift_latest(app->txn, actor->id);
    if (actor->role == ROLE_BOX_OFFICE && (!shift || shift->closed_at))
        frame_text_right(canvas, area.width - 1, area.y + 1, shift ? STYLE_WARNING : STYLE_DIM,
                         shift ? " Cashed up: s reopens" : " No shift: s opens one");
}

static void open_show(App *app, void *self, Press press)
{
    const Show *show = show_list_take(app, self, press);
    if (!show)
        return;
    seats_screen_open(app, show->row.id);
    if (press.key < PRESS_UP)
        app_press(app, press);
}

/* Builds the chosen show's map, so that opening it is instant. */
static void idle(App *app, void *state)
{
    House house;
    if (app_open_house(app, ((ShowList *)state)->selection.id, &house))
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
    const Show *show = show_list_chosen(app, state);
    find_screen_open(app, show ? show->row.id : ID_NONE);
}

static void open_cancel(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Show *show = show_list_chosen(app, state);
    if (show)
        cancel_show_open(app, show->row.id);
}

static void open_door(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    door_screen_open(app);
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
    SHOW_LIST_BINDINGS,
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .help = "Clear the search, and then the day and the film",
     .run = show_list_press},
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
     .run = show_list_press},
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
    .type = show_list_type,
    .idle = idle,
    .close = show_list_close,
};

void shows_screen_open(App *app)
{
    app_open(app, &screen, g_new0(ShowList, 1));
}
