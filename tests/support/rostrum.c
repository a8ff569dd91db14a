#include "tests/support/rostrum.h"

#include "base/id.h"
#include "tests/support/fake_pager.h"

enum { CONNECTIONS = 256, MOST_SECONDS = 120 };

void rostrum_configure(Venue *venue, const char *lines)
{
    const char *settings = venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data));
    venue_stop(venue, SIGKILL);
    venue_write(venue, "server/usherd.conf", venue_text(venue, "%s%s", settings, lines));
    venue_start(venue);
}

const char *rostrum_settings(Venue *venue, FakeServer *pager, FakeServer *webhook)
{
    return venue_text(venue, "%s[webhook]\nurl=%s/events\nsecret=" FAKE_PAGER_SECRET "\n",
                      fake_pager_settings(pager), webhook->url);
}

/* All but the closing brace. */
static void write_terms(GString *body, Time ends_at, const char *members)
{
    char end[TIME_TEXT_SIZE];
    clock_format(ends_at, end);
    g_string_printf(body, "{'title':'Vase','starting_price':1,'ends_at':'%s'%s%s", end,
                    members && *members ? "," : "", members ? members : "");
    g_strdelimit(body->str, "'", '"');
}

const char *rostrum_lot(Venue *venue, Time ends_at, const char *members)
{
    g_autoptr(GString) body = g_string_new(NULL);
    write_terms(body, ends_at, members);
    return venue_create(venue, "/auctions", g_string_append_c(body, '}')->str);
}

void rostrum_end(Venue *venue, const char *lot, Time ends_at)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "UPDATE lots SET ends_at = %" G_GINT64_FORMAT, ends_at);
    if (lot) {
        json_t *seen = VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/auctions/%s", lot));
        g_string_append_printf(sql, " WHERE number = %d", (int)venue_number(seen, "number"));
    }
    scene_execute(venue, sql->str);
}

const char *rostrum_bidder(Venue *venue, const char *contact)
{
    return venue_create(venue, "/bidders",
                        scene_json(venue, "{'name':'Aino','contact':'%s'}", contact));
}

static void create_all(Venue *venue, size_t count, LoadWriter *write, const void *context)
{
    Load load = {.connections = MIN(CONNECTIONS, count / 100 + 1),
                 .count = count,
                 .seconds = MOST_SECONDS,
                 .write = write,
                 .context = context};
    assert_int_equal(load_run(venue, load).created, count);
}

static IdText listed(size_t n)
{
    IdText id;
    g_snprintf(id.text, sizeof id.text, "00000000-0000-4000-8000-1%011zx", n);
    return id;
}

/* Lot n is sold by person 2n, and bid on by the next. */
static void write_person(const void *context, size_t n, GString *path, GString *body)
{
    g_string_append(path, "/bidders");
    g_string_printf(body, "{\"id\":\"%s\",\"name\":\"Aino\",\"contact\":\"%zu@example.org\"}",
                    listed(2 * ((const Catalogue *)context)->first + n).text, n);
}

static void write_listing(const void *context, size_t n, GString *path, GString *body)
{
    const Catalogue *catalogue = context;
    size_t lot = catalogue->first + n;
    g_string_append(path, "/auctions");
    write_terms(body, catalogue->ends_at ? catalogue->ends_at : clock_now() + catalogue->lasts,
                catalogue->members);
    if (catalogue->has_people)
        g_string_append_printf(body, ",\"seller\":\"%s\"", listed(2 * lot).text);
    g_string_append_printf(body, ",\"id\":\"%s\"}", listed(lot).text);
}

static void write_opening_bid(const void *context, size_t n, GString *path, GString *body)
{
    size_t lot = ((const Catalogue *)context)->first + n;
    rostrum_write_raise(&(Raising){listed(lot).text, listed(2 * lot + 1).text}, 0, path, body);
}

void rostrum_list(Venue *venue, Catalogue catalogue)
{
    if (catalogue.has_people)
        create_all(venue, 2 * catalogue.count, write_person, &catalogue);
    create_all(venue, catalogue.count, write_listing, &catalogue);
    if (catalogue.has_people)
        create_all(venue, catalogue.count, write_opening_bid, &catalogue);
}

const char *rostrum_listed(Venue *venue, size_t n)
{
    return venue_text(venue, "%s", listed(n).text);
}

void rostrum_write_raise(const void *raising, size_t n, GString *path, GString *body)
{
    const Raising *self = raising;
    g_string_append_printf(path, "/auctions/%s/bids", self->lot);
    g_string_append_printf(body, "{\"bidder\":\"%s\",\"amount\":%zu}", self->bidder, n + 1);
}

Request rostrum_bid(Venue *venue, const char *lot, const char *bidder, int64_t amount)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    rostrum_write_raise(&(Raising){lot, bidder}, (size_t)amount - 1, path, body);
    return (Request){.path = venue_text(venue, "%s", path->str),
                     .body = venue_text(venue, "%s", body->str)};
}

Time rostrum_time(json_t *object, const char *name)
{
    Time time;
    assert_true(clock_parse(venue_string(object, name), &time));
    return time;
}

static bool find_page(FakeServer *pager, int *n)
{
    for (; *n < fake_server_taken(pager); ++*n)
        if (g_str_equal(fake_server_text(pager, *n, "topic"), "party.paged"))
            return true;
    return false;
}

double rostrum_time_page(Venue *venue, FakeServer *pager)
{
    venue_create(venue, "/tables", "{\"name\":\"1\",\"capacity\":2}");
    int n = fake_server_taken(pager);
    gint64 asked_at = g_get_monotonic_time();
    const char *party =
        venue_create(venue, "/waitlist", "{\"name\":\"Aino\",\"size\":2,\"pager\":\"7\"}");
    VENUE_CALL(venue, .path = venue_text(venue, "/waitlist/%s/page", party), .body = "{}");
    VENUE_WAIT(find_page(pager, &n));
    return (double)(fake_server_time(pager, n) - asked_at) / 1000;
}
