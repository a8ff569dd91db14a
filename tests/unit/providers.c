/* Phone numbers, and what Twilio's answers and callbacks are taken to mean. */
#include "providers/phone.h"
#include "providers/twilio_callback.h"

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

int main(void)
{
    g_autoptr(Pool) kept = pool_new();
    pool = kept;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_people_type_them),
        cmocka_unit_test(a_signature_covers_the_url_and_every_field),
        cmocka_unit_test(a_send_is_repeated_only_when_twilio_cannot_have_it),
        cmocka_unit_test(only_the_attempt_itself_counts_in_the_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
