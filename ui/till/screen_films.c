/* The films and productions that have shows, to choose one. */
#include "base/text.h"
#include "tickets/production.h"
#include "ui/frame.h"
#include "ui/till/show_filter.h"
#include "ui/widgets/selection.h"

enum { WIDEST = 110, FACTS_WIDTH = 16, COUNT_WIDTH = 7, NEXT_WIDTH = 18 };

typedef struct {
    ShowFilter *filter;
    Selection selection;
    Rect rows;
} Films;

typedef struct {
    Row row; /* the production's, or none for all */
    const char *title, *facts, *key;
    size_t shows;
    Time first;
} Film;

static int by_title(const void *a, const void *b)
{
    return g_strcmp0((*(const Film *const *)a)->key, (*(const Film *const *)b)->key);
}

static Film *film_of(Txn *txn, const Show *show)
{
    const Production *production = txn_get(txn, &production_table, show->production);
    const char *title = production ? production->title : show->title;
    Film *film = TXN_NEW(txn, Film);
    *film = (Film){.row.id = show->production,
                   .title = title,
                   .facts = production_facts(txn, production),
                   .key = pool_adopt(txn_pool(txn), text_key(title)),
                   .first = show->starts_at};
    return film;
}

static List listed(App *app, const Films *self)
{
    ShowFilter any_film = *self->filter;
    any_film.production = ID_NONE;
    List shows = show_filter_list(app, &any_film);
    g_autoptr(GHashTable) by_id = g_hash_table_new(id_hash, id_equal_at);
    GPtrArray *films = g_ptr_array_new();
    Film *all = TXN_NEW(app->txn, Film);
    *all = (Film){.title = "All films", .facts = ""};
    g_ptr_array_add(films, all);
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        if (show->cancelled_at || id_is_none(show->production))
            continue;
        Film *film = g_hash_table_lookup(by_id, &show->production);
        if (!film) {
            g_hash_table_add(by_id, film = film_of(app->txn, show));
            g_ptr_array_add(films, film);
        }
        film->shows++;
        all->shows++;
    }
    g_ptr_array_sort(films, by_title);
    return shape_list(films, txn_pool(app->txn));
}

static void draw_line(Canvas *canvas, int y, Style style, const char *const cells[4])
{
    int next = MIN(canvas->width, WIDEST) - NEXT_WIDTH, facts = next - COUNT_WIDTH - FACTS_WIDTH;
    canvas_text(canvas, 2, y, facts - 3, style, cells[0]);
    canvas_text(canvas, facts, y, FACTS_WIDTH, style, cells[1]);
    frame_text_right(canvas, next - 2, y, style, cells[2]);
    canvas_text(canvas, next, y, NEXT_WIDTH, style, cells[3]);
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Films *self = state;
    List films = listed(app, self);
    self->rows = (Rect){0, area.y + 2, area.width, area.height - 2};
    size_t end = selection_reveal(&self->selection, films, (size_t)self->rows.height);
    const char *heading = self->filter->day ? APP_TEXT(app, "Showing: %s",
                                                       show_filter_day_name(app, self->filter->day))
                                            : "Showing";
    draw_line(canvas, area.y + 1, STYLE_DIM, (const char *[]){heading, "", "Shows", "First"});
    for (size_t i = self->selection.top; i < end; i++) {
        const Film *film = films.items[i];
        int y = self->rows.y + (int)(i - self->selection.top);
        const char *first = film->first
                                ? APP_TEXT(app, "%s %s", show_filter_day_name(app, film->first),
                                           app_time(app, film->first, "%H:%M"))
                                : "";
        draw_line(
            canvas, y, STYLE_PLAIN,
            (const char *[]){film->title, film->facts, APP_TEXT(app, "%zu", film->shows), first});
        frame_row(canvas, (Rect){0, y, area.width, 1}, i == self->selection.index);
    }
}

static void move(App *app, void *self, Press press)
{
    selection_move(&((Films *)self)->selection, listed(app, self), press);
}

static void choose(App *app, void *state, Press press)
{
    Films *self = state;
    List films = listed(app, self);
    if (press.key == PRESS_CLICK && !selection_click(&self->selection, films, self->rows, press))
        return;
    self->filter->production = ((const Row *)selection_find(&self->selection, films))->id;
    app_close(app, self, press);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER, PRESS_RIGHT, PRESS_CLICK},
     .label = "Enter",
     .name = "Times",
     .help = "List its shows; a click does too",
     .run = choose},
    SELECTION_BINDINGS(move, "a film"),
    {.keys = {PRESS_ESCAPE, 'o'},
     .label = "Esc",
     .name = "Back",
     .help = "Go back",
     .run = app_close},
    {.keys = {0}},
};

static const Screen screen = {.title = "Films", .bindings = bindings, .draw = draw};

void films_screen_open(App *app, ShowFilter *filter)
{
    Films *self = g_new0(Films, 1);
    *self = (Films){.filter = filter, .selection.id = filter->production};
    app_open(app, &screen, self);
}
