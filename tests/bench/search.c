/* Searches of each kind over HTTPS at a site with a million tickets, and then the longest wait of a
 * sale while a show of 100,000 tickets is being cancelled. */
#include "tests/support/big_site.h"
#include "tests/support/load.h"

#include <signal.h>
#include <stdio.h>

enum { REPEATS = 20, STADIUM = 100000, ORDER_SIZE = 50 };

static const char *first_text(json_t *object, const char *list, const char *name)
{
    return venue_string(json_array_get(json_object_get(object, list), 0), name);
}

static double timed(Venue *venue, long status, Request request, json_t **answer)
{
    double started_at = load_clock();
    *answer = venue_expect(venue, status, request);
    return (load_clock() - started_at) * 1000;
}

static json_t *time_search(Venue *venue, const char *kind, const char *show, const char *typed)
{
    g_autofree char *escaped = g_uri_escape_string(typed, NULL, FALSE);
    Request request = {.path = venue_text(venue, "/orders?q=%s%s%s", escaped, show ? "&show=" : "",
                                          show ? show : "")};
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    json_t *found;
    double first = timed(venue, 200, request, &found);
    while (times->len < REPEATS)
        g_array_append_vals(times, &(double){timed(venue, 200, request, &found)}, 1);
    size_t count = json_array_size(json_object_get(found, "items"));
    g_assert_cmpuint(count, >, 0);
    printf("  %-22s %6zu %7.1f %7.1f\n", kind, count, first, load_quantile(times, 0.5));
    return found;
}

static void time_searches(Venue *venue)
{
    printf("Search among a million tickets, in ms\n"
           "  %-22s %6s %7s %7s\n",
           "", "found", "first", "median");
    json_t *found = time_search(venue, "e-mail", NULL, "guest234567@example.com");
    const char *id = first_text(found, "items", "id"), *show = first_text(found, "items", "show");
    json_t *order = VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/orders/%s", id));
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = venue_text(venue, "/orders/%s", id),
                 .body = "{\"contact\":\"+44 7700 900123\"}");
    time_search(venue, "phone", NULL, "07700 900123");
    time_search(venue, "whole name", NULL, first_text(found, "items", "name"));
    time_search(venue, "one letter", NULL, "k");
    time_search(venue, "four letters", NULL, "kalo");
    time_search(venue, "two words' starts", NULL, "kalo mine");
    time_search(venue, "four letters apart", NULL, "k l k l");
    time_search(venue, "ticket code", NULL, first_text(order, "tickets", "code"));
    time_search(venue, "order id", NULL, id);
    time_search(venue, "seat", show, first_text(order, "tickets", "label"));
}

static void time_cancellation(Venue *venue)
{
    const char *show = venue_seated_show(venue, 100, 25, 40);
    g_autofree int32_t *seats = g_new(int32_t, STADIUM);
    for (int32_t seat = 0; seat < STADIUM; seat++)
        seats[seat] = seat;
    load_sell(venue, show, seats, STADIUM, ORDER_SIZE);
    Request sale = {
        .path = venue_text(venue, "/shows/%s/sales", venue_show(venue, "\"capacity\":1000000")),
        .body = "{\"quantity\":1,\"tender\":\"cash\"}"};
    Request progress = {.path = venue_text(venue, "/shows/%s/cancellation", show)};
    json_t *answer;
    double started_at = load_clock();
    double longest = timed(
        venue, 200, (Request){.path = venue_text(venue, "/shows/%s/cancel", show), .body = "{}"},
        &answer);
    while (venue_number(venue_expect(venue, 200, progress), "tickets") < STADIUM) {
        g_assert_cmpfloat(load_clock() - started_at, <, 120);
        double ms = timed(venue, 201, sale, &answer);
        longest = MAX(longest, ms);
    }
    printf("Cancelling 100,000 tickets took %.0f s; the longest request meanwhile %.0f ms\n",
           load_clock() - started_at, longest);
}

int main(void)
{
    g_autoptr(Venue) venue = venue_new();
    venue_site(venue, "palace");
    VENUE_EXPECT(venue, 200, .method = "PATCH", .path = "/v1/sites/palace",
                 .body = "{\"phone_days\":365}");
    venue_stop(venue, SIGTERM);
    big_site_fill_server(venue, BIG_SITE);
    venue_start(venue);
    time_searches(venue);
    time_cancellation(venue);
    return 0;
}
