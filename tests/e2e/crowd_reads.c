/* What the loop serves from memory: the built-in pages, and the crowd's seat map and layout. Runs
 * from the top of the source tree. */
#include "tests/support/fetch.h"
#include "tests/support/threads.h"
#include "tickets/plan.h"

#define ZLIB_CONST
#include <zlib.h>

static const char takes_gzip[] = "Accept-Encoding: br, gzip\r\n";

static void assert_unpacks_to(Fetched packed, Fetched plain)
{
    g_autofree uint8_t *bytes = g_malloc(plain.size + 1);
    z_stream stream = {.next_in = (const uint8_t *)packed.body,
                       .avail_in = (uInt)packed.size,
                       .next_out = bytes,
                       .avail_out = (uInt)plain.size + 1};
    assert_int_equal(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    assert_int_equal(stream.total_out, plain.size);
    assert_memory_equal(bytes, plain.body, plain.size);
    inflateEnd(&stream);
}

static const char *if_none_match(Venue *venue, Fetched earlier)
{
    return venue_text(venue, "If-None-Match: \"other\", %s\r\n",
                      fetch_header(venue, earlier, "ETag"));
}

static void assert_page(Venue *venue, const char *name)
{
    g_autofree char *bytes = NULL;
    size_t size;
    assert_true(
        g_file_get_contents(venue_text(venue, "share/pages/%s", name), &bytes, &size, NULL));
    bool is_html = g_str_has_suffix(name, ".html");
    const char *path =
        g_str_equal(name, "index.html")
            ? "/"
            : venue_text(venue, "/%.*s", (int)(strlen(name) - (is_html ? strlen(".html") : 0)),
                         name);
    Fetched page = fetch(venue, "GET", path, "");
    assert_int_equal(page.status, 200);
    assert_int_equal(page.size, size);
    assert_memory_equal(page.body, bytes, size);
    const char *type = fetch_header(venue, page, "Content-Type");
    assert_string_not_equal(type, "application/octet-stream");
    assert_int_equal(g_str_has_prefix(type, "text/html"), is_html);
    const char *policy = fetch_header(venue, page, "Content-Security-Policy");
    assert_contains(policy, "default-src 'none'");
    assert_contains(policy, "frame-ancestors 'none'");
    assert_null(strstr(policy, "unsafe"));
    assert_contains(page.head, "X-Content-Type-Options: nosniff");
    assert_contains(page.head, "Referrer-Policy: no-referrer");
}

static void every_page_is_served_as_written_under_a_strict_policy(void **state)
{
    Venue *venue = *state;
    g_autoptr(GDir) pages = g_dir_open("share/pages", 0, NULL);
    assert_non_null(pages);
    for (const char *name; (name = g_dir_read_name(pages));)
        if (name[0] != '.')
            assert_page(venue, name);

    Fetched page = fetch(venue, "GET", "/robots.txt?from=door", "");
    assert_int_equal(fetch(venue, "GET", "/robots.txt", if_none_match(venue, page)).status, 304);
    const char *const absent[] = {"/nothing", "/../Makefile", "/robots.txt/", "/index.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++)
        assert_int_equal(fetch(venue, "GET", absent[i], "").status, 404);
    assert_int_equal(fetch(venue, "POST", "/robots.txt", "Content-Length: 0\r\n").status, 404);
}

static void put_on_sale(Venue *venue, const char *show)
{
    VENUE_EXPECT(venue, 200, .method = "PUT",
                 .path = venue_text(venue, "/shows/%s/waiting-room", show),
                 .body = "{\"admit_per_second\":10}");
}

static const char *map_path(Venue *venue, const char *show)
{
    return venue_text(venue, "/v1/sites/%s/shows/%s/map", venue->site, show);
}

static Reply get(Venue *venue, const char *path)
{
    return VENUE_CALL(venue, .path = path, .token = "");
}

/* A dot for each of the first seats that is on open sale, and an x for each other. */
static const char *drawn(Venue *venue, json_t *map, size_t seats)
{
    size_t size;
    g_autofree uint8_t *bits = g_base64_decode(venue_string(map, "free"), &size);
    assert_int_equal(size, (seats + 7) / 8);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < seats; i++)
        g_string_append_c(text, bits[i / 8] >> i % 8 & 1 ? '.' : 'x');
    return venue_text(venue, "%s", text->str);
}

static void change_hall(Venue *venue, const char *hall, const char *members)
{
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = venue_text(venue, "/halls/%s", hall),
                 .body = scene_json(venue, "{%s}", members));
}

