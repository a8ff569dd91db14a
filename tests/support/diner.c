#include "tests/support/diner.h"

int diner_open(void **state)
{
    void *opened;
    scene_open(&opened);
    Venue *venue = opened;
    Diner *diner = g_new(Diner, 1);
    *diner = (Diner){venue, fake_twilio_new(), fake_pager_new(),
                     venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data))};
    diner_configure(diner, DINER_CALLBACKS);
    *state = diner;
    return 0;
}

int diner_close(void **state)
{
    g_autofree Diner *diner = *state;
    venue_free(diner->venue);
    fake_server_free(diner->twilio);
    fake_server_free(diner->pager);
    return 0;
}

void diner_configure(Diner *diner, const char *lines)
{
    Venue *venue = diner->venue;
    venue_stop(venue, SIGKILL);
    venue_write(venue, "server/usherd.conf",
                lines ? venue_text(venue, "%s[messages]\n%s%s%s", diner->settings, lines,
                                   fake_twilio_settings(diner->twilio),
                                   fake_pager_settings(diner->pager))
                      : diner->settings);
    venue_start(venue);
}

const char *diner_full_table(Diner *diner)
{
    static unsigned made;
    Venue *venue = diner->venue;
    const char *table =
        venue_create(venue, "/tables", scene_json(venue, "{'name':'%u','capacity':2}", ++made));
    venue_create(venue, "/waitlist",
                 scene_json(venue, "{'name':'Early','size':2,'table':'%s'}", table));
    return table;
}

const char *diner_join(Diner *diner, const char *name, const char *contact)
{
    const char *party =
        venue_create(diner->venue, "/waitlist",
                     scene_json(diner->venue, "{'name':'%s','size':2,%s}", name, contact));
    diner_settle(diner);
    return party;
}

void diner_do(Diner *diner, const char *party, const char *step)
{
    Venue *venue = diner->venue;
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/waitlist/%s/%s", party, step),
                 .body = "{}");
}

void diner_free(Diner *diner, const char *table)
{
    Venue *venue = diner->venue;
    VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/tables/%s/free", table), .body = "{}");
}

const char *diner_shows(Diner *diner, const char *party, const char *name)
{
    Venue *venue = diner->venue;
    const json_t *value = json_object_get(
        VENUE_EXPECT(venue, 200, .path = venue_text(venue, "/waitlist/%s", party)), name);
    if (!value || json_is_null(value))
        return "";
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
    return json_is_string(value) ? json_string_value(value) : venue_text(venue, "%s", text);
}

void diner_settle(Diner *diner)
{
    VENUE_WAIT(!scene_stored(diner->venue,
                             "SELECT count(*) FROM messages WHERE state IN ('queued', 'sending')"));
}
