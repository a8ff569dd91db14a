/* What comes from providers and proxies, a line each. Callbacks are signed here.
 *
 *   twilio PATH FORM     stripe SIGNATURE EVENT     sms STATUS ANSWER     card STATUS ANSWER
 *   address TEXT */
#include "providers/mime.h"
#include "providers/phone.h"
#include "server/post/callback.h"
#include "site/mail_address.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stage.h"
#include "tests/support/rig_outbox.h"

#include <inttypes.h>
#include <string.h>

#define SECRET "secret"

enum { MOST_STEPS = 6, LONGEST_MAIL_LINE = 998 };

static Carriers carriers(void)
{
    static const char *const sites[] = {RIG_SITE, NULL};
    static const StripeAccount account = {"", SECRET, SECRET, sites};
    static const void *accounts[] = {&account};
    Twilio twilio = {.url = "",
                     .account_sid = "AC1",
                     .auth_token = SECRET,
                     .from = "Kino",
                     .public_url = STAGE_URL};
    return (Carriers){.twilio = twilio_new(twilio, rig.pool),
                      .stripe = stripe_new((List){accounts, 1}, rig.pool)};
}

static void call_back(const char *path, const char *signature, const char *body)
{
    Call *call = call_new();
    call->token = signature;
    call->body = body;
    call->size = strlen(body);
    if (!route_find("POST", path, call->pool, &call->route).status &&
        call->route.kind == ROUTE_CALLBACK) {
        Carriers all = carriers();
        store_begin(rig.server, DB_READ);
        callback_read(call, rig.server, &all);
        rig_end(rig.server);
        if (!call->verdict.status)
            fuzz_check_verdict(rig_run(call->mutations->pdata[0]).verdict);
    }
    call_free(call);
}

static void call_as_twilio(const char *path, const char *form)
{
    g_autoptr(GHashTable) fields = g_uri_parse_params(form, -1, "&", G_URI_PARAMS_WWW_FORM, NULL);
    g_autoptr(GString) text = g_string_append(g_string_new(STAGE_URL), path);
    g_autoptr(GList) names =
        fields ? g_list_sort(g_hash_table_get_keys(fields), (GCompareFunc)strcmp) : NULL;
    for (GList *name = names; name; name = name->next)
        g_string_append(g_string_append(text, name->data), g_hash_table_lookup(fields, name->data));
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA1, (const guchar *)SECRET, strlen(SECRET));
    g_hmac_update(hmac, (const guchar *)text->str, -1);
    guint8 digest[20];
    g_hmac_get_digest(hmac, digest, &(gsize){sizeof digest});
    call_back(path, pool_adopt(rig.pool, g_base64_encode(digest, sizeof digest)), form);
}

static void call_as_stripe(const char *header, const char *event)
{
    int64_t seconds = rig.now / SECONDS(1);
    g_autofree char *hash =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)SECRET, strlen(SECRET),
                                  pool_printf(rig.pool, "%" PRId64 ".%s", seconds, event), -1);
    call_back(STRIPE_EVENTS_PATH,
              pool_printf(rig.pool, "t=%" PRId64 ",v1=%s,%s", seconds, hash, header), event);
}

/* The message's next call gets this answer. */
static void answer(const char *name, const Provider *provider, Response response)
{
    Id id;
    id_parse(stage_value(name), &id);
    const Message *message = rig_outbox_get(id);
    if (message && message->state != MESSAGE_SENDING) {
        rig.now = MAX(rig.now, message->due_at);
        message = rig_outbox_claim(id, message->address);
    }
    if (!message)
        return;
    Job job = {RIG_SITE, "Kino", message, STAGE_PHONE, .now = rig.now, .timeout = SECONDS(5)};
    provider->request(provider, &job, rig.pool);
    if (provider->report) {
        Report report = provider->report(provider, &job, response, rig.pool);
        fuzz_check_verdict(rig_outbox_run(report.type, report.args).verdict);
        return;
    }
    OutcomeArgs outcome = provider->outcome(provider, &job, response, rig.pool);
    outcome.id = id;
    outcome.claim = message->claim;
    fuzz_check_verdict(rig_outbox_run(&message_report, &outcome).verdict);
}

static void check_mail(const char *address, const char *text)
{
    g_assert(g_str_is_ascii(address) && !strpbrk(address, "\r\n<> "));
    g_assert_cmpstr(mail_address(address, rig.pool), ==, address);
    const char *mail =
        mime_write((Mime){ID_NONE, address, address, text, text, text, rig.now}, rig.pool);
    g_assert(g_str_is_ascii(mail));
    g_auto(GStrv) lines = g_strsplit(mail, "\r\n", -1);
    for (char **line = lines; *line; line++)
        g_assert(!strpbrk(*line, "\r\n") && strlen(*line) <= LONGEST_MAIL_LINE);
}

static void read_address(const char *text)
{
    Networks proxies, given;
    address_parse_networks("0.0.0.0/1,::/1", rig.pool, &proxies);
    Address client = address_of_client((Address){0}, text, proxies);
    if (address_parse_networks(text, rig.pool, &given))
        address_is_in(client, given);
    if (!g_utf8_validate(text, -1, NULL))
        return;
    const char *origin = push_service_origin(rig.push, text, rig.pool);
    g_assert(!origin || (g_str_has_prefix(text, origin) && text[strlen(origin)] == '/'));
    const char *address = mail_address(text, rig.pool);
    check_mail(address ? address : "ann@example.com", text);
    g_autofree char *number = phone_e164(text, "FI");
    g_assert(!number || g_regex_match_simple("^\\+[0-9]+$", number, 0, 0));
}

static void step(char *line)
{
    const char *kind = fuzz_cut(&line, ' ');
    if (g_str_equal(kind, "address")) {
        read_address(line);
        return;
    }
    const char *word = fuzz_cut(&line, ' ');
    Response response = {true, (long)(g_ascii_strtoull(word, NULL, 10) % 1000), line, 0};
    if (g_str_equal(kind, "twilio"))
        call_as_twilio(word, line);
    else if (g_str_equal(kind, "stripe"))
        call_as_stripe(word, line);
    else if (g_str_equal(kind, "sms"))
        answer("message", &carriers().twilio->provider, response);
    else if (g_str_equal(kind, "card"))
        answer("card", &carriers().stripe->provider, response);
}

static void run(char *text, size_t size G_GNUC_UNUSED)
{
    int commits = rig.faults.commits;
    for (int i = 0; i < MOST_STEPS && *text; i++)
        step(fuzz_cut(&text, '\n'));
    if (rig.faults.commits == commits)
        return;
    fuzz_check_server();
    fuzz_check_verdict(rig_reply_to(stage_till(ROLE_MANAGER), LANE_PULL, "{}"));
}

const FuzzTarget fuzz_callbacks = {"callbacks", NULL, run, .takes_steps = true};
