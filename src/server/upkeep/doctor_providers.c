/* Each call only reads, or only logs in. No line quotes a URL or an answer, which may be secret. */
#include "providers/smtp.h"
#include "providers/webhook.h"
#include "server/post/mailing.h"
#include "server/post/transfer.h"
#include "server/upkeep/doctor.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)

typedef struct {
    Response response;
    CURLcode code;
    Time skew; /* by its Date; TIME_MAX without one */
} Answer;

static Answer ask(Doctor *doctor, Post post)
{
    Transfer transfer;
    transfer_open(&transfer, post, doctor->config->carriers.timeout);
    Answer answer = {.code = curl_easy_perform(transfer.curl), .skew = TIME_MAX};
    struct curl_header *date;
    if (curl_easy_header(transfer.curl, "Date", 0, CURLH_HEADER, -1, &date) == CURLHE_OK &&
        curl_getdate(date->value, NULL) > 0)
        answer.skew = SECONDS(curl_getdate(date->value, NULL)) - clock_now();
    answer.response = transfer_close(&transfer, doctor->pool);
    return answer;
}

static void say_unreachable(Doctor *doctor, const char *name, CURLcode code)
{
    doctor_say(doctor, GRADE_FAILURE,
               "%s cannot be reached: %s. Check the network, and its \"url\".", name,
               curl_easy_strerror(code));
}

static bool check_login(Doctor *doctor, const char *name, Post post, const char *settings)
{
    Answer answer = ask(doctor, post);
    long status = answer.response.status;
    if (answer.code != CURLE_OK)
        say_unreachable(doctor, name, answer.code);
    else if (status == 200)
        doctor_say(doctor, GRADE_OK, "%s takes the credentials.", name);
    else if (status == 401 || status == 403)
        doctor_say(doctor, GRADE_FAILURE, "%s refuses the credentials. Check %s.", name, settings);
    else
        doctor_say(doctor, GRADE_FAILURE, "%s answers HTTP %ld. Check its \"url\", or try later.",
                   name, status);
    if (answer.skew != TIME_MAX)
        doctor_compare_clock(doctor, name, answer.skew);
    return answer.code == CURLE_OK && status == 200;
}

static bool has_endpoint(json_t *list, const char *url)
{
    json_t *endpoints = json_object_get(list, "data");
    for (size_t i = 0; i < json_array_size(endpoints); i++)
        if (g_str_equal(provider_text(json_array_get(endpoints, i), "url"), url) &&
            g_str_equal(provider_text(json_array_get(endpoints, i), "status"), "enabled"))
            return true;
    return false;
}

/* Stripe shows a secret only when it is made, so the secret itself cannot be compared. */
static void check_stripe_events(Doctor *doctor, const StripeAccount *account, const char *name)
{
    const char *public_url = doctor->config->carriers.public_url;
    if (!account->webhook_secret || !public_url) {
        doctor_say(doctor, GRADE_WARNING,
                   "%s is only polled, which is slower. Set \"webhook_secret\" and \"public_url\".",
                   name);
        return;
    }
    const char *url = pool_printf(doctor->pool, "%s" STRIPE_EVENTS_PATH, public_url);
    Response response =
        ask(doctor, stripe_get(account, "webhook_endpoints?limit=100", doctor->pool)).response;
    json_t *list = json_loads(response.body, 0, NULL);
    if (has_endpoint(list, url))
        doctor_say(doctor, GRADE_OK, "%s sends events to %s, and a secret is set.", name, url);
    else
        doctor_say(doctor, GRADE_WARNING, "%s %s. See that its dashboard has one for %s.", name,
                   response.status == 200 ? "lists no enabled webhook for this server"
                                          : "does not let this key list webhooks",
                   url);
    json_decref(list);
}

static void check_stripe(Doctor *doctor, const StripeAccount *account)
{
    const char *name =
        pool_printf(doctor->pool, "Stripe (for %s)",
                    g_str_equal(account->sites[0], "*") ? "all sites" : account->sites[0]);
    if (!check_login(doctor, name, stripe_get(account, "payment_intents?limit=1", doctor->pool),
                     "\"secret_key\" and its permissions"))
        return;
    if (strstr(account->secret_key, "k_test_"))
        doctor_say(doctor, GRADE_WARNING,
                   "%s has a test key, which takes no money. Set a live one before selling.", name);
    doctor->topic = "callbacks";
    check_stripe_events(doctor, account, name);
    doctor->topic = "providers";
}

static void check_mail(Doctor *doctor, const Smtp *smtp)
{
    static const char name[] = "The mail server";
    CURLcode code = mailing_log_in(smtp, doctor->config->carriers.timeout);
    if (code == CURLE_OK)
        doctor_say(doctor, GRADE_OK, "%s %s.", name,
                   smtp->username ? "takes the credentials" : "answers");
    else if (code == CURLE_LOGIN_DENIED)
        doctor_say(doctor, GRADE_FAILURE,
                   "%s refuses the credentials. Check \"username\" and \"password\".", name);
    else
        say_unreachable(doctor, name, code);
}

/* Any request might set a pager off. */
static void check_webhook(Doctor *doctor, const Webhook *webhook)
{
    g_autoptr(CURL) curl = transfer_handle(webhook->url, doctor->config->carriers.timeout);
    curl_easy_setopt(curl, CURLOPT_CONNECT_ONLY, 1L);
    CURLcode code = curl_easy_perform(curl);
    if (code == CURLE_OK)
        doctor_say(doctor, GRADE_OK, "%s takes a connection. Its secret is set, but not tried.",
                   webhook->name);
    else
        say_unreachable(doctor, webhook->name, code);
}

void doctor_check_providers(Doctor *doctor)
{
    const Carriers *carriers = &doctor->config->carriers;
    const Provider *const *providers = carriers->providers;
    if (!carriers->channels)
        doctor_say(doctor, GRADE_OK, "None is set up, so no card is charged and no text sent.");
    if (carriers->twilio)
        check_login(doctor, "Twilio", twilio_probe(carriers->twilio, doctor->pool),
                    "\"account_sid\" and \"auth_token\"");
    for (size_t i = 0; carriers->stripe && i < carriers->stripe->accounts.count; i++)
        check_stripe(doctor, carriers->stripe->accounts.items[i]);
    if (providers[CHANNEL_MAIL])
        check_mail(doctor, (const Smtp *)providers[CHANNEL_MAIL]);
    if (providers[CHANNEL_PAGER])
        check_webhook(doctor, (const Webhook *)providers[CHANNEL_PAGER]);
    if (providers[CHANNEL_EVENTS])
        check_webhook(doctor, (const Webhook *)providers[CHANNEL_EVENTS]);
    if (providers[CHANNEL_PUSH])
        doctor_say(doctor, GRADE_OK, "Web Push is set up. It has no account to try.");
}
