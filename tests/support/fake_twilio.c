#include "tests/support/fake_twilio.h"

#include "tests/support/scene.h"

#include <openssl/hmac.h>
#include <time.h>

#define MESSAGES "/2010-04-01/Accounts/" FAKE_TWILIO_SID "/Messages"

static int refuse(int status, int code, const char *about, json_t **answer)
{
    *answer = json_pack("{s:i,s:s+,s:i}", "code", code, "message", "Cannot do that for ",
                        about ? about : "", "status", status);
    return status;
}

static GHashTable *read_form(const char *text)
{
    return g_uri_parse_params(text ? text : "", -1, "&", G_URI_PARAMS_WWW_FORM, NULL);
}

static int create(FakeServer *twilio, GHashTable *form, json_t **answer)
{
    const char *to = g_hash_table_lookup(form, "To"), *body = g_hash_table_lookup(form, "Body"),
               *validity = g_hash_table_lookup(form, "ValidityPeriod");
    if (!to || !g_regex_match_simple("^\\+[1-9][0-9]{6,14}$", to, 0, 0))
        return refuse(400, 21211, to, answer);
    if (g_strcmp0(g_hash_table_lookup(form, "From"), FAKE_TWILIO_FROM) != 0 || !body ||
        (validity && !g_ascii_string_to_signed(validity, 10, 1, 36000, NULL, NULL)))
        return refuse(400, 20001, to, answer);
    if (json_object_get(twilio->notes, to))
        return refuse(400, 21610, to, answer);
    char sid[40], date[40];
    snprintf(sid, sizeof sid, "SM%032zx", json_array_size(twilio->taken));
    strftime(date, sizeof date, "%a, %d %b %Y %T +0000",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    json_t *message = json_pack("{s:s,s:s,s:s,s:s,s:s,s:s,s:n,s:s?,s:s?}", "sid", sid, "to", to,
                                "body", body, "status", "queued", "direction", "outbound-api",
                                "date_created", date, "error_code", "ValidityPeriod", validity,
                                "StatusCallback", g_hash_table_lookup(form, "StatusCallback"));
    fake_server_take(twilio, message);
    *answer = json_deep_copy(message);
    return 201;
}

/* Newest first. */
static json_t *find(const FakeServer *twilio, const char *name, const char *value)
{
    json_t *found = json_array();
    for (size_t i = json_array_size(twilio->taken); i > 0; i--) {
        const json_t *message = json_array_get(twilio->taken, i - 1);
        if (!value || g_str_equal(json_string_value(json_object_get(message, name)), value))
            json_array_append_new(found, json_deep_copy(message));
    }
    return found;
}

static int fetch(const FakeServer *twilio, const char *file, json_t **answer)
{
    g_autofree char *sid = g_strndup(file, strcspn(file, "."));
    json_t *found = find(twilio, "sid", sid);
    *answer = json_incref(json_array_get(found, 0));
    json_decref(found);
    return *answer ? 200 : refuse(404, 20404, sid, answer);
}

static int handle(FakeServer *twilio, struct evhttp_request *request, const char *body,
                  json_t **answer)
{
    static const char login[] = FAKE_TWILIO_SID ":" FAKE_TWILIO_TOKEN;
    g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
    g_autofree char *wanted = g_strconcat("Basic ", encoded, NULL);
    if (!g_str_equal(fake_server_header(request, "Authorization"), wanted))
        return refuse(401, 20003, NULL, answer);
    const struct evhttp_uri *uri = evhttp_request_get_evhttp_uri(request);
    const char *path = evhttp_uri_get_path(uri);
    if (g_str_has_prefix(path, MESSAGES "/"))
        return fetch(twilio, path + strlen(MESSAGES "/"), answer);
    bool is_post = evhttp_request_get_command(request) == EVHTTP_REQ_POST;
    g_autoptr(GHashTable) form = read_form(is_post ? body : evhttp_uri_get_query(uri));
    if (!form || !g_str_equal(path, MESSAGES ".json"))
        return refuse(404, 20404, path, answer);
    if (is_post)
        return create(twilio, form, answer);
    *answer = json_pack("{s:o}", "messages", find(twilio, "to", g_hash_table_lookup(form, "To")));
    return 200;
}

FakeServer *fake_twilio_new(void)
{
    return fake_server_new(handle);
}

const char *fake_twilio_settings(FakeServer *twilio)
{
    return pool_printf(twilio->pool,
                       "[twilio]\nurl=%s\naccount_sid=" FAKE_TWILIO_SID
                       "\nauth_token=" FAKE_TWILIO_TOKEN "\nfrom=" FAKE_TWILIO_FROM "\n",
                       twilio->url);
}

void fake_twilio_block(FakeServer *twilio, const char *number)
{
    g_mutex_lock(&twilio->lock);
    json_object_set_new(twilio->notes, number, json_true());
    g_mutex_unlock(&twilio->lock);
}

long fake_twilio_post(Venue *venue, const char *path, const char *token, const char *const *fields)
{
    g_autoptr(GString) text = g_string_new(FAKE_TWILIO_PUBLIC_URL), form = g_string_new(NULL);
    g_string_append(text, path);
    for (; *fields; fields += 2) {
        g_string_append_printf(text, "%s%s", fields[0], fields[1]);
        g_string_append_printf(form, "%s%s=", form->len ? "&" : "", fields[0]);
        g_string_append_uri_escaped(form, fields[1], NULL, FALSE);
    }
    uint8_t digest[EVP_MAX_MD_SIZE];
    unsigned size;
    HMAC(EVP_sha1(), token, (int)strlen(token), (uint8_t *)text->str, text->len, digest, &size);
    g_autofree char *signature = g_base64_encode(digest, size);
    const char *request = venue_text(venue,
                                     "POST %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                                     "Content-Type: application/x-www-form-urlencoded\r\n"
                                     "X-Twilio-Signature: %s\r\nContent-Length: %zu\r\n\r\n%s",
                                     path, signature, form->len, form->str);
    const char *answer = scene_hear(venue, scene_dial(venue, request));
    assert_contains(answer, "HTTP/1.1 ");
    long status = (long)g_ascii_strtoll(answer + strlen("HTTP/1.1 "), NULL, 10);
    if (status == 200)
        assert_contains(answer, "Content-Type: text/xml");
    return status;
}

long fake_twilio_call_back(FakeServer *twilio, Venue *venue, int n, const char *status,
                           const char *error_code)
{
    const char *url = fake_server_text(twilio, n, "StatusCallback");
    assert_true(g_str_has_prefix(url, FAKE_TWILIO_PUBLIC_URL));
    const char *const fields[] = {"ErrorCode",
                                  error_code ? error_code : "",
                                  "MessageSid",
                                  fake_server_text(twilio, n, "sid"),
                                  "MessageStatus",
                                  status,
                                  "To",
                                  fake_server_text(twilio, n, "to"),
                                  NULL};
    return fake_twilio_post(venue, url + strlen(FAKE_TWILIO_PUBLIC_URL), FAKE_TWILIO_TOKEN, fields);
}

long fake_twilio_text_in(Venue *venue, const char *sid, const char *from, const char *text)
{
    const char *const fields[] = {"Body", text, "From",           from, "MessageSid",
                                  sid,    "To", FAKE_TWILIO_FROM, NULL};
    return fake_twilio_post(venue, "/v1/twilio/inbound", FAKE_TWILIO_TOKEN, fields);
}
