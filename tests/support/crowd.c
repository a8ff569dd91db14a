#include "tests/support/crowd.h"

#include "tests/support/scene.h"

#include <stdatomic.h>

enum { BUYERS = 8, MAX_REQUESTS = 10000, PAUSE_MICROSECONDS = 4000 };

typedef struct {
    Crowd *crowd;
    Request request; /* in the end, the one that is open */
    GPtrArray *sold;
    GThread *thread;
} Buyer;

struct Crowd {
    Venue *venue;
    const char *show;
    int ports[2];
    atomic_int sales;
    atomic_bool stopping;
    Buyer buyers[BUYERS];
};

static void *buy(void *context)
{
    Buyer *buyer = context;
    Crowd *crowd = buyer->crowd;
    for (int requests = 0, failures = 0;; requests++) {
        buyer->request.key = venue_text(crowd->venue, "%p-%u", context, buyer->sold->len);
        buyer->request.port = crowd->ports[failures % 2];
        if (crowd->stopping || requests == MAX_REQUESTS)
            return NULL;
        Reply reply = venue_call(crowd->venue, buyer->request);
        if (reply.status == 201) {
            g_ptr_array_add(buyer->sold, reply.json);
            crowd->sales++;
        } else {
            failures++;
        }
        g_usleep((reply.status == 201 ? 1UL : 5UL) * PAUSE_MICROSECONDS);
    }
}

Crowd *crowd_start(Venue *venue, const Venue *other_node)
{
    Crowd *crowd = g_new(Crowd, 1);
    *crowd = (Crowd){.venue = venue,
                     .show = venue_seated_show(venue, 10, 40, 50),
                     .ports = {venue->port, other_node ? other_node->port : venue->port}};
    for (Buyer *buyer = crowd->buyers; buyer < crowd->buyers + BUYERS; buyer++) {
        *buyer =
            (Buyer){crowd, scene_sale(venue, crowd->show, "'quantity':1"), g_ptr_array_new(), NULL};
        buyer->thread = g_thread_new("buyer", buy, buyer);
    }
    return crowd;
}

void crowd_await_sales(Crowd *crowd, int count)
{
    int wanted = crowd->sales + count;
    VENUE_WAIT(crowd->sales >= wanted);
}

void crowd_stop(Crowd *crowd)
{
    crowd->stopping = true;
    for (size_t i = 0; i < BUYERS; i++)
        g_thread_join(crowd->buyers[i].thread);
}

void crowd_check(Crowd *crowd, Venue *node)
{
    guint total = 0;
    for (Buyer *buyer = crowd->buyers; buyer < crowd->buyers + BUYERS; buyer++) {
        g_autoptr(GPtrArray) sold = buyer->sold;
        buyer->request.port = node->port;
        g_ptr_array_add(sold, venue_expect(node, 201, buyer->request));
        total += sold->len;
        for (guint i = 0; i < sold->len; i++) {
            const char *path = venue_text(node, "/orders/%s", venue_string(sold->pdata[i], "id"));
            json_object_set_new(sold->pdata[i], "contact", json_null());
            json_object_set_new(sold->pdata[i], "owed", json_integer(0));
            assert_true(json_equal(VENUE_EXPECT(node, 200, .path = path), sold->pdata[i]));
        }
    }
    assert_int_equal(scene_count(node, crowd->show, "sold"), total);
    g_free(crowd);
}