static void the_map_follows_sales_and_the_layout_moves_with_its_content(void **state)
{
    Venue *venue = *state;
    const char *hall = venue_hall(venue, 1, 2, 5);
    change_hall(venue, hall, "'standing':4,'house':[9],'wheelchair':[0]");
    const char *show = venue_show(venue, scene_json(venue, "'hall':'%s'", hall));
    const char *path = map_path(venue, show);
    put_on_sale(venue, show);
    venue_expect(venue, 201, scene_sale(venue, show, "'seats':[1,8,10]"));
    json_t *map = get(venue, path).json;
    assert_string_equal(drawn(venue, map, 10), ".x......xx");
    assert_int_equal(venue_number(map, "available"), 10);
    assert_int_equal(venue_number(map, "standing"), 3);

    Fetched before = fetch(venue, "GET", path, "");
    const char *old = venue_string(map, "layout");
    json_t *layout = get(venue, old).json;
    g_autofree char *packed = json_dumps(json_object_get(layout, "plan"), 0);
    g_autoptr(Plan) plan = plan_unpack(packed, NULL);
    assert_int_equal(plan->seat_count, 10);
    assert_int_equal(venue_number(layout, "width"), plan->width);
    assert_contains(get(venue, old).text, "\"wheelchair\":[0]");
    assert_contains(fetch(venue, "GET", old, "").head, "max-age=31536000, immutable");

    venue_expect(venue, 201, scene_hold(venue, show, "'seats':[3,4]"));
    change_hall(venue, hall, "'wheelchair':[5]");
    VENUE_WAIT(!g_str_equal(venue_string(map = get(venue, path).json, "layout"), old));
    assert_string_equal(drawn(venue, map, 10), ".x.xx...xx");
    assert_int_equal(venue_number(map, "held"), 2);
    assert_int_equal(fetch(venue, "GET", path, if_none_match(venue, before)).status, 200);
    assert_contains(get(venue, venue_string(map, "layout")).text, "\"wheelchair\":[5]");
    assert_problem(get(venue, old), 404, "not_found", "no such layout");
}

static void no_map_is_served_a_second_after_it_was_outdated(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":30"), *path = map_path(venue, show);
    put_on_sale(venue, show);
    assert_string_equal(
        get(venue, path).text,
        scene_json(venue, "{'available':30,'held':0,'standing':0,'free':null,'layout':null}\n"));
    venue_expect(venue, 201, scene_hold(venue, show, "'quantity':2"));
    /* A slow machine only asks later, which cannot fail this. */
    gint64 outdated_at = g_get_monotonic_time();
    VENUE_WAIT(g_get_monotonic_time() - outdated_at >= G_TIME_SPAN_SECOND);
    assert_int_equal(venue_number(get(venue, path).json, "available"), 28);
}

