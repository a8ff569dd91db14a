/* The box office's reports. */
#include "takings/shift.h"
#include "ui/export.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/till/books.h"
#include "ui/widgets/selection.h"
#include "ui/widgets/tile.h"

enum { DATE_SIZE = sizeof "2027-01-02" };

typedef struct {
    int kind;
    Basis date;
    GDate first;
    int days;
    Selection selection;
    Id closing;
    Study study; /* of a Book */
} Books;

static const char *date_text(Txn *txn, GDate day, int later)
{
    char *text = POOL_NEW(txn_pool(txn), char, DATE_SIZE);
    g_date_add_days(&day, (guint)later);
    g_date_strftime(text, DATE_SIZE, "%F", &day);
    return text;
}

static BookArgs args_of(Txn *txn, const Books *self)
{
    return (BookArgs){
        self->kind,
        self->date,
        {date_text(txn, self->first, 0), date_text(txn, self->first, self->days - 1)}};
}

static const void *add_up(Txn *txn, const void *self, Pool *pool)
{
    return books_make(txn, args_of(txn, self), pool);
}

static List lines_of(const Books *self)
{
    const Book *book = self->study.result;
    return book ? book->lines : (List){0};
}

static void choose_kind(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Books *self = state;
    self->kind = press.key == PRESS_TAB        ? (self->kind + 1) % BOOK_KINDS
                 : press.key == PRESS_BACK_TAB ? (self->kind + BOOK_KINDS - 1) % BOOK_KINDS
                                               : (int)(press.key - '1');
    self->selection = (Selection){0};
    study_clear(&self->study);
}

static void turn(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Books *self = state;
    (press.key == PRESS_LEFT ? g_date_subtract_days : g_date_add_days)(&self->first,
                                                                       (guint)self->days);
    study_clear(&self->study);
}

static void switch_date(App *app G_GNUC_UNUSED, void *state, Press press G_GNUC_UNUSED)
{
    Books *self = state;
    self->date = self->date == BASIS_SALE ? BASIS_SHOW : BASIS_SALE;
    study_clear(&self->study);
}

static const char *unless_sales(App *app G_GNUC_UNUSED, void *self)
{
    return ((Books *)self)->kind < GROUPINGS ? NULL : "Only sales can go by either date.";
}

static const char *set_period(App *app, Books *self, PeriodArgs args)
{
    Period period;
    if (!period_read(app->txn, &args, &period))
        return books_refusal(app->txn);
    self->first = period.first;
    self->days = period.days;
    study_clear(&self->study);
    return NULL;
}

static const char *take_dates(App *app, void *self, const char *text)
{
    g_auto(GStrv) words =
        g_regex_split_simple("\\s+(?:to\\s+)?", g_strstrip(APP_TEXT(app, "%s", text)), 0, 0);
    if (g_strv_length(words) > 2)
        return "Type one day, or the first and the last.";
    return set_period(app, self, (PeriodArgs){words[0], words[0] ? words[1] : NULL});
}

static void ask_dates(App *app, void *self, Press press G_GNUC_UNUSED)
{
    PeriodArgs now = args_of(app->txn, self).period;
    prompt_open(app,
                (Prompt){.title = "Dates",
                         .question = "A day such as 2027-03-05, or the first and the last with "
                                     "a space between. Nothing is today.",
                         .take = take_dates,
                         .owner = self,
                         .text = APP_TEXT(app, "%s %s", now.from, now.to)});
}

/* The last day stays. */
static void switch_week(App *app G_GNUC_UNUSED, void *state, Press press G_GNUC_UNUSED)
{
    Books *self = state;
    g_date_add_days(&self->first, (guint)self->days);
    self->days = self->days == 1 ? 7 : 1;
    g_date_subtract_days(&self->first, (guint)self->days);
    study_clear(&self->study);
}

static void export(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Books *self = state;
    BookArgs args = args_of(app->txn, self);
    SalesArgs given = books_query_args(args);
    const char *basis =
        self->kind < GROUPINGS ? APP_TEXT(app, "-%s-date", basis_names[self->date]) : "";
    export_csv(app, books_sheet(self->kind), &given,
               APP_TEXT(app, "%s%s-%s%s%s", books_name(self->kind), basis, args.period.from,
                        self->days > 1 ? "-to-" : "", self->days > 1 ? args.period.to : ""));
}

static void move(App *app, void *state, Press press)
{
    Books *self = state;
    selection_steer(&self->selection, lines_of(self), press, app->tapped);
}

