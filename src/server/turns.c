#include "server/turns.h"

typedef struct {
    char *site;
    GQueue calls;
    GList link;
} Line;

typedef struct {
    GHashTable *lines; /* by site; none is empty */
    GQueue order;
    size_t calls;
} Lane;

struct Turns {
    Lane staff, guests;
};

Turns *turns_new(void)
{
    Turns *turns = g_new0(Turns, 1);
    turns->staff.lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    turns->guests.lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return turns;
}

void turns_free(Turns *turns)
{
    g_assert(turns_are_empty(turns));
    g_hash_table_unref(turns->staff.lines);
    g_hash_table_unref(turns->guests.lines);
    g_free(turns);
}

size_t turns_count(const Turns *turns)
{
    return turns->staff.calls + turns->guests.calls;
}

bool turns_are_empty(const Turns *turns)
{
    return !turns_count(turns);
}

static Lane *lane_of(Turns *turns, const Call *call)
{
    return call->is_guest ? &turns->guests : &turns->staff;
}

static Line *line_of(Lane *lane, const Call *call)
{
    Line *line = g_hash_table_lookup(lane->lines, call->route.site);
    if (!line) {
        line = g_new(Line, 1);
        *line = (Line){.site = g_strdup(call->route.site), .link.data = line};
        g_hash_table_insert(lane->lines, line->site, line);
        g_queue_push_tail_link(&lane->order, &line->link);
    }
    return line;
}

bool turns_add(Turns *turns, Call *call)
{
    Lane *lane = lane_of(turns, call);
    if (call->is_guest && lane->calls >= TURNS_MAX_GUESTS)
        return false;
    Line *line = line_of(lane, call);
    if (line->calls.length >= (call->is_guest ? TURNS_MAX_SITE_GUESTS : TURNS_MAX_SITE_CALLS))
        return false;
    g_queue_push_tail(&line->calls, call);
    lane->calls++;
    return true;
}

static void take(Lane *lane, size_t mutations, GPtrArray *batch)
{
    for (size_t taken = 0; taken < mutations && lane->calls; lane->calls--) {
        Line *line = g_queue_pop_head_link(&lane->order)->data;
        Call *call = g_queue_pop_head(&line->calls);
        g_ptr_array_add(batch, call);
        taken += call->mutations->len;
        if (line->calls.length)
            g_queue_push_tail_link(&lane->order, &line->link);
        else
            g_hash_table_remove(lane->lines, call->route.site);
    }
}

void turns_take(Turns *turns, size_t mutations, GPtrArray *batch)
{
    size_t share = turns->staff.calls ? TURNS_GUESTS_WITH_STAFF : TURNS_GUESTS_ALONE;
    take(&turns->staff, mutations, batch);
    take(&turns->guests, share, batch);
}

void turns_put_back(Turns *turns, Call *call)
{
    Lane *lane = lane_of(turns, call);
    Line *line = line_of(lane, call);
    g_queue_push_head(&line->calls, call);
    lane->calls++;
    g_queue_unlink(&lane->order, &line->link);
    g_queue_push_head_link(&lane->order, &line->link);
}
