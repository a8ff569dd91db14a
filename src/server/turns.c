#include "server/turns.h"

typedef struct {
    char *site;
    GQueue calls;
    GList link;
} Line;

struct Turns {
    GHashTable *lines; /* by site; none is empty */
    GQueue order;
};

Turns *turns_new(void)
{
    Turns *turns = g_new0(Turns, 1);
    turns->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return turns;
}

void turns_free(Turns *turns)
{
    g_assert(turns_are_empty(turns));
    g_hash_table_unref(turns->lines);
    g_free(turns);
}

bool turns_are_empty(const Turns *turns)
{
    return turns->order.length == 0;
}

static Line *line_of(Turns *turns, const Call *call)
{
    Line *line = g_hash_table_lookup(turns->lines, call->route.site);
    if (!line) {
        line = g_new(Line, 1);
        *line = (Line){.site = g_strdup(call->route.site), .link.data = line};
        g_hash_table_insert(turns->lines, line->site, line);
        g_queue_push_tail_link(&turns->order, &line->link);
    }
    return line;
}

bool turns_add(Turns *turns, Call *call)
{
    Line *line = line_of(turns, call);
    if (line->calls.length >= TURNS_MAX_SITE_CALLS)
        return false;
    g_queue_push_tail(&line->calls, call);
    return true;
}

void turns_take(Turns *turns, size_t mutations, GPtrArray *batch)
{
    for (size_t taken = 0; taken < mutations && !turns_are_empty(turns);) {
        Line *line = g_queue_pop_head_link(&turns->order)->data;
        Call *call = g_queue_pop_head(&line->calls);
        g_ptr_array_add(batch, call);
        taken += call->mutations->len;
        if (line->calls.length)
            g_queue_push_tail_link(&turns->order, &line->link);
        else
            g_hash_table_remove(turns->lines, call->route.site);
    }
}

void turns_put_back(Turns *turns, Call *call)
{
    Line *line = line_of(turns, call);
    g_queue_push_head(&line->calls, call);
    g_queue_unlink(&turns->order, &line->link);
    g_queue_push_head_link(&turns->order, &line->link);
}
