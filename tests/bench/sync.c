/* How long the real `usher` takes to replay a long queue, and to take its first copy. */
#include "model/json.h"
#include "terminal/session.h"
#include "tests/support/load.h"
#include "tickets/order.h"

#include <sodium.h>
#include <stdio.h>

enum { SECTIONS = 100, ROWS = 25, ROW_SEATS = 40, SEATS = SECTIONS * ROWS * ROW_SEATS };
enum { PARTY = 2, QUEUED_SALES = 10000, ALLOTMENT_SEATS = 100 };

static double time_usher(Venue *venue, Till till, const char *command, const char *operand)
{
    double started_at = load_clock();
    const Run *run = VENUE_USHER(venue, till, command, operand);
    if (run->status)
        g_error("usher %s failed: %s", command, run->err);
    return load_clock() - started_at;
}

static void allot(Venue *venue, const char *show, Till till, const int32_t *seats, size_t count)
{
    for (size_t first = 0; first < count; first += ALLOTMENT_SEATS) {
        g_autoptr(GString) list = g_string_new(NULL);
        json_write_seats(list, (Seats){seats + first, ALLOTMENT_SEATS});
        VENUE_EXPECT(
            venue, 201, .path = venue_text(venue, "/shows/%s/allotments", show),
            .body = venue_text(venue, "{\"terminal\":\"%s\",\"seats\":%s}", till.id, list->str));
    }
}

/* A session that is never stepped stays offline. */
static void sell_offline(Till till, const char *show, const int32_t *seats)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Identity) identity = identity_load(till.folder, &error);
    g_autoptr(Session) session = identity ? session_open(identity, 1, NULL, NULL, &error) : NULL;
    g_assert_no_error(error);
    SellArgs sale = {.wish.quantity = INT_NONE, .paying.tender = TENDER_CASH};
    id_parse(show, &sale.wish.show);
    for (size_t i = 0; i < QUEUED_SALES; i++) {
        g_autoptr(Pool) pool = pool_new();
        sale.wish.seats = (Seats){seats + i * PARTY, PARTY};
        Answer answer = client_submit(session_client(session), &order_sell, &sale, pool);
        g_assert_cmpint(answer.kind, ==, ANSWER_QUEUED);
    }
}

static void time_replay(const int32_t *seats)
{
    g_autoptr(Venue) venue = venue_new();
    venue_site(venue, "stadium");
    const char *show = venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS);
    Till till = venue_invite(venue, "Gate", "box-office", 0);
    size_t tickets = (size_t)QUEUED_SALES * PARTY;
    allot(venue, show, till, seats, tickets);
    time_usher(venue, till, "enrol", till.link);
    sell_offline(till, show, seats);

    double seconds = time_usher(venue, till, "sync", NULL);
    json_t *counts = VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/shows/%s", show));
    g_assert_cmpint(venue_number(counts, "sold"), ==, (json_int_t)tickets);
    g_assert_cmpint(venue_number(VENUE_USHER(venue, till, "status", "--json")->json, "queued"), ==,
                    0);
    printf("Replay of 10,000 offline sales:             %5.2f s\n", seconds);
}

static void time_first_sync(const int32_t *seats)
{
    g_autoptr(Venue) venue = venue_new();
    venue_site(venue, "stadium");
    load_sell(venue, venue_seated_show(venue, SECTIONS, ROWS, ROW_SEATS), seats, SEATS, PARTY);
    Till till = venue_invite(venue, "Gate", "box-office", 0);
    printf("First sync of a sold-out 100,000-seat show: %5.2f s\n",
           time_usher(venue, till, "enrol", till.link));
}

int main(void)
{
    if (sodium_init() < 0)
        return 1;
    g_autofree int32_t *seats = g_new(int32_t, SEATS);
    for (int32_t seat = 0; seat < SEATS; seat++)
        seats[seat] = seat;
    time_replay(seats);
    time_first_sync(seats);
    return 0;
}
