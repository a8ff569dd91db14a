#include "server/crowd/desk.h"

#include "server/crowd/lobby.h"
#include "server/crowd/maps.h"
#include "server/crowd/pages.h"

#include <event2/event.h>

const Desk *const desk_list[] = {
    &lobby_desk,
    &maps_desk,
    &pages_desk,
    NULL,
};

struct Desks {
    void *states[G_N_ELEMENTS(desk_list)];
};

void desk_answer(Foyer *foyer, Call *call)
{
    http_answer(call, foyer->origin);
    foyer->open_calls--;
}

bool desk_path_id(Foyer *foyer, Call *call, Id *id)
{
    if (call_path_id(call, id))
        return true;
    desk_answer(foyer, call);
    return false;
}

void desk_pass_on(Foyer *foyer, Call *call)
{
    g_ptr_array_add(foyer->for_writer, call);
    event_active(foyer->flush, 0, 0);
}

Call *desk_write(Foyer *foyer, const char *site, const MutationType *type, const void *args,
                 void (*then)(Call *), void *sender)
{
    Call *call = call_for_errand(site, NULL, then, sender);
    call_set_own(call, site, type, args);
    desk_pass_on(foyer, call);
    return call;
}

static guint hash_show(const void *pointer)
{
    const ShowKey *key = pointer;
    return id_hash(&key->show) ^ g_str_hash(key->site);
}

static gboolean is_same_show(const void *first, const void *second)
{
    const ShowKey *a = first, *b = second;
    return id_equal(a->show, b->show) && g_str_equal(a->site, b->site);
}

GHashTable *desk_table_of_shows(GDestroyNotify free_entry)
{
    return g_hash_table_new_full(hash_show, is_same_show, free_entry, NULL);
}

Desks *desks_open(Foyer *foyer)
{
    Desks *desks = g_new0(Desks, 1);
    for (size_t i = 0; desk_list[i]; i++)
        desks->states[i] = desk_list[i]->open(foyer);
    return desks;
}

void desks_close(Desks *desks)
{
    for (size_t i = 0; desk_list[i]; i++)
        desk_list[i]->close(desks->states[i]);
    g_free(desks);
}

void desks_serve(Desks *desks, Call *call)
{
    const DeskRoute *route = call->route.at_desk;
    for (size_t i = 0; desk_list[i]; i++)
        if (desk_list[i] == call->route.desk) {
            route->serve(desks->states[i], call);
            return;
        }
    g_assert_not_reached();
}
