#include "tests/support/visitor.h"

#include "base/clock.h"
#include "tests/support/scene.h"

void visitor_open_room(Venue *venue, const char *show, int64_t opens_in, int rate)
{
    const char *opens_at = venue_time(venue, clock_now() + opens_in);
    VENUE_EXPECT(
        venue, 200, .method = "PUT", .path = venue_text(venue, "/shows/%s/waiting-room", show),
        .body = scene_json(venue, "{'opens_at':'%s','admit_per_second':%d}", opens_at, rate));
}

json_t *visitor_join(Venue *venue, const char *show, const char *key)
{
    return VENUE_EXPECT(venue, 201, .path = venue_text(venue, "/shows/%s/queue", show),
                        .body = "{}", .key = key);
}

Request visitor_poll_request(Venue *venue, const char *show, json_t *joined)
{
    return (Request){
        .path = venue_text(venue, "/shows/%s/queue/%s", show, venue_string(joined, "token")),
        .token = ""};
}

json_t *visitor_poll(Venue *venue, const char *show, json_t *joined)
{
    return venue_expect(venue, 200, visitor_poll_request(venue, show, joined));
}
