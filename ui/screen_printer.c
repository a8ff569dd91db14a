/* The terminal's printer: its settings, a test, and what to do after a fault. */
#include "print/printer.h"
#include "print/printout.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"

enum { PRESS_SETTING = PRESS_OWN, VALUE_COLUMN = 16 };

typedef struct {
    Pool *pool;
    Printer printer;
    PrinterSetting chosen;
    bool has_tested;
} Setup;

/* Returns what is wrong, or NULL. */
static const char *change(App *app, Setup *self, const char *value)
{
    g_autoptr(GError) error = NULL;
    Printer changed = self->printer;
    if (!printer_set(&changed, self->chosen, value, self->pool, &error) ||
        !printer_save(spooler_folder(app->setup.spooler), &changed, &error))
        return APP_TEXT(app, "%s", error->message);
    self->printer = changed;
    self->has_tested = false;
    spooler_retry(app->setup.spooler, false);
    return NULL;
}

static const char *take_place(App *app, void *self, const char *text)
{
    g_autofree char *place = g_strstrip(g_strdup(text));
    return change(app, self, *place ? place : "none");
}

static void edit(App *app, void *state, Press press)
{
    Setup *self = state;
    self->chosen = press.key >= PRESS_SETTING ? press.key - PRESS_SETTING : self->chosen;
    const PrinterOption *option = &printer_options[self->chosen];
    if (self->chosen == PRINTER_TO) {
        prompt_open(app, (Prompt){.title = "Where is the printer?",
                                  .question = option->help,
                                  .take = take_place,
                                  .owner = self,
                                  .text = printer_is_spooled(&self->printer)
                                              ? self->printer.values[PRINTER_TO]
                                              : NULL});
        return;
    }
    size_t at = 0;
    while (!printer_is(&self->printer, self->chosen, option->choices[at]))
        at++;
    const char *wrong = change(app, self, option->choices[option->choices[at + 1] ? at + 1 : 0]);
    if (wrong)
        app_notice(app, STYLE_BAD, "%s", wrong);
}

static void move(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Setup *self = state;
    self->chosen =
        (self->chosen + (press.key == PRESS_DOWN ? 1 : PRINTER_SETTINGS - 1)) % PRINTER_SETTINGS;
}

static void test(App *app, void *self, Press press G_GNUC_UNUSED)
{
    ((Setup *)self)->has_tested = true;
    spooler_add(app->setup.spooler,
                printout_test(app->txn, store_new_id(app->setup.replica->store)));
}

static const char *without_printer(App *app G_GNUC_UNUSED, void *self)
{
    return printer_is_spooled(&((Setup *)self)->printer) ? NULL : "Say where the printer is first.";
}

static const char *when_clear(App *app, void *self G_GNUC_UNUSED)
{
    SpoolerState state = app_printer(app);
    return state.waiting || state.doubts ? NULL : "Nothing is left to print.";
}

static void again(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    spooler_retry(app->setup.spooler, true);
}

static void drop(App *app, void *self G_GNUC_UNUSED)
{
    spooler_drop(app->setup.spooler);
}

static void ask_to_drop(App *app, void *self, Press press G_GNUC_UNUSED)
{
    confirm_open(app, "Leave it unprinted?",
                 app_printer(app).doubts
                     ? "What may have come out will not be sent again. The sale stands, and a "
                       "missing ticket can be reprinted from its order."
                     : "Nothing that is waiting will be printed. The sales stand, and their "
                       "tickets can be reprinted from their orders.",
                 drop, self);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, ' '},
     .label = "Enter",
     .name = "Change",
     .help = "Change the setting; a click does too",
     .run = edit},
    {.keys = {PRESS_SETTING}, .through = PRESS_SETTING + PRINTER_SETTINGS - 1, .run = edit},
    {.keys = {PRESS_UP, PRESS_DOWN}, .label = "Up Down", .help = "Choose a setting", .run = move},
    {.keys = {'t'},
     .label = "t",
     .name = "Test",
     .tile = "Test print",
     .help = "Print a test",
     .run = test,
     .unavailable = without_printer},
    {.keys = {'a'},
     .label = "a",
     .name = "Print again",
     .tile = "Print again",
     .help = "Send what may not have come out once more",
     .run = again,
     .unavailable = when_clear},
    {.keys = {'x'},
     .label = "x",
     .name = "Drop",
     .tile = "Drop",
     .help = "Do not: it came out, or is not wanted",
     .run = ask_to_drop,
     .unavailable = when_clear},
    TILE_BACK,
    {.keys = {PRESS_F4}, .run = app_close},
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Setup *self = state;
    area = tile_bar(app, canvas, area, bindings, self);
    int y = area.y + 1, width = area.width - 4;
    for (PrinterSetting setting = 0; setting < PRINTER_SETTINGS; setting++, y++) {
        canvas_text(canvas, 2, y, width, STYLE_PLAIN, printer_options[setting].label);
        canvas_text(canvas, VALUE_COLUMN, y, width - VALUE_COLUMN, STYLE_STRONG,
                    self->printer.values[setting]);
        frame_row(canvas, (Rect){0, y, area.width, 1}, setting == self->chosen);
        app_button(app, (Rect){0, y, area.width, 1}, PRESS_SETTING + setting);
    }
    canvas_text(canvas, 2, y + 1, width, STYLE_DIM, printer_options[self->chosen].help);
    SpoolerState spool = app_printer(app);
    Rect rest = {2, y + 3, width, area.y + area.height - y - 3};
    if (spool.is_busy && spool.has_printer)
        canvas_paragraph(canvas, rest, STYLE_PLAIN, "Printing.");
    else if (spool.needs_clerk)
        canvas_paragraph(canvas, rest, STYLE_BAD, spool.summary);
    else if (spool.has_printer)
        canvas_paragraph(canvas, rest, STYLE_GOOD,
                         self->has_tested ? "The printer has taken the test."
                                          : "Nothing is waiting.");
}

static void close_setup(App *app G_GNUC_UNUSED, void *self)
{
    pool_free(((Setup *)self)->pool);
}

static const Screen screen = {
    .title = "Printer",
    .bindings = bindings,
    .advice = "Slips that could not be sent print by themselves when the printer is back. One that "
              "was cut short waits for you, since it may have come out.",
    .draw = draw,
    .close = close_setup,
};

void printer_screen_open(App *app)
{
    g_autoptr(GError) error = NULL;
    Setup *self = g_new0(Setup, 1);
    self->pool = pool_new();
    if (!printer_load(spooler_folder(app->setup.spooler), self->pool, &self->printer, &error))
        app_notice(app, STYLE_BAD, "%s", error->message);
    spooler_retry(app->setup.spooler, false);
    app_open(app, &screen, self);
}

void printer_screen_press(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    printer_screen_open(app);
}

void printer_watch(App *app)
{
    SpoolerState state = app_printer(app);
    if (!state.is_news)
        return;
    spooler_told(app->setup.spooler);
    if (app_top(app).screen != &screen)
        app_notice(app, STYLE_BAD, "%s %sF4 opens the printer.", state.summary,
                   role_in(txn_actor(app->txn)->role, ROLES_SELLERS) ? "The sale stands; " : "");
}
