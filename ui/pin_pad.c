#include "ui/pin_pad.h"

#include "site/sign_in.h"
#include "ui/frame.h"
#include "ui/guard.h"
#include "ui/widgets/line.h"
#include "ui/widgets/tile.h"

#include <string.h>

enum { NAMES_WIDTH = 36, NAMES_SHOWN = 10, GAP = 3, PRESS_NAME = PRESS_OWN };

static List people(App *app, const PinPad *pad)
{
    List all = staff_list(app->txn);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++)
        if (!pad->approving || ((const Staff *)all.items[i])->supervisor)
            all.items[kept++] = all.items[i];
    return (List){all.items, kept};
}

static void forget_pin(PinPad *pad)
{
    memset(pad->pin, 0, sizeof pad->pin);
}

static void jump_to_initial(App *app, PinPad *pad, gunichar letter)
{
    List all = people(app, pad);
    for (size_t step = 1; step <= all.count; step++) {
        size_t index = (pad->selection.index + step) % all.count;
        const Staff *staff = all.items[index];
        if (g_unichar_tolower(g_utf8_get_char(staff->name)) == g_unichar_tolower(letter)) {
            selection_choose(&pad->selection, all, index);
            forget_pin(pad);
            return;
        }
    }
}

static bool type(App *app, void *self, Press press)
{
    PinPad *pad = self;
    size_t length = strlen(pad->pin);
    if (pad->request)
        return true;
    if (press.key == PRESS_BACKSPACE)
        pad->pin[length ? length - 1 : 0] = '\0';
    else if (press.key >= '0' && press.key <= '9' && length < PIN_MAX_DIGITS)
        pad->pin[length] = (char)press.key;
    else if (g_unichar_validate(press.key) && g_unichar_isalpha(press.key))
        jump_to_initial(app, pad, press.key);
    else
        return false;
    return true;
}

static void move(App *app, void *self, Press press)
{
    PinPad *pad = self;
    selection_steer(&pad->selection, people(app, pad), press, app->tapped);
    forget_pin(pad);
}

static void enter(App *app, void *self, Press press G_GNUC_UNUSED)
{
    PinPad *pad = self;
    const Staff *staff = selection_find(&pad->selection, people(app, pad));
    if (!staff)
        return;
    pad->tried = staff->row.id;
    if (!pad->approving && !pad->pin[0] && sign_in_is_locked(app->txn, staff))
        guard_request_unsigned(app, &sign_in_unlock, &(ById){pad->tried});
    else
        pad->request = guard_request_unsigned(app, &sign_in_try,
                                              &(PinTry){pad->tried, pad->pin, pad->approving});
    forget_pin(pad);
}

bool pin_pad_hear(App *app, PinPad *pad, unsigned number, Answer answer)
{
    if (number != pad->request)
        return false;
    pad->request = 0;
    const char *trouble = sign_in_trouble(answer.verdict, txn_pool(app->txn));
    if (trouble)
        app_notice(app, STYLE_BAD, "%s", trouble);
    else if (pad->approving)
        guard_approve(app, pad->tried);
    else
        guard_sign_in(app, pad->tried);
    return true;
}

static void clear_or_cancel(App *app, void *self, Press press G_GNUC_UNUSED)
{
    PinPad *pad = self;
    forget_pin(pad);
    if (pad->approving)
        guard_cancel(app);
}

static void quit(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    app->done = true;
}

#define PAD_BINDINGS(yes, no)                                                                      \
    {.keys = {PRESS_ENTER}, .label = "Enter", .name = yes, .tile = yes, .run = enter},             \
        {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = no, .tile = no, .run = clear_or_cancel},  \
        {.keys = {PRESS_NAME}, .run = move}, SELECTION_BINDINGS(move, "a name")

static const Binding sign_in_bindings[] = {
    PAD_BINDINGS("Sign in", "Clear"),
    {.keys = {PRESS_INTERRUPT}, .label = "Ctrl-C", .name = "Quit", .run = quit},
    {.keys = {0}},
};