static void a_large_map_is_compressed_tagged_and_shared_by_those_who_ask_at_once(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 100, 25, 40), *path = map_path(venue, show);
    put_on_sale(venue, show);
    BIO *askers[16];
    for (size_t i = 0; i < G_N_ELEMENTS(askers); i++)
        askers[i] = fetch_start(venue, "GET", path, takes_gzip);
    Fetched plain = fetch(venue, "GET", path, "Accept-Encoding: gzip;q=0, identity\r\n");
    assert_null(fetch_header(venue, plain, "Content-Encoding"));
    assert_string_equal(fetch_header(venue, plain, "Cache-Control"),
                        "public, max-age=0, s-maxage=1");
    for (size_t i = 0; i < G_N_ELEMENTS(askers); i++) {
        Fetched packed = fetch_finish(venue, askers[i]);
        assert_contains(packed.head, "Content-Encoding: gzip");
        assert_contains(packed.head, "Vary: Accept-Encoding");
        assert_unpacks_to(packed, plain);
    }

    Fetched head = fetch(venue, "HEAD", path, "");
    assert_string_equal(fetch_header(venue, head, "Content-Length"),
                        venue_text(venue, "%zu", plain.size));
    assert_int_equal(head.size, 0);
    Fetched same = fetch(venue, "GET", path, if_none_match(venue, plain));
    assert_int_equal(same.status, 304);
    assert_int_equal(same.size, 0);

    const char *address = venue_string(get(venue, path).json, "layout");
    Fetched layout = fetch(venue, "GET", address, takes_gzip);
    assert_in_range(layout.size, 1, 32 << 10);
    assert_unpacks_to(layout, fetch(venue, "GET", address, ""));
}

static void a_map_is_read_on_the_guests_thread(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":30");
    put_on_sale(venue, show);
    VENUE_WAIT(threads_sleeps(venue, "guest reader"));
    gint64 before = threads_sleeps(venue, "guest reader");
    assert_int_equal(get(venue, map_path(venue, show)).status, 200);
    VENUE_WAIT(threads_sleeps(venue, "guest reader") > before);
}

static void only_a_show_on_public_sale_has_a_map(void **state)
{
    Venue *venue = *state;
    const char *show = venue_seated_show(venue, 1, 1, 4),
               *other = venue_seated_show(venue, 1, 1, 4);
    assert_problem(get(venue, map_path(venue, other)), 409, "not_on_sale", "not on sale");
    assert_contains(fetch(venue, "GET", map_path(venue, other), "").head,
                    "Cache-Control: no-store");
    assert_int_equal(get(venue, map_path(venue, SCENE_NO_SUCH_ID)).status, 404);
    assert_problem(get(venue, map_path(venue, "hamlet")), 404, "not_found", "not a UUID");

    put_on_sale(venue, show);
    const char *path = map_path(venue, show),
               *layout = venue_string(get(venue, path).json, "layout");
    assert_int_equal(get(venue, venue_text(venue, "/v1/sites/elsewhere/shows/%s/map", show)).status,
                     404);
    assert_int_equal(get(venue, venue_text(venue, "%s/more", layout)).status, 404);
    assert_int_equal(VENUE_CALL(venue, .path = path, .body = "{}").status, 405);
    VENUE_CALL(venue, .method = "DELETE",
               .path = venue_text(venue, "/shows/%s/waiting-room", show));
    VENUE_WAIT(get(venue, path).status == 409);
    assert_int_equal(get(venue, layout).status, 409);
}

static void requests_sent_ahead_on_one_connection_are_all_answered_in_order(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":30");
    put_on_sale(venue, show);
    BIO *connection = scene_dial(venue, "GET /robots.txt HTTP/1.1\r\nHost: localhost\r\n\r\n");
    BIO_printf(connection, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", map_path(venue, show));
    BIO_puts(connection, "GET /nothing HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    assert_true(g_regex_match_simple("Disallow.*\"available\":30.*not_found",
                                     scene_hear(venue, connection), G_REGEX_DOTALL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(every_page_is_served_as_written_under_a_strict_policy),
        SCENE(the_map_follows_sales_and_the_layout_moves_with_its_content),
        SCENE(no_map_is_served_a_second_after_it_was_outdated),
        SCENE(a_large_map_is_compressed_tagged_and_shared_by_those_who_ask_at_once),
        SCENE(requests_sent_ahead_on_one_connection_are_all_answered_in_order),
        SCENE(a_map_is_read_on_the_guests_thread),
        SCENE(only_a_show_on_public_sale_has_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
