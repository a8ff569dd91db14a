/* Work that was refused or clashed, until staff settle it. */
#include "site/inbox.h"
#include "site/terminal.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/selection.h"

enum { DETAIL_LINES = 7 };

typedef struct {
    Selection selection;
    Id settling;
    Rect rows;
} Inbox;

static const char *const kind_words[] = {
    [INBOX_REFUSED] = "Refused", [INBOX_CLASH] = "Clash",   [INBOX_DAMAGED] = "Damaged",
    [INBOX_DOUBT] = "No answer", [INBOX_COPIED] = "Copied", [INBOX_CLOCK] = "Clock"};

static void draw_row(App *app, Canvas *canvas, int y, const InboxItem *item, bool chosen)
{
    canvas_text(canvas, 2, y, 13, STYLE_PLAIN, app_time(app, item->at, "%-d %b %H:%M"));
    canvas_text(canvas, 16, y, 10, STYLE_WARNING, kind_words[item->kind]);
    canvas_text(canvas, 27, y, canvas->width - 28, STYLE_PLAIN, item->message);
    frame_row(canvas, (Rect){0, y, canvas->width, 1}, chosen);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Inbox *self = state;
    List items = inbox_open_items(app->txn);
    const InboxItem *chosen = selection_find(&self->selection, items);
    if (!chosen) {
        canvas_text(canvas, 2, area.y + 1, area.width, STYLE_GOOD, "Nothing to settle.");
        canvas_paragraph(canvas, (Rect){2, area.y + 3, area.width - 4, 4}, STYLE_DIM,
                         "Queued work that the server refuses, and sales that clash, wait here "
                         "until someone has dealt with them.");
        return;
    }
    self->rows = (Rect){0, area.y + 1, area.width, area.height - DETAIL_LINES - 3};
    size_t end = selection_reveal(&self->selection, items, (size_t)self->rows.height);
    for (size_t i = self->selection.top; i < end; i++)
        draw_row(app, canvas, self->rows.y + (int)(i - self->selection.top), items.items[i],
                 items.items[i] == chosen);

    Rect box = {0, self->rows.y + self->rows.height, area.width, DETAIL_LINES + 2};
    canvas_box(canvas, box, STYLE_DIM,
               APP_TEXT(app, "%zu of %zu: %s", self->selection.index + 1, items.count,
                        terminal_name(app->txn, chosen->terminal)));
    canvas_paragraph(canvas, (Rect){2, box.y + 1, MIN(area.width - 4, 100), DETAIL_LINES},
                     STYLE_PLAIN, chosen->message);
}

static void move(App *app, void *self, Press press)
{
    selection_move(&((Inbox *)self)->selection, inbox_open_items(app->txn), press);
}

static void click(App *app, void *state, Press press)
{
    Inbox *self = state;
    selection_click(&self->selection, inbox_open_items(app->txn), self->rows, press);
}

static const char *when_empty(App *app, void *self G_GNUC_UNUSED)
{
    return app->status.inbox ? NULL : "There is nothing to settle.";
}

static void settle(App *app, void *self)
{
    app_request(app, &inbox_settle, &(ById){((Inbox *)self)->settling});
}

static void ask_to_settle(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Inbox *self = state;
    const InboxItem *item = selection_find(&self->selection, inbox_open_items(app->txn));
    if (!item)
        return;
    self->settling = item->row.id;
    confirm_open(app, "Has this been dealt with?", item->message, settle, self);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, 's'},
     .label = "Enter",
     .name = "Settle",
     .help = "Take the item off the list for good",
     .run = ask_to_settle,
     .unavailable = when_empty},
    SELECTION_BINDINGS(move, "an item"),
    {.keys = {PRESS_CLICK}, .run = click},
    {.keys = {PRESS_ESCAPE, 'i'},
     .label = "Esc",
     .name = "Back",
     .help = "Go back",
     .run = app_close},
    {.keys = {0}},
};

static const Screen screen = {
    .title = "Inbox",
    .bindings = bindings,
    .advice =
        "Settling changes no order or ticket: it records that someone has dealt with the matter.",
    .draw = draw,
};

void inbox_screen_open(App *app)
{
    app_open(app, &screen, g_new0(Inbox, 1));
}
