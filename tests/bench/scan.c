/* From a scanner's text to a verdict that is on disk, at a terminal with a million tickets. */
#include "door/scan.h"
#include "terminal/session.h"
#include "tests/support/big_site.h"
#include "tests/support/load.h"
#include "tickets/show.h"

#include <sodium.h>
#include <stdio.h>

enum { SCANS = 1000 };

typedef struct {
    const char *qr, *code, *show;
} Guest;

/* One ticket from each show that has any, and round again, so that no page is warm. */
static void find_guests(const Replica *replica, Guest *guests, size_t count, Pool *pool)
{
    Txn *txn = replica_begin(replica, DB_READ);
    List shows = show_list(txn, 0, 0);
    for (size_t i = 0, found = 0; found < count; i++) {
        const Show *show = shows.items[i % shows.count];
        size_t place = i / shows.count * 100;
        List tickets = txn_list(
            txn, (Scan){.index = &tickets_seated_of_show, .key = show->row.id, .limit = place + 1});
        g_assert_cmpuint(place, <, 1000);
        if (tickets.count <= place)
            continue;
        const Ticket *ticket = tickets.items[place];
        guests[found++] =
            (Guest){pool_text(pool, qr_sign(txn, ticket)), pool_text(pool, ticket->code),
                    pool_text(pool, id_text(show->row.id).text)};
    }
    store_end(replica->store, NULL);
}

static void time_scans(Session *session, const char *title, const Guest *guests, bool typed,
                       int64_t status)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < SCANS; i++) {
        g_autoptr(Pool) pool = pool_new();
        ScanArgs args = {.code = typed ? guests[i].code : guests[i].qr,
                         .shows = {(const void *[]){guests[i].show}, 1}};
        double started_at = load_clock();
        Answer answer = client_submit(session_client(session), &ticket_scan, &args, pool);
        g_array_append_vals(times, &(double){(load_clock() - started_at) * 1000}, 1);
        g_assert_cmpint(answer.verdict.status, ==, status);
    }
    printf("  %-22s %9.2f %7.2f %7.2f\n", title, load_quantile(times, 0.5),
           load_quantile(times, 0.99), load_quantile(times, 1));
}

int main(void)
{
    if (sodium_init() < 0)
        return 1;
    g_autoptr(Venue) venue = venue_new();
    venue_site(venue, "multiplex");
    Till till = venue_enrol(venue, "Door", "box-office", 0);
    big_site_fill_till(till, BIG_SITE);

    g_autoptr(GError) error = NULL;
    g_autoptr(Identity) identity = identity_load(till.folder, &error);
    g_autoptr(Session) session = identity ? session_open(identity, 1, NULL, NULL, &error) : NULL;
    g_assert_no_error(error);
    g_autoptr(Pool) pool = pool_new();
    static Guest guests[2 * SCANS];
    find_guests(session_replica(session), guests, G_N_ELEMENTS(guests), pool);
    printf("%-24s %9s %7s %7s\n", "Scans, 1,000,000 tickets", "median ms", "p99", "worst");
    time_scans(session, "QR code, valid", guests, false, 201);
    time_scans(session, "QR code, already in", guests, false, 409);
    time_scans(session, "typed code, valid", guests + SCANS, true, 201);
    return 0;
}
