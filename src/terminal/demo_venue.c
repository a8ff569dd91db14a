#include "terminal/demo_venue.h"

#include <string.h>

typedef enum { THEATRE, STUDIO, ARENA, STANDING } Room;

static const struct {
    const char *title;
    Room room;
    int hours_ahead, price, parties;
} programme[] = {
    {"The Tempest", THEATRE, 1, 2400, 22},
    {"東京物語 (Tokyo Story)", STUDIO, 2, 1100, 9},
    {"Late Jazz in the Cellar", STANDING, 4, 1500, 20},
    {"La Bohème", THEATRE, 25, 3800, 45},
    {"Metropolis, with live piano", STUDIO, 26, 1300, 3},
    {"Cup Final", ARENA, 49, 6500, 60},
};

static char *theatre_plan(void)
{
    GString *csv = g_string_new("section,row,start,end,category\n");
    for (int row = 0; row < 8; row++) {
        int side = 4 + row / 3, middle = 14;
        g_string_append_printf(csv, "Stalls left,%c,1,%d,Side\n", 'A' + row, side);
        g_string_append_printf(csv, "Stalls,%c,%d,%d,Centre\n", 'A' + row, side + 1, side + middle);
        g_string_append_printf(csv, "Stalls right,%c,%d,%d,Side\n", 'A' + row, side + middle + 1,
                               2 * side + middle);
    }
    g_string_append(
        csv, "Balcony,J,1,28,Balcony\nBalcony,K,1,1,Wheelchair\nBalcony,K,2,2,Companion\n"
             "Balcony,K,3,22,Balcony\nBalcony,K,23,23,Companion\nBalcony,K,24,24,Wheelchair\n");
    return g_string_free(csv, FALSE);
}

static char *block_plan(const char *section, int sections, int rows, int seats)
{
    GString *csv = g_string_new("section,row,start,end\n");
    for (int block = 1; block <= sections; block++)
        for (int row = 1; row <= rows; row++) {
            g_string_append(csv, section);
            if (sections > 1)
                g_string_append_printf(csv, " %d", block);
            g_string_append_printf(csv, ",%d,1,%d\n", row, seats);
        }
    return g_string_free(csv, FALSE);
}

static const char *add_hall(DemoVenue *venue, const char *name, int standing, HttpsPost plan,
                            GError **error)
{
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    plan.path = pool_printf(venue->pool, "/demo/halls?name=%s&standing=%d", escaped, standing);
    return demo_server_send(venue->server, plan, "id", venue->pool, error);
}

static const char *add_made_hall(DemoVenue *venue, const char *name, int standing, char *csv,
                                 GError **error)
{
    return add_hall(venue, name, standing,
                    (HttpsPost){.media_type = "text/csv", .body = pool_adopt(venue->pool, csv)},
                    error);
}

static const char *add_file_hall(DemoVenue *venue, const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    const char *id =
        add_hall(venue, name, 0,
                 (HttpsPost){.media_type = strcasestr(name, ".json") ? NULL : "text/csv",
                             .body = bytes,
                             .size = size},
                 error);
    if (!id)
        g_prefix_error(error, "%s: ", path);
    return id;
}

/* Some choose their own seats, and may find them gone. */
static void buy(DemoVenue *venue, const char *show, bool pays)
{
    g_autoptr(Pool) pool = pool_new();
    int size = g_rand_int_range(venue->dice, 1, 5), first = g_rand_int_range(venue->dice, 0, 250);
    json_t *wish = g_rand_int_range(venue->dice, 0, 3)
                       ? json_pack("{s:[i,i]}", "seats", first, first + 1)
                       : json_pack("{s:i}", "quantity", size);
    if (pays)
        json_object_set_new(wish, "tender", json_string("cash"));
    demo_server_post(venue->server,
                     pool_printf(pool, "/demo/shows/%s/%s", show, pays ? "sales" : "holds"), wish,
                     "id", pool, NULL);
}

static bool add_prices(DemoVenue *venue, GError **error)
{
    return demo_server_post(venue->server, "/demo/price-lists",
                            json_pack("{s:s,s:i,s:b,s:[{s:s,s:i},{s:s,s:i},{s:s,s:s,s:i}]}", "name",
                                      "Standard", "tax_rate", 10000, "is_default", true, "prices",
                                      "type", "child", "price", 800, "type", "student", "price",
                                      1000, "category", "Standing", "type", "adult", "price", 900),
                            "id", venue->pool, error);
}

/* For the clerk to find. */
static void buy_by_name(DemoVenue *venue, const char *show)
{
    static const char *const names[] = {"Okafor", "Lindqvist", "Haddad"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        demo_server_post(venue->server, pool_printf(venue->pool, "/demo/shows/%s/sales", show),
                         json_pack("{s:i,s:[s,s],s:s,s:s}", "quantity", 2, "types", "adult",
                                   "child", "tender", "cash", "name", names[i]),
                         "id", venue->pool, NULL);
}

static bool add_show(DemoVenue *venue, size_t number, const char *hall, GError **error)
{
    char start[TIME_TEXT_SIZE];
    clock_format((clock_now() / MINUTES(30) + 1) * MINUTES(30) +
                     HOURS(programme[number].hours_ahead),
                 start);
    json_t *show = json_pack("{s:s,s:s,s:i}", "title", programme[number].title, "starts_at", start,
                             "price", programme[number].price);
    json_object_set_new(show, hall ? "hall" : "capacity",
                        hall ? json_string(hall) : json_integer(120));
    const char *id = demo_server_post(venue->server, "/demo/shows", show, "id", venue->pool, error);
    if (!id)
        return false;
    g_ptr_array_add(venue->shows, (void *)id);
    for (int party = 0; party < programme[number].parties; party++)
        buy(venue, id, true);
    if (number == 0)
        buy_by_name(venue, id);
    return true;
}

bool demo_venue_open(DemoVenue *venue, const char *hall_file, GError **error)
{
    venue->shows = g_ptr_array_new();
    venue->dice = g_rand_new_with_seed(1);
    if (!demo_server_add_site(venue->server, "demo", "Demo Playhouse", venue->pool, error))
        return false;
    const char *halls[STANDING + 1] = {0};
    halls[THEATRE] = hall_file ? add_file_hall(venue, hall_file, error)
                               : add_made_hall(venue, "Main stage", 20, theatre_plan(), error);
    halls[STUDIO] = halls[THEATRE]
                        ? add_made_hall(venue, "Studio", 0, block_plan("Studio", 1, 7, 12), error)
                        : NULL;
    halls[ARENA] = halls[STUDIO]
                       ? add_made_hall(venue, "Arena", 0, block_plan("Block", 100, 25, 40), error)
                       : NULL;
    bool made = halls[ARENA] && add_prices(venue, error);
    for (size_t i = 0; made && i < G_N_ELEMENTS(programme); i++)
        made = add_show(venue, i, halls[programme[i].room], error);
    return made;
}

void demo_venue_close(DemoVenue *venue)
{
    g_clear_pointer(&venue->shows, g_ptr_array_unref);
    g_clear_pointer(&venue->dice, g_rand_free);
}

void demo_venue_rival(DemoVenue *venue)
{
    guint show = g_rand_boolean(venue->dice) ? 0 : g_rand_int(venue->dice) % venue->shows->len;
    buy(venue, venue->shows->pdata[show], g_rand_int_range(venue->dice, 0, 4) > 0);
}
