#include "tests/support/fake_pager.h"

#include <sodium.h>
#include <string.h>

static bool is_signed(const char *header, const char *body)
{
    gint64 seconds = g_str_has_prefix(header, "t=") ? g_ascii_strtoll(header + 2, NULL, 10) : 0;
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT ".%s", seconds, body);
    crypto_auth_hmacsha256_state state;
    uint8_t digest[crypto_auth_hmacsha256_BYTES];
    char hex[2 * sizeof digest + 1];
    crypto_auth_hmacsha256_init(&state, (const uint8_t *)FAKE_PAGER_SECRET,
                                strlen(FAKE_PAGER_SECRET));
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)text, strlen(text));
    crypto_auth_hmacsha256_final(&state, digest);
    g_autofree char *wanted =
        g_strdup_printf("t=%" G_GINT64_FORMAT ",v1=%s", seconds,
                        sodium_bin2hex(hex, sizeof hex, digest, sizeof digest));
    return g_str_equal(header, wanted) && ABS(clock_now() - SECONDS(seconds)) < MINUTES(5);
}

static int handle(FakeServer *pager, struct evhttp_request *request, const char *body,
                  json_t **answer G_GNUC_UNUSED)
{
    if (!is_signed(fake_server_header(request, "Usher-Signature"), body))
        return 403;
    json_t *page = json_loads(body, 0, NULL);
    const char *id = fake_server_header(request, "Usher-Id");
    bool is_sound = g_strcmp0(json_string_value(json_object_get(page, "id")), id) == 0;
    if (is_sound && !json_object_get(pager->notes, id)) {
        json_object_set_new(pager->notes, id, json_true());
        fake_server_take(pager, json_incref(page));
    }
    json_decref(page);
    return is_sound ? 200 : 400;
}

FakeServer *fake_pager_new(void)
{
    return fake_server_new(handle);
}

const char *fake_pager_settings(FakeServer *pager)
{
    return pool_printf(pager->pool, "[pager]\nurl=%s/page\nsecret=" FAKE_PAGER_SECRET "\n",
                       pager->url);
}
