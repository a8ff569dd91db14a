/* The way to all that a manager sets up. */
#include "ui/frame.h"
#include "ui/manage/manage.h"
#include "ui/screens.h"
#include "ui/widgets/selection.h"

enum { MOST_ENTRIES = 20, TITLE_WIDTH = 15, ADVICE_LINES = 2 };

typedef struct {
    char key;
    const char *title, *summary;
    void (*open)(App *app);
    const Topic *topic; /* in place of `open` */
} MenuEntry;

static void open_reports(App *app)
{
    books_screen_open(app, NULL, (Press){0});
}

static const MenuEntry others[] = {
    {'r', "Reports", "Sales, tax, tenders and occupancy", .open = open_reports},
    {'x', "Printer", "This terminal's printer, and a test print", .open = printer_screen_open},
    {'u', "Audit", "Who did what, and who allowed it", .open = audit_screen_open},
};

typedef struct {
    MenuEntry entries[MOST_ENTRIES];
    int count, chosen;
} Menu;

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    const Menu *self = state;
    const char *next = topic_next_step(app->txn);
    canvas_paragraph(canvas, (Rect){2, area.y + 1, area.width - 4, ADVICE_LINES}, STYLE_ACCENT,
                     next ? next : "Choose what to set up.");
    int top = area.y + ADVICE_LINES + 2, room = area.height - ADVICE_LINES - 2;
    int pitch = 2 * self->count <= room ? 2 : 1;
    for (int i = 0; i < MIN(self->count, room); i++) {
        const MenuEntry *entry = &self->entries[i];
        Rect row = {0, top + i * pitch, area.width, 1};
        canvas_text(canvas, 6, row.y, TITLE_WIDTH, STYLE_STRONG, entry->title);
        canvas_text(canvas, 6 + TITLE_WIDTH, row.y, area.width - TITLE_WIDTH - 7, STYLE_DIM,
                    entry->summary);
        frame_row(canvas, row, i == self->chosen);
        canvas_printf(canvas, 2, row.y, 3, STYLE_KEY, " %c ", entry->key);
        app_button(app, (Rect){row.x, row.y, row.width, pitch}, (gunichar)entry->key);
    }
}

static void open_chosen(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Menu *self = state;
    const MenuEntry *entry = &self->entries[self->chosen];
    if (entry->topic)
        manage_list_open(app, entry->topic);
    else
        entry->open(app);
}

static bool type(App *app, void *state, Press press)
{
    Menu *self = state;
    for (int i = 0; i < self->count; i++)
        if (g_unichar_tolower(press.key) == (gunichar)self->entries[i].key) {
            self->chosen = i;
            open_chosen(app, self, press);
            return true;
        }
    return false;
}

static void move(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Menu *self = state;
    self->chosen = (self->chosen + (selection_goes_up(press) ? self->count - 1 : 1)) % self->count;
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_RIGHT},
     .label = "Enter",
     .name = "Open",
     .help = "Open it; its letter or a tap does too",
     .run = open_chosen},
    {.keys = {PRESS_UP, PRESS_DOWN, PRESS_WHEEL_UP, PRESS_WHEEL_DOWN},
     .label = "Up Down",
     .help = "Choose",
     .run = move},
    {.keys = {PRESS_ESCAPE},
     .label = "Esc",
     .name = "Back to selling",
     .help = "Go back",
     .run = app_close},
    {.keys = {0}},
};

static const Screen screen = {
    .title = "Manage",
    .bindings = bindings,
    .advice = "Lists work offline, and changes need the server. Each is also a command: see "
              "\"usher --help\".",
    .draw = draw,
    .type = type,
};

void manage_screen_open(App *app)
{
    Menu *self = g_new0(Menu, 1);
    g_assert(g_strv_length((char **)topics) + G_N_ELEMENTS(others) <= MOST_ENTRIES);
    for (const Topic *const *topic = topics; *topic; topic++)
        self->entries[self->count++] =
            (MenuEntry){(*topic)->key, (*topic)->title, (*topic)->summary, .topic = *topic};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        self->entries[self->count++] = others[i];
    app_open(app, &screen, self);
}

void manage_screen_greet(App *app)
{
    if (txn_actor(app->txn)->role == ROLE_MANAGER && app->status.synced_at &&
        topic_site_is_bare(app->txn))
        manage_screen_open(app);
}
