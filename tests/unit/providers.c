/* Phone numbers, mails, pushes, and what Twilio's answers and callbacks are taken to mean. */
#include "providers/mime.h"
#include "providers/phone.h"
#include "providers/smtp.h"
#include "providers/twilio_callback.h"
#include "providers/web_push.h"
#include "server/post/carriers.h"
#include "server/settings.h"
#include "site/mail_address.h"
#include "tests/support/fake_push.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define SID "SM00000000000000000000000000000001"

static Pool *pool;

static const Twilio *twilio_at(const char *public_url)
{
    return twilio_new((Twilio){.url = TWILIO_URL,
                               .account_sid = "AC1",
                               .auth_token = "token-of-the-fake",
                               .from = "+358501112222",
                               .public_url = public_url},
                      pool);
}

static void numbers_are_read_as_people_type_them(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][3] = {
        {"040 123 4567", "FI", "+358401234567"},
        {"00358-40-1234567", "FI", "+358401234567"},
        {"+358 (0)40 123 4567", NULL, "+358401234567"},
        {"(415) 555-0123", "US", "+14155550123"},
        {"1.415.555.0123", "US", "+14155550123"},
        {"０７７００ ９００１２３", "GB", "+447700900123"},
        {"+1 415 555 0123", "XX", "+14155550123"},
        {"555-0123", "US", "none"},
        {"040 123 4567", NULL, "none"},
        {"ask Bo", "FI", "none"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *number = phone_e164(cases[i][0], cases[i][1]);
        assert_string_equal(number ? number : "none", cases[i][2]);
    }
    assert_string_equal(twilio_at(NULL)->provider.country, "FI");
    assert_null(phone_country("Kino"));
}

static bool passes(const char *public_url, const char *target, const char *form)
{
    /* From getExpectedTwilioSignature() in Twilio's own Node library. */
    static const char signature[] = "0g3ldtC14616DH05IXg9OjoK/GM=";
    g_autoptr(GHashTable) fields = twilio_read_callback(
        twilio_at(public_url), target, signature, (Bytes){(const uint8_t *)form, strlen(form)});
    return fields;
}

static void a_signature_covers_the_url_and_every_field(void **state G_GNUC_UNUSED)
{
#define FORM                                                                                       \
    "To=%2B358501112222&From=%2B358401234567&FromCity=&MessageSid=SM1&Body=1+%C3%A4%26%3D%2B"
    assert_true(passes("https://usher.example.org", TWILIO_INBOUND_PATH, FORM));
    assert_true(passes("https://usher.example.org:8443", TWILIO_INBOUND_PATH, FORM));
    assert_false(passes("https://example.org", TWILIO_INBOUND_PATH, FORM));
    assert_false(passes("https://usher.example.org", TWILIO_STATUS_PATH, FORM));
    assert_false(passes("https://usher.example.org", TWILIO_INBOUND_PATH, FORM "2"));
    assert_false(passes("https://usher.example.org", TWILIO_INBOUND_PATH, FORM "&OptOutType=STOP"));
}

/* A job on a message that was attempted at noon, so many seconds later. */
static Job job_at(int seconds, bool is_attempt)
{
    Message *message = POOL_NEW(pool, Message, 1);
    *message = (Message){.state = MESSAGE_SENDING, .body = "Bo’s table", .claim = {{!is_attempt}}};
    clock_parse("2027-03-01T12:00:00Z", &message->attempted_at);
    return (Job){.message = message,
                 .now = message->attempted_at + SECONDS(seconds),
                 .timeout = SECONDS(10)};
}

static OutcomeKind kind_of(Job job, Response response)
{
    const Provider *provider = &twilio_at(NULL)->provider;
    response.body = g_strdelimit(pool_text(pool, response.body ? response.body : ""), "`", '"');
    return provider->outcome(provider, &job, response, pool).kind;
}

static void a_send_is_repeated_only_when_twilio_cannot_have_it(void **state G_GNUC_UNUSED)
{
    Job job = job_at(0, true);
    assert_int_equal(kind_of(job, (Response){.left = false}), OUTCOME_RETRY);
    assert_int_equal(kind_of(job, (Response){.left = true, .status = 429}), OUTCOME_RETRY);
    assert_int_equal(kind_of(job, (Response){.left = true, .status = 401}), OUTCOME_FAILED);
    static const long doubtful[] = {0, 201, 302, 500, 503};
    for (size_t i = 0; i < G_N_ELEMENTS(doubtful); i++)
        assert_int_equal(kind_of(job, (Response){.left = true, .status = doubtful[i]}),
                         OUTCOME_UNKNOWN);
}

