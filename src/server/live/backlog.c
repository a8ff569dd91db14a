#include "server/live/backlog.h"

enum { MAX_BYTES = 4 << 20 };

struct Backlog {
    Place from;
    GTree *by_place; /* owns the events */
    GHashTable *by_row;
    size_t bytes;
};

static int compare_places(const void *a, const void *b, void *context G_GNUC_UNUSED)
{
    return table_compare(*(const Place *)a, *(const Place *)b);
}

Backlog *backlog_new(Place from)
{
    Backlog *backlog = g_new(Backlog, 1);
    *backlog = (Backlog){.from = from,
                         .by_place = g_tree_new_full(compare_places, NULL, NULL, g_free),
                         .by_row = g_hash_table_new(id_hash, id_equal_at)};
    return backlog;
}

void backlog_free(Backlog *backlog)
{
    g_hash_table_unref(backlog->by_row);
    g_tree_unref(backlog->by_place);
    g_free(backlog);
}

static void forget(Backlog *backlog, const Event *event)
{
    Place place = event->mark.place;
    backlog->bytes -= event->size;
    g_hash_table_remove(backlog->by_row, &place.id);
    g_tree_remove(backlog->by_place, &place);
}

void backlog_add(Backlog *backlog, const Event *event)
{
    const Event *earlier = g_hash_table_lookup(backlog->by_row, &event->mark.place.id);
    if (earlier)
        forget(backlog, earlier);
    Event *copy = g_memdup2(event, event->size);
    g_tree_insert(backlog->by_place, &copy->mark.place, copy);
    g_hash_table_insert(backlog->by_row, &copy->mark.place.id, copy);
    backlog->bytes += copy->size;
    while (backlog->bytes > MAX_BYTES) {
        const Event *oldest = g_tree_node_value(g_tree_node_first(backlog->by_place));
        backlog->from = oldest->mark.place;
        forget(backlog, oldest);
    }
}

bool backlog_reaches(const Backlog *backlog, Place place)
{
    return table_compare(place, backlog->from) >= 0;
}

const Event *backlog_after(const Backlog *backlog, Place place)
{
    GTreeNode *node = g_tree_upper_bound(backlog->by_place, &place);
    return node ? g_tree_node_value(node) : NULL;
}
