#include "tests/support/onlooker.h"

#include "base/clock.h"

/* The text up to the next `end`, or NULL when the stream ends first. */
static char *take_until(Onlooker *onlooker, const char *end)
{
    GString *unread = onlooker->unread;
    const char *found;
    while (!(found = strstr(unread->str, end))) {
        char bytes[4096];
        int size = BIO_read(onlooker->connection, bytes, sizeof bytes);
        if (size <= 0) {
            assert_false(BIO_should_retry(onlooker->connection));
            return NULL;
        }
        g_string_append_len(unread, bytes, size);
    }
    gssize length = found - unread->str;
    char *text = g_string_chunk_insert_len(onlooker->texts, unread->str, length);
    g_string_erase(unread, 0, length + (gssize)strlen(end));
    return text;
}

Onlooker *onlooker_new(Venue *venue, const char *path, const char *token, const char *last_id)
{
    const char *request = venue_text(
        venue,
        "GET /v1/sites/%s%s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n%s\r\n",
        venue->site, path, token ? token : venue->owner_token,
        last_id ? venue_text(venue, "Last-Event-ID: %s\r\n", last_id) : "");
    Onlooker *onlooker = g_new(Onlooker, 1);
    *onlooker = (Onlooker){.connection = scene_dial(venue, request),
                           .unread = g_string_new(NULL),
                           .texts = g_string_chunk_new(4096),
                           .values = json_array()};
    onlooker->head = take_until(onlooker, "\r\n\r\n");
    assert_non_null(onlooker->head);
    onlooker->status = g_ascii_strtoll(onlooker->head + strlen("HTTP/1.1"), NULL, 10);
    return onlooker;
}

void onlooker_free(Onlooker *onlooker)
{
    BIO_free_all(onlooker->connection);
    g_string_free(onlooker->unread, TRUE);
    g_string_chunk_free(onlooker->texts);
    json_decref(onlooker->values);
    g_free(onlooker);
}

Sight onlooker_read(Onlooker *onlooker)
{
    char *rest = take_until(onlooker, "\n\n");
    Sight sight = {.name = rest ? "" : NULL};
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (g_str_has_prefix(line, "id: "))
            sight.id = line + strlen("id: ");
        else if (g_str_has_prefix(line, "event: "))
            sight.name = line + strlen("event: ");
        else if (g_str_has_prefix(line, "data: "))
            sight.data = json_loads(line + strlen("data: "), 0, NULL);
        else
            assert_int_equal(line[0], ':');
    }
    if (sight.data)
        json_array_append_new(onlooker->values, sight.data);
    return sight;
}

Sight onlooker_next(Onlooker *onlooker)
{
    for (Time since = clock_steady();;) {
        Sight sight = onlooker_read(onlooker);
        if (!sight.name || *sight.name)
            return sight;
        assert_true(clock_steady() - since < SECONDS(VENUE_PATIENCE_SECONDS));
    }
}

Sight onlooker_expect(Onlooker *onlooker, const char *name)
{
    Sight sight = onlooker_next(onlooker);
    assert_string_equal(sight.name ? sight.name : "the end", name);
    return sight;
}
