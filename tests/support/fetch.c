#include "tests/support/fetch.h"

BIO *fetch_start(Venue *venue, const char *method, const char *path, const char *lines)
{
    return scene_dial(
        venue, venue_text(venue, "%s %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%s\r\n",
                          method, path, lines));
}

Fetched fetch_finish(Venue *venue, BIO *connection)
{
    static const char gap[] = "\r\n\r\n";
    size_t size;
    const char *all = scene_hear_bytes(venue, connection, &size), *head_end = strstr(all, gap);
    assert_non_null(head_end);
    const char *body = head_end + strlen(gap);
    return (Fetched){.status = (int)g_ascii_strtoll(all + strlen("HTTP/1.1 "), NULL, 10),
                     .head = venue_text(venue, "%.*s\r\n", (int)(head_end - all), all),
                     .body = body,
                     .size = size - (size_t)(body - all)};
}

Fetched fetch(Venue *venue, const char *method, const char *path, const char *lines)
{
    return fetch_finish(venue, fetch_start(venue, method, path, lines));
}

const char *fetch_header(Venue *venue, Fetched answer, const char *name)
{
    const char *label = venue_text(venue, "\r\n%s: ", name), *line = strstr(answer.head, label);
    if (!line)
        return NULL;
    const char *value = line + strlen(label);
    return venue_text(venue, "%.*s", (int)strcspn(value, "\r"), value);
}
