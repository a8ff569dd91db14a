#include "server/front/census.h"

#include <sodium.h>

/* However many are busy, this share may be idle besides, so a newcomer has time to be heard. */
enum { IDLE_SHARE = 8 };

struct Circle {
    Id key;
    size_t count, most;
    GQueue idle; /* the longest first */
};

struct Census {
    Circle all;
    GHashTable *households; /* of Circle */
    size_t most_from_one;
    Networks proxies;
    uint8_t secret[crypto_shorthash_KEYBYTES]; /* so that nobody can choose keys that collide */
};

Census *census_new(size_t most, size_t most_from_one, Networks proxies)
{
    Census *census = g_new(Census, 1);
    *census = (Census){.all.most = most,
                       .households = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL),
                       .most_from_one = most_from_one,
                       .proxies = proxies};
    randombytes_buf(census->secret, sizeof census->secret);
    return census;
}

void census_free(Census *census)
{
    g_assert(!census->all.count);
    g_hash_table_unref(census->households);
    g_free(census);
}

static Circle *household_of(Census *census, Address peer)
{
    if (!census->most_from_one || address_is_in(peer, census->proxies))
        return NULL;
    Id key = address_key(peer, census->secret);
    Circle *circle = g_hash_table_lookup(census->households, &key);
    if (!circle) {
        circle = g_memdup2(&(Circle){.key = key, .most = census->most_from_one}, sizeof *circle);
        g_hash_table_add(census->households, circle);
    }
    return circle;
}

void census_add(Census *census, Lodger *lodger, Address peer)
{
    if (lodger->circles[CENSUS_AMONG_ALL])
        return;
    *lodger = (Lodger){.circles = {&census->all, household_of(census, peer)},
                       .links = {{.data = lodger}, {.data = lodger}}};
    for (int i = 0; i < CENSUS_CIRCLES && lodger->circles[i]; i++)
        lodger->circles[i]->count++;
}

void census_remove(Census *census, Lodger *lodger)
{
    census_set_idle(lodger, false);
    for (int i = 0; i < CENSUS_CIRCLES && lodger->circles[i]; i++)
        if (--lodger->circles[i]->count == 0 && i == CENSUS_AMONG_NEIGHBOURS)
            g_hash_table_remove(census->households, lodger->circles[i]);
    *lodger = (Lodger){0};
}

void census_set_idle(Lodger *lodger, bool is_idle)
{
    for (int i = 0; i < CENSUS_CIRCLES && lodger->circles[i]; i++) {
        if (lodger->is_idle)
            g_queue_unlink(&lodger->circles[i]->idle, &lodger->links[i]);
        if (is_idle)
            g_queue_push_tail_link(&lodger->circles[i]->idle, &lodger->links[i]);
    }
    lodger->is_idle = is_idle;
}

Lodger *census_surplus(const Lodger *newcomer)
{
    for (int i = CENSUS_CIRCLES - 1; i >= 0; i--) {
        const Circle *circle = newcomer->circles[i];
        if (circle && circle->count > circle->most &&
            circle->idle.length > MAX(circle->most / IDLE_SHARE, 1))
            return circle->idle.head->data;
    }
    return NULL;
}
