/* Who did what, newest first. The audit can be of any length, so it is read a slice each turn, and
 * only as far as the list has been scrolled. */
#include "base/text.h"
#include "site/audit.h"
#include "site/horizon.h"
#include "ui/export.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/selection.h"
#include "ui/widgets/tile.h"

enum { SLICE = 100, DETAIL_LINES = 3, EXPORT_DAYS = 31, PRESS_ENTRY = PRESS_OWN };

typedef struct {
    char *search;
    Pool *pool;
    GPtrArray *found;
    Place read_to;
    bool is_whole;
    int64_t version; /* of the replica, when the reading began */
    Selection selection;
} Audit;

static List found(const Audit *self)
{
    return (List){(const void **)self->found->pdata, self->found->len};
}

static void start_afresh(Audit *self)
{
    g_ptr_array_set_size(self->found, 0);
    pool_clear(self->pool);
    self->read_to = (Place){0};
    self->is_whole = false;
    self->selection = (Selection){0};
}

static void read_on(App *app, Audit *self, size_t shown)
{
    bool follows_news = !self->search && !self->selection.index;
    if (follows_news && self->version != replica_version(app->txn))
        start_afresh(self);
    if (!self->read_to.order)
        self->version = replica_version(app->txn);
    if (self->is_whole || self->found->len > self->selection.index + 2 * shown)
        return;
    List slice = txn_list(
        app->txn, (Scan){.index = &audit_newest_first, .after = self->read_to, .limit = SLICE});
    for (size_t i = 0; i < slice.count; i++) {
        self->read_to = table_place(&audit_newest_first, slice.items[i]);
        if (audit_matches(slice.items[i], self->search))
            g_ptr_array_add(self->found, shape_copy(audit_table.shape, slice.items[i], self->pool));
    }
    self->is_whole = slice.count < SLICE;
    app->loading = !self->is_whole;
}

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static void draw_columns(Canvas *canvas, Rect row, Style style, const char *const cells[5])
{
    int name = row.width >= 110 ? 18 : 11, x = 2;
    const int widths[] = {12, name, name, name, row.width};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); x += widths[i++] + 1)
        canvas_text(canvas, x, row.y, MIN(widths[i], row.width - x - 1), style, or_dash(cells[i]));
}

static void draw_entry(App *app, Canvas *canvas, Rect row, const AuditEntry *entry)
{
    const char *what = entry->accepted ? entry->what : APP_TEXT(app, "REFUSED %s", entry->what);
    draw_columns(canvas, row, entry->accepted ? STYLE_PLAIN : STYLE_WARNING,
                 (const char *[]){app_time(app, entry->at, "%e %b %H:%M"), entry->terminal,
                                  entry->who, entry->approver, what});
    app_button_for(app, row, PRESS_ENTRY, entry->row.id);
}

static void draw_detail(App *app, Canvas *canvas, Rect box, const AuditEntry *entry)
{
    canvas_box(canvas, box, STYLE_DIM, app_time(app, entry->at, "%a %-d %b %Y %H:%M:%S"));
    g_autoptr(GString) text = g_string_new(entry->what);
    if (entry->who)
        g_string_append_printf(text, ", by %s", entry->who);
    if (entry->terminal)
        g_string_append_printf(text, ", at %s", entry->terminal);
    if (entry->approver)
        g_string_append_printf(text, ", allowed by %s", entry->approver);
    g_string_append_printf(text, entry->accepted ? ".%s" : ". Refused: %s",
                           entry->refusal ? entry->refusal : "");
    canvas_paragraph(canvas, (Rect){2, box.y + 1, box.width - 4, DETAIL_LINES}, STYLE_PLAIN,
                     text->str);
}

static void move(App *app, void *state, Press press)
{
    Audit *self = state;
    selection_steer(&self->selection, found(self), press, app->tapped);
}

static const char *take_search(App *app G_GNUC_UNUSED, void *state, const char *text)
{
    Audit *self = state;
    g_free(self->search);
    self->search = g_strdup(text_or_null(text));
    start_afresh(self);
    return NULL;
}

static void ask_search(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){.title = "Search the audit",
                              .question = "Names, terminals or words, such as \"refund\" or "
                                          "\"refused\". Nothing shows all.",
                              .take = take_search,
                              .owner = self});
}

static void save(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Audit *self = state;
    AuditArgs args = {.search = self->search, .since = txn_now(app->txn) - DAYS(EXPORT_DAYS)};
    args.since = MAX(args.since, horizon_at(app->txn));
    export_csv(app, &audit_csv_query, &args, "audit");
}

static const Binding bindings[] = {
    {.keys = {'/'},
     .label = "/",
     .name = "Search",
     .tile = "Search",
     .help = "Show only the entries that have some words",
     .run = ask_search},
    {.keys = {'x'},
     .label = "x",
     .name = "Export",
     .tile = "Export 31 days",
     .help = "Save the last 31 days of this list as CSV",
     .run = save},
    SELECTION_BINDINGS(move, "an entry"),
    {.keys = {PRESS_ENTRY}, .run = move},
    TILE_BACK,
    {.keys = {0}},
};

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Audit *self = state;
    area = tile_bar(app, canvas, area, bindings, self);
    Rect box = {0, area.y + area.height - DETAIL_LINES - 2, area.width, DETAIL_LINES + 2};
    size_t shown = (size_t)(box.y - area.y - 2);
    read_on(app, self, shown);
    List entries = found(self);
    size_t end = selection_reveal(&self->selection, entries, shown);

    size_t top = self->selection.top;
    if (self->search)
        canvas_printf(canvas, 2, area.y, area.width - 18, STYLE_ACCENT, "Search: %s%s",
                      self->search,
                      horizon_at(app->txn) ? app_time(app, horizon_at(app->txn),
                                                      " (since %-d %b %Y; the server has all)")
                                           : "");
    else if (horizon_note(app->txn))
        canvas_text(canvas, 2, area.y, area.width - 16, STYLE_DIM, horizon_note(app->txn));
    if (top)
        frame_button(app, canvas, area.width - 14, area.y, "PgUp", PRESS_PAGE_UP);
    if (end < entries.count)
        frame_button(app, canvas, area.width - 7, area.y, "PgDn", PRESS_PAGE_DOWN);
    draw_columns(canvas, (Rect){0, area.y + 1, area.width, 1}, STYLE_DIM,
                 (const char *[]){"When", "Terminal", "Who", "Allowed by", "What"});
    for (size_t i = top; i < end; i++) {
        Rect row = {0, area.y + 2 + (int)(i - top), area.width, 1};
        draw_entry(app, canvas, row, entries.items[i]);
        frame_row(canvas, row, i == self->selection.index);
    }
    if (entries.count)
        draw_detail(app, canvas, box, entries.items[self->selection.index]);
    else
        canvas_text(canvas, 2, area.y + 3, area.width, STYLE_PLAIN,
                    self->is_whole ? "No entries." : "Searching...");
}

static void close_screen(App *app G_GNUC_UNUSED, void *state)
{
    Audit *self = state;
    g_free(self->search);
    g_ptr_array_unref(self->found);
    pool_free(self->pool);
}

static const Screen screen = {
    .title = "Audit",
    .bindings = bindings,
    .advice = "Work that was done offline shows once its terminal has sent it.",
    .draw = draw,
    .close = close_screen,
};

void audit_screen_open(App *app)
{
    Audit self = {.pool = pool_new(), .found = g_ptr_array_new()};
    app_open(app, &screen, g_memdup2(&self, sizeof self));
}
