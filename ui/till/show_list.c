#include "ui/till/show_list.h"

#include "base/text.h"
#include "tickets/hall.h"

static void forget_matches(ShowList *self)
{
    g_clear_pointer(&self->matches, g_hash_table_unref);
}

const char *show_list_hall(App *app, const Show *show)
{
    const Hall *hall = txn_get(app->txn, &hall_table, show->hall);
    return hall ? hall->name : HALL_STANDING;
}

static bool matches(App *app, ShowList *self, const Show *show)
{
    void *known;
    if (!self->matches)
        self->matches = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL);
    if (g_hash_table_lookup_extended(self->matches, &show->row.id, NULL, &known))
        return known;
    g_autofree char *text = g_strjoin(" ", show->title, show_list_hall(app, show),
                                      show_filter_day_name(app, show->starts_at),
                                      app_time(app, show->starts_at, "%A %B %H:%M"), NULL);
    bool found = text_matches(text, self->search.text);
    g_hash_table_insert(self->matches, g_memdup2(&show->row.id, sizeof(Id)), found ? self : NULL);
    return found;
}

List show_list_rows(App *app, ShowList *self)
{
    List shows = show_filter_list(app, &self->filter);
    size_t kept = 0;
    for (size_t i = 0; i < shows.count; i++)
        if (!self->search.text[0] || matches(app, self, shows.items[i]))
            shows.items[kept++] = shows.items[i];
    return (List){shows.items, kept};
}

static void set_searching(ShowList *self, bool searching)
{
    self->searching = searching;
    self->search = (Line){""};
    forget_matches(self);
}

/* Keys from the key bar are clicks, and go to their bindings even during a search. */
bool show_list_type(App *app G_GNUC_UNUSED, void *state, Press press)
{
    ShowList *self = state;
    if (!self->searching || press.y || !line_type(&self->search, press, NULL))
        return false;
    forget_matches(self);
    self->selection = (Selection){0};
    return true;
}

void show_list_press(App *app, void *state, Press press)
{
    ShowList *self = state;
    if (press.key == PRESS_ESCAPE && !self->searching)
        self->filter = (ShowFilter){.with_past = self->filter.with_past};
    if (press.key == '/' || press.key == PRESS_ESCAPE)
        set_searching(self, press.key == '/');
    else if (press.key == '[' || press.key == ']')
        show_filter_turn_day(app, &self->filter, press.key == ']');
    else if (press.key == 'o')
        films_screen_open(app, &self->filter);
    else if (press.key == 'p')
        self->filter.with_past = !self->filter.with_past;
    else
        selection_move(&self->selection, show_list_rows(app, self), press);
}

const Show *show_list_chosen(App *app, ShowList *self)
{
    return selection_find(&self->selection, show_list_rows(app, self));
}

const Show *show_list_take(App *app, ShowList *self, Press press)
{
    List shows = show_list_rows(app, self);
    if (press.key == PRESS_CLICK && !selection_click(&self->selection, shows, self->rows, press))
        return NULL;
    const Show *show = selection_find(&self->selection, shows);
    if (show)
        set_searching(self, false);
    return show;
}

void show_list_close(App *app G_GNUC_UNUSED, void *self)
{
    forget_matches(self);
}
