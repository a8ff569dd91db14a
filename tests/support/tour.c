#include "tests/support/tour.h"

#include "base/folder.h"
#include "model/json.h"
#include "sync/cursor.h"
#include "sync/pull.h"
#include "tests/support/contract.h"
#include "tests/support/fake_push.h"
#include "tests/support/fake_stripe.h"
#include "tests/support/fake_twilio.h"
#include "tests/support/prover.h"

const char *tour_value(Tour *tour, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, ".", 0);
    json_t *value = tour->kept;
    for (char **step = steps; *step; step++)
        value = json_is_array(value)
                    ? json_array_get(value, (size_t)g_ascii_strtoull(*step, NULL, 10))
                    : json_object_get(value, *step);
    if (!json_is_string(value))
        fail_msg("the tour has kept no text %s", path);
    return json_string_value(value);
}

Reply tour_call(Tour *tour, Request request)
{
    unsigned number = ++tour->calls;
    request.header =
        venue_text(tour->venue, "X-Forwarded-For: 127.1.%u.%u", number >> 8 & 255, number & 255);
    Reply reply = venue_call(tour->venue, request);
    return json_object_get(reply.json, "challenge")
               ? venue_call(tour->venue, prover_prove(tour->venue, request))
               : reply;
}

json_t *tour_hire(Tour *tour, const char *role)
{
    Venue *venue = tour->venue;
    json_t *terminal =
        tour_call(tour, (Request){.path = "/terminals",
                                  .body = scene_json(venue, "{'name':'Desk','role':'%s'}", role)})
            .json;
    g_auto(GStrv) link = g_strsplit(venue_string(terminal, "link"), "/", 0);
    const char *token = venue_text(venue, "%s.of-%s", venue->site, venue_string(terminal, "id"));
    const char *body = scene_json(venue, "{'token_hash':'%s','public_key':'%043d'}",
                                  id_text(secret_token_hash(token)).text, 0);
    assert_int_equal(
        tour_call(tour, (Request){.path = "/enrol", .body = body, .token = link[3]}).status, 200);
    json_object_set_new(terminal, "token", json_string(token));
    json_object_set_new(terminal, "invitation", json_string(link[3]));
    return terminal;
}

Reply tour_push(Tour *tour, json_t *terminal, const char *id, const char *name, const char *args,
                const char *more)
{
    Venue *venue = tour->venue;
    const char *body = venue_text(
        venue,
        "{\"terminal\":\"%s\",\"mutations\":[{%s\"id\":\"%s\",\"name\":\"%s\",\"args\":%s}]}",
        venue_string(terminal, "id"), more, id ? id : venue_keep(venue, g_uuid_string_random()),
        name, args);
    Reply reply = tour_call(
        tour, (Request){.path = "/push", .body = body, .token = venue_string(terminal, "token")});
    json_t *verdict = json_array_get(json_object_get(reply.json, "verdicts"), 0);
    return verdict ? (Reply){(long)venue_number(verdict, "status"), reply.text,
                             json_object_get(verdict, "body"), reply.seconds}
                   : reply;
}

static gboolean put_value(const GMatchInfo *match, GString *out, void *tour)
{
    g_autofree char *path = g_match_info_fetch(match, 1);
    g_string_append(out, tour_value(tour, path));
    return FALSE;
}

static Reply request_step(Tour *tour, const char *who, Request request)
{
    Venue *venue = tour->venue;
    request.token =
        g_str_equal(who, "owner") ? NULL
        : g_str_equal(who, "anyone")
            ? ""
            : tour_value(tour, strchr(who, '.') ? who : venue_text(venue, "%s.token", who));
    bool is_json = request.body && request.body[0] == '{';
    if (request.body && !is_json) {
        request.media_type = "text/csv";
        request.body = venue_keep(venue, g_strcompress(request.body));
    }
    Reply reply = tour_call(tour, request);
    if (!is_json || reply.status >= 300)
        return reply;
    g_autoptr(json_t) body = json_loads(request.body, 0, NULL);
    const char *path = g_str_has_prefix(request.path, "/v1")
                           ? request.path
                           : venue_text(venue, "/v1/sites/%s%s", venue->site, request.path);
    g_autofree char *fault = contract_check_request(
        (Exchange){request.method, path, reply.status, "application/json", request.body, body});
    if (fault)
        fail_msg("the request goes %s", fault);
    return reply;
}