static const Binding approval_bindings[] = {PAD_BINDINGS("Allow", "Cancel"), {.keys = {0}}};

static void draw_names(App *app, PinPad *pad, Canvas *canvas, Rect area, List all)
{
    size_t top = pad->selection.top;
    int pitch = all.count * 2 <= NAMES_SHOWN ? 2 : 1;
    for (size_t i = top; i < MIN(all.count, top + NAMES_SHOWN); i++) {
        const Staff *staff = all.items[i];
        Rect row = {area.x, area.y + (int)(i - top) * pitch, area.width, 1};
        bool locked = sign_in_is_locked(app->txn, staff);
        int end =
            frame_text_right(canvas, row.x + row.width - 1, row.y, locked ? STYLE_BAD : STYLE_DIM,
                             locked              ? "locked out"
                             : staff->supervisor ? "supervisor"
                                                 : "");
        canvas_text(canvas, row.x + 2, row.y, end - row.x - 3, STYLE_PLAIN, staff->name);
        frame_row(canvas, row, i == pad->selection.index);
        app_button_for(app, (Rect){row.x, row.y, row.width, pitch}, PRESS_NAME, staff->row.id);
    }
    if (top)
        frame_button(app, canvas, area.x, area.y + NAMES_SHOWN, "PgUp", PRESS_PAGE_UP);
    if (top + NAMES_SHOWN < all.count)
        frame_button(app, canvas, area.x + 7, area.y + NAMES_SHOWN, "PgDn", PRESS_PAGE_DOWN);
}

static void draw_pin(App *app, const PinPad *pad, Canvas *canvas, int x, int y)
{
    Line masked = {0};
    for (const char *digit = pad->pin; *digit; digit++)
        g_strlcat(masked.text, canvas_sign(canvas, "•", "*"), sizeof masked.text);
    canvas_text(canvas, x, y, 4, STYLE_DIM, "PIN");
    line_draw(&masked, canvas, x + 4, y, LINE_PAD_WIDTH - 4);
    line_draw_pad(app, canvas, x, y + 2, false);
}

static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    PinPad *pad = self;
    List all = people(app, pad);
    selection_reveal(&pad->selection, all, NAMES_SHOWN);
    const Staff *chosen = selection_find(&pad->selection, all);
    Rect inside = frame_dialog(canvas, area, NAMES_WIDTH + GAP + LINE_PAD_WIDTH, NAMES_SHOWN + 7,
                               pad->approving ? "Supervisor" : "Sign in");
    bool locked = !pad->approving && chosen && sign_in_is_locked(app->txn, chosen);
    const char *advice =
        locked ? APP_TEXT(app, "Locked out until %s. Enter asks a supervisor to end it.",
                          app_time(app, chosen->locked_until, "%H:%M"))
               : "Choose your name, and type your PIN.";
    canvas_paragraph(canvas, (Rect){inside.x, inside.y + 1, inside.width, 2},
                     pad->approving || locked ? STYLE_WARNING : STYLE_PLAIN,
                     pad->approving ? pad->need : advice);
    draw_names(app, pad, canvas, (Rect){inside.x, inside.y + 3, NAMES_WIDTH, NAMES_SHOWN}, all);
    draw_pin(app, pad, canvas, inside.x + NAMES_WIDTH + GAP, inside.y + 3);
    tile_grid(app, canvas, (Rect){inside.x, inside.y + inside.height - 2, inside.width + 1, 2}, 2,
              pad->approving ? approval_bindings : sign_in_bindings, pad);
}

const Screen pin_pad_sign_in = {
    .title = "Locked", .is_dialog = true, .bindings = sign_in_bindings, .draw = draw, .type = type};

const Screen pin_pad_approval = {
    .is_dialog = true, .bindings = approval_bindings, .draw = draw, .type = type};