static Response listed(const char *direction, const char *time, const char *body)
{
    return (Response){.left = true,
                      .status = 200,
                      .body = pool_printf(pool,
                                          "{`messages`:[{`sid`:`" SID "`,`status`:`sent`,"
                                          "`direction`:`%s`,`body`:`%s`,"
                                          "`date_created`:`Mon, 01 Mar 2027 %s +0000`}]}",
                                          direction, body, time)};
}

static void only_the_attempt_itself_counts_in_the_list(void **state G_GNUC_UNUSED)
{
    Job job = job_at(20, false);
    Response ours = listed("outbound-api", "11:59:58", "Sent from a trial account - Bo's table");
    Response older = listed("outbound-api", "11:50:00", "Bo’s table");
    assert_int_equal(kind_of(job, ours), OUTCOME_SENT);
    assert_int_equal(kind_of(job, listed("outbound-api", "12:00:01", "")), OUTCOME_SENT);
    assert_int_equal(kind_of(job, listed("outbound-api", "12:00:01", "Sorry")), OUTCOME_RETRY);
    assert_int_equal(kind_of(job, listed("inbound", "12:00:01", "Bo’s table")), OUTCOME_RETRY);
    assert_int_equal(kind_of(job, older), OUTCOME_RETRY);
    assert_int_equal(kind_of(job_at(19, false), older), OUTCOME_UNKNOWN);
    assert_int_equal(kind_of(job, (Response){.left = false}), OUTCOME_UNKNOWN);
    assert_int_equal(kind_of(job, (Response){.left = true, .status = 200}), OUTCOME_UNKNOWN);
    job.others = (List){(const void *[]){SID}, 1};
    assert_int_equal(kind_of(job, ours), OUTCOME_RETRY);
}

static void only_one_plain_mail_address_passes(void **state G_GNUC_UNUSED)
{
    static const char *const bad[] = {"a@example.org>\r\nRCPT TO:<b@example.org",
                                      "a@example.org\nBcc: b@example.org",
                                      "a@example.org,b@example.org",
                                      "A <a@example.org>",
                                      "a%example.net@example.org",
                                      "=?utf-8?q?b=40c?=@example.org",
                                      "a..b@example.org",
                                      "ä@example.org",
                                      "a@localhost",
                                      "a@192.0.2.7",
                                      "@example.org",
                                      "a@",
                                      NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_null(mail_address(bad[i], pool));
    assert_string_equal(mail_address(" O'Neil+x@Bücher.Example ", pool),
                        "O'Neil+x@xn--bcher-kva.example");
}

static void a_mail_has_short_ascii_lines_and_only_our_headers(void **state G_GNUC_UNUSED)
{
    const char *run = pool_adopt(pool, g_strnfill(37, 'x'));
    const char *mail = mime_write((Mime){.from = "a@example.org",
                                         .to = "b@example.org",
                                         .sender = pool_printf(pool, "%s🎭", run),
                                         .subject = "Hi\r\nBcc: c@example.org",
                                         .body = pool_printf(pool, "%s%sä = 1 \n.", run, run),
                                         .date = SECONDS(1803902400)},
                                  pool);
    assert_true(g_str_has_prefix(mail, "Date: 1 Mar 2027 12:00:00 +0000\r\nFrom: =?UTF-8?B?eHh4"));
    assert_non_null(strstr(mail, "eA==?=\r\n =?UTF-8?B?8J+OrQ==?=\r\n <a@example.org>\r\n"));
    assert_null(strstr(mail, "\nBcc"));
    assert_true(g_str_has_suffix(mail, "xx=\r\n=C3=A4 =3D 1=20\r\n.\r\n"));
    assert_true(g_regex_match_simple("\\A([ -~]{0,76}\\r\\n)+\\z", mail, 0, 0));
}

static bool needs_tls(const char *url)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, "smtp", "url", url);
    g_key_file_set_string(file, "smtp", "from", "a@example.org");
    Carriers carriers;
    assert_true(carriers_read(file, &(Key){0}, pool, &carriers, NULL));
    return ((const Smtp *)carriers.providers[CHANNEL_MAIL])->needs_tls;
}