/* WHO METHOD PATH STATUS[=NAME] [BODY] */
static bool try_step(Tour *tour, const char *line, double *seconds)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 5);
    assert_true(g_strv_length(words) >= 4);
    Request request = {.method = words[1], .path = words[2], .body = words[4]};
    Reply reply =
        g_str_equal(words[1], "PUSH")
            ? tour_push(tour, json_object_get(tour->kept, words[0]), NULL, words[2], words[4], "")
            : request_step(tour, words[0], request);
    char *rest;
    bool is_done = reply.status == g_ascii_strtoll(words[3], &rest, 10);
    if (!is_done && *rest != '~')
        fail_msg("%s\ngot %ld: %.500s", line, reply.status, reply.text);
    if (*rest == '=')
        json_object_set(tour->kept, rest + 1, reply.json);
    *seconds = reply.seconds;
    return is_done;
}

const char *tour_fill_in(Tour *tour, const char *line)
{
    g_autoptr(GRegex) value = g_regex_new("\\$\\{([\\w.-]+)\\}", 0, 0, NULL);
    return venue_keep(tour->venue,
                      g_regex_replace_eval(value, line, -1, 0, 0, put_value, tour, NULL));
}

double tour_step(Tour *tour, const char *line)
{
    double seconds;
    VENUE_WAIT(try_step(tour, tour_fill_in(tour, line), &seconds));
    return seconds;
}

GStrv tour_script(Tour *tour, const char *path)
{
    g_auto(GStrv) lines = g_strsplit(venue_read(tour->venue, path), "\n", 0);
    g_autoptr(GStrvBuilder) steps = g_strv_builder_new();
    assert_non_null(lines[0]);
    for (char **line = lines; *line; line++)
        if (**line && **line != '#')
            g_strv_builder_add(steps, *line);
    return g_strv_builder_end(steps);
}

void tour_keep_time(Tour *tour, const char *name, Time from_now)
{
    const char *text = venue_time(tour->venue, clock_now() + from_now);
    json_object_set_new(tour->kept, name, json_string(text));
    json_object_set_new(tour->kept, venue_text(tour->venue, "%s_date", name),
                        json_stringn(text, strcspn(text, "T")));
}

Tour *tour_prepare(void)
{
    Tour *tour = g_new(Tour, 1);
    Venue *venue = venue_new();
    *tour =
        (Tour){venue, fake_stripe_serve(), fake_twilio_new(), fake_push_new(), json_object(), 0};
    venue_site(venue, "opera");
    venue_site(venue, "kino");
    venue_write(venue, "server/usherd.conf",
                venue_text(venue, "%s[messages]\npublic_url=" FAKE_TWILIO_PUBLIC_URL "\n%s%s%s",
                           venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data)),
                           fake_stripe_settings(tour->stripe), fake_twilio_settings(tour->twilio),
                           fake_push_settings(tour->push)));
    SCENE_LIMIT_GUESTS(venue, "proxies", "127.0.0.1", "guest_requests_per_second", "0",
                       "proof_most_bits", "8");
    for (const char *const *role = role_names; *role; role++)
        json_object_set(tour->kept, *role, tour_hire(tour, *role));
    json_object_set(tour->kept, "spare", tour_hire(tour, "box-office"));
    json_object_set_new(tour->kept, "subscription",
                        json_string(fake_push_subscription(tour->push, "/phone")));
    json_object_set_new(tour->kept, "push_url", json_string(tour->push->url));
    Key key;
    assert_true(folder_read_key(venue->data, "server.key", &key, NULL));
    json_object_set_new(
        tour->kept, "lost",
        json_sprintf("%s.1000000!%s", id_text(ID_NONE).text,
                     id_text(cursor_seal(&key, venue->site, ID_NONE, 1000000)).text));
    tour_keep_time(tour, "past", -DAYS(1));
    tour_keep_time(tour, "soon", MINUTES(30));
    tour_keep_time(tour, "later", DAYS(2));
    tour_keep_time(tour, "latest", DAYS(3));
    return tour;
}

int tour_open(void **state)
{
    Tour *tour = *state = tour_prepare();
    g_auto(GStrv) lines = tour_script(tour, TOUR_SCRIPT);
    for (char **line = lines; *line; line++)
        tour_step(tour, *line);
    return 0;
}

int tour_close(void **state)
{
    g_autofree Tour *tour = *state;
    json_decref(tour->kept);
    venue_free(tour->venue);
    fake_server_free(tour->stripe);
    fake_server_free(tour->twilio);
    fake_server_free(tour->push);
    return 0;
}
