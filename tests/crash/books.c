#include "tests/crash/books.h"

#include "auction/rows.h"
#include "db/db.h"
#include "tickets/rows.h"
#include "waitlist/rows.h"

enum { EXIT_UNREACHABLE = 75 };

static const struct {
    const char *role, *mutation;
    const Table *table;
} deeds[DEEDS] = {
    [DEED_SALE] = {"box-office", "order.sell", &order_table},
    [DEED_JOIN] = {"host", "party.join", &party_table},
    [DEED_BID] = {"auction", "lot.bid", &bid_table},
};

Books *books_open(void)
{
    Books *books = g_new0(Books, 1);
    Venue *venue = books->venue = venue_new();
    venue_site(venue, "kino");

    const char *lot = scene_json(venue, "{'title':'Vase','starting_price':1,'ends_at':'%s'}",
                                 venue_time(venue, clock_now() + DAYS(1)));
    books->lot = venue_create(venue, "/auctions", lot);
    books->desk_lot = venue_create(venue, "/auctions", lot);
    books->bidder = venue_create(venue, "/bidders", "{\"name\":\"Bidder\"}");
    books->show = venue_seated_show(venue, 2, 50, 50);
    for (Deed deed = 0; deed < DEEDS; deed++) {
        books->tills[deed] = venue_enrol(venue, deeds[deed].role, deeds[deed].role, 0);
        books->acknowledged[deed] = g_ptr_array_new();
    }
    return books;
}

void books_close(Books *books)
{
    for (Deed deed = 0; deed < DEEDS; deed++)
        g_ptr_array_unref(books->acknowledged[deed]);
    venue_free(books->venue);
    g_free(books);
}

/* None brings an id, so one that took effect twice would make two rows. */
static const char *members(Books *books, Deed deed)
{
    books->asked++;
    if (deed == DEED_SALE)
        return "'quantity':1,'tender':'cash'";
    if (deed == DEED_JOIN)
        return venue_text(books->venue, "'name':'Party %d','size':2", books->asked);
    return venue_text(books->venue, "'bidder':'%s','amount':%d", books->bidder, books->asked);
}

Request books_request(Books *books, Deed deed)
{
    Venue *venue = books->venue;
    Request request = {.body = scene_json(venue, "{%s}", members(books, deed))};
    request.key = venue_text(venue, "request-%d", books->asked);
    request.path = deed == DEED_SALE  ? venue_text(venue, "/shows/%s/sales", books->show)
                   : deed == DEED_BID ? venue_text(venue, "/auctions/%s/bids", books->lot)
                                      : "/waitlist";
    return request;
}

static const char *acknowledge(Books *books, Deed deed, json_t *thing)
{
    const char *id = venue_text(books->venue, "%s", venue_string(thing, "id"));
    g_ptr_array_add(books->acknowledged[deed], (void *)id);
    books->total++;
    return id;
}

const char *books_hear(Books *books, Deed deed, long status, const char *body)
{
    if (deed == DEED_BID && status == 409 && strstr(body, "too_low"))
        return NULL;
    if (status != 201)
        fail_msg("%s got %ld: %s", deeds[deed].mutation, status, body);
    json_t *thing = json_loads(body, 0, NULL);
    const char *id = acknowledge(books, deed, thing);
    json_decref(thing);
    return id;
}

Run *books_start_terminal(Books *books, Deed deed)
{
    Venue *venue = books->venue;
    const char *subject = deed == DEED_SALE  ? venue_text(venue, "'show':'%s',", books->show)
                          : deed == DEED_BID ? venue_text(venue, "'lot':'%s',", books->desk_lot)
                                             : "";
    return VENUE_SPAWN(venue, "usher", "do", "--data", books->tills[deed].folder,
                       deeds[deed].mutation,
                       scene_json(venue, "{%s%s}", subject, members(books, deed)));
}

void books_hear_terminal(Books *books, Deed deed, const Run *run)
{
    if (run->json)
        acknowledge(books, deed, run->json);
    else if (run->status == 128 + SIGKILL || run->status == EXIT_UNREACHABLE)
        books->doubts[deed]++;
    else
        fail_msg("usher do ended with status %d: %s", run->status, run->err);
}

static void note_row(const Table *table G_GNUC_UNUSED, const void *row G_GNUC_UNUSED, void *found)
{
    *(bool *)found = true;
}

static void check_deed(Books *books, Db *db, Deed deed)
{
    const Table *table = deeds[deed].table;
    const GPtrArray *ids = books->acknowledged[deed];
    for (guint i = 0; i < ids->len; i++) {
        Id id;
        bool found = false;
        assert_true(id_parse(ids->pdata[i], &id));
        assert_true(db->driver->get(db, books->venue->site, table, id, note_row, &found, NULL));
        if (!found)
            fail_msg("%s was acknowledged, and is not in %s", (char *)ids->pdata[i], table->name);
    }
    int64_t rows = scene_stored(books->venue,
                                venue_text(books->venue, "SELECT count(*) FROM %s", table->name));
    int64_t extra = rows - ids->len - books->unheard[deed];
    if (extra < 0 || extra > books->doubts[deed])
        fail_msg("%s has %d rows more than it should", table->name, (int)extra);
    books->unheard[deed] += extra;
    books->doubts[deed] = 0;
}

void books_check(Books *books)
{
    Venue *venue = books->venue;
    GError *error = NULL;
    Db *db = venue->store ? db_open_postgres(venue->store, DB_OPEN_READER, &error)
                          : db_open_sqlite(venue_text(venue, "%s/usherd.db", venue->data),
                                           DB_OPEN_READER, &error);
    g_assert_no_error(error);
    assert_true(db->driver->begin(db, DB_READ, NULL));
    for (Deed deed = 0; deed < DEEDS; deed++)
        check_deed(books, db, deed);
    db->driver->close(db);
    assert_int_equal(scene_count(venue, books->show, "sold"),
                     books->acknowledged[DEED_SALE]->len + books->unheard[DEED_SALE]);
    assert_exit(VENUE_RUN(venue, "usherd", "check", "--data", venue->data), 0, "");
}