static const char *unless_open_shift(App *app G_GNUC_UNUSED, void *state)
{
    Books *self = state;
    const BookLine *line = selection_find(&self->selection, lines_of(self));
    return line && line->is_open_shift ? NULL : "Choose an open shift under Shifts first.";
}

static const char *take_count(App *app, void *self, const char *text)
{
    ForceArgs args = {((Books *)self)->closing, INT_NONE};
    if (*text && !money_parse(text, app->site->currency, &args.counted))
        return "That is not an amount.";
    app_request(app, &shift_force, &args);
    return NULL;
}

static void ask_count(App *app, void *state, Press press G_GNUC_UNUSED)
{
    Books *self = state;
    self->closing = self->selection.id;
    prompt_open_amount(
        app, (Prompt){.title = "Close a dead till's shift",
                      .question = "The cash in its drawer, or nothing if it is not counted:",
                      .take = take_count,
                      .owner = self});
}

static const Binding bindings[] = {
    {.keys = {'e'},
     .label = "e",
     .tile = "Export",
     .help = "Save it as CSV, in the working folder",
     .run = export},
    {.keys = {PRESS_TAB, PRESS_BACK_TAB},
     .label = "Tab",
     .name = "Next report",
     .help = "Show the next report; 1 to 8 choose one",
     .run = choose_kind},
    {.keys = {'1'}, .through = '0' + BOOK_KINDS, .run = choose_kind},
    {.keys = {PRESS_LEFT, PRESS_RIGHT},
     .label = "Left Right",
     .name = "Earlier, later",
     .help = "Show the days before, or after",
     .run = turn},
    {.keys = {'w'},
     .label = "w",
     .tile = "Day/week",
     .help = "Show a week, or a day",
     .run = switch_week},
    {.keys = {'d'},
     .label = "d",
     .tile = "Dates",
     .help = "Type the days to show",
     .run = ask_dates},
    {.keys = {'b'},
     .label = "b",
     .tile = "Sale/show",
     .help = "Go by the date of the sale, or of the show",
     .run = switch_date,
     .unavailable = unless_sales},
    {.keys = {'c'},
     .label = "c",
     .name = "Close shift",
     .help = "Close the shift of a till that cannot",
     .run = ask_count,
     .unavailable = unless_open_shift},
    SELECTION_BINDINGS(move, "a line"),
    {.keys = {PRESS_OWN}, .run = move},
    TILE_BACK,
    {.keys = {0}},
};

static void draw_tabs(App *app, const Books *self, Canvas *canvas, Rect row)
{
    for (int kind = 0, x = row.x; kind < BOOK_KINDS; kind++) {
        const char *name = books_name(kind);
        int width = canvas_printf(canvas, x, row.y, row.width,
                                  kind == self->kind ? STYLE_SELECTED : STYLE_PLAIN,
                                  kind == self->kind ? "[%d %c%s]" : " %d %c%s ", kind + 1,
                                  g_ascii_toupper(*name), name + 1);
        app_button(app, (Rect){x, row.y, width, 1}, (gunichar)('1' + kind));
        x += width;
    }
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Books *self = state;
    const Book *book = study_follow(app, &self->study, (Question){add_up, self, sizeof *self});
    const char *refusal = self->study.refusal;
    Rect above = tile_bar(app, canvas, area, bindings, self);
    Rect inside = {2, above.y + 2, above.width - 3, above.height - 2};
    draw_tabs(app, self, canvas, (Rect){1, above.y, above.width, 1});
    frame_button(app, canvas, above.width - 12, above.y + 1, " < ", PRESS_LEFT);
    frame_button(app, canvas, above.width - 6, above.y + 1, " > ", PRESS_RIGHT);
    canvas_text(canvas, 2, above.y + 1, above.width - 15, refusal ? STYLE_WARNING : STYLE_STRONG,
                book      ? book->title
                : refusal ? refusal
                          : "Adding up...");
    if (book)
        books_draw(app, book, &self->selection, canvas, inside);
}

static void close_books(App *app G_GNUC_UNUSED, void *self)
{
    study_clear(&((Books *)self)->study);
}

static const Screen screen = {
    .title = "Reports",
    .bindings = bindings,
    .advice = "Net is gross less refunds, and has the tax and fees in it. By sale date a refund "
              "counts on its own day; by show date, on the show's.",
    .draw = draw,
    .close = close_books};

void books_screen_open(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    Books books = {0};
    const char *refusal = set_period(app, &books, (PeriodArgs){0});
    if (refusal)
        app_notice(app, STYLE_WARNING, "%s", refusal);
    else
        app_open(app, &screen, g_memdup2(&books, sizeof books));
}