static void mail_needs_tls_except_on_this_machine(void **state G_GNUC_UNUSED)
{
    assert_true(needs_tls("smtp://mail.example.org:587"));
    assert_true(needs_tls("smtp://localhost.example.org"));
    assert_false(needs_tls("smtp://localhost:25"));
}

static GKeyFile *settings_of(const char *text)
{
    GKeyFile *file = g_key_file_new();
    assert_true(g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, NULL));
    return file;
}

static void a_setting_is_taken_as_it_is_written_or_else_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(GKeyFile) file = settings_of("[smtp]\npassword= a\\sb\\\\c\\td \n");
    assert_string_equal(settings_text(file, "smtp", "password", pool), "a\\sb\\\\c\\td");

    g_autoptr(GKeyFile) latin = settings_of("[backup]\nfolder=/mnt/s\xe4kerhet\n");
    g_autoptr(GError) error = NULL;
    assert_false(settings_check(latin, &error));
    assert_non_null(strstr(error->message, "\"folder\" under [backup] must be UTF-8"));
}

static Bytes decoded(const char *text)
{
    Bytes bytes;
    assert_true(secret_decode(text, pool, &bytes));
    return bytes;
}

static void a_push_is_sealed_as_in_the_example_of_rfc_8291(void **state G_GNUC_UNUSED)
{
    Subscription browser = {.p256dh = decoded(FAKE_PUSH_P256DH), .auth = decoded(FAKE_PUSH_AUTH)};
    PushKey key =
        push_crypto_key(*(const Key *)decoded("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw").at);
    g_autofree char *body =
        secret_encode(push_crypto_seal(&browser, "When I grow up, I want to be a watermelon", &key,
                                       decoded("DGv6ra1nlYgDCS1FRnbzlw").at, pool));
    assert_string_equal(body, "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
                              "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPT"
                              "pK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN");
}

static void
a_push_fits_one_record_and_is_made_only_for_a_sound_subscription(void **state G_GNUC_UNUSED)
{
    const Provider *push = &web_push_new(&(Key){{1}}, "mailto:a@example.org", NULL, pool)->provider;
    const char *words = pool_adopt(pool, g_strnfill(5000, '\1'));
    Subscription browser = {"https://web.push.apple.com/a", decoded(FAKE_PUSH_P256DH),
                            decoded(FAKE_PUSH_AUTH)};
    Job job = {.message = &(Message){.title = words, .body = words}, .subscription = &browser};
    Post first = push->request(push, &job, pool);
    assert_in_range(first.size, 1, 4096);
    job.now += HOURS(1);
    assert_string_equal(push->request(push, &job, pool).headers[0], first.headers[0]);
    job.now += HOURS(6);
    assert_string_not_equal(push->request(push, &job, pool).headers[0], first.headers[0]);

    browser.endpoint = "https://push.example.org/a";
    assert_non_null(push->request(push, &job, pool).obstacle);
    browser = (Subscription){first.url, {(const uint8_t[65]){4, 1}, 65}, browser.auth};
    assert_non_null(push->request(push, &job, pool).obstacle);
}

int main(void)
{
    g_autoptr(Pool) kept = pool_new();
    pool = kept;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_people_type_them),
        cmocka_unit_test(a_signature_covers_the_url_and_every_field),
        cmocka_unit_test(a_send_is_repeated_only_when_twilio_cannot_have_it),
        cmocka_unit_test(only_the_attempt_itself_counts_in_the_list),
        cmocka_unit_test(only_one_plain_mail_address_passes),
        cmocka_unit_test(a_mail_has_short_ascii_lines_and_only_our_headers),
        cmocka_unit_test(mail_needs_tls_except_on_this_machine),
        cmocka_unit_test(a_setting_is_taken_as_it_is_written_or_else_refused),
        cmocka_unit_test(a_push_is_sealed_as_in_the_example_of_rfc_8291),
        cmocka_unit_test(a_push_fits_one_record_and_is_made_only_for_a_sound_subscription),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
