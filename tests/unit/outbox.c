/* The rules by which messages are claimed, retried, settled, answered and forgotten. */
#include "site/replies.h"
#include "tests/support/rig_outbox.h"
#include "tests/support/rig_test.h"

#define PHONE "+358401234567"

#define assert_state(message, name) assert_string_equal(message_state_names[(message)->state], name)

static const char *heard;

static const void *take_reply(Txn *txn, const void *args)
{
    heard = pool_text(rig.pool, ((const ReplyArgs *)args)->text);
    return g_str_equal(heard, "STOP") ? txn_refuse(txn, &reason_invalid, "Not an answer.") : args;
}

static const MutationType test_reply = {.action = {.name = "test.reply", .run = take_reply}};

static const void *post_letter(Txn *txn, const void *letter)
{
    return outbox_get(txn, outbox_post(txn, letter));
}

static const void *drop_letter(Txn *txn, const void *id)
{
    outbox_drop(txn, *(const Id *)id);
    return id;
}

static Answer run(const void *(*rule)(Txn *, const void *), const void *args, const Shape *result)
{
    MutationType type = {
        .action = {.name = "test", .args = &shape_empty, .result = result, .run = rule}};
    return rig_outbox_run(&type, args);
}

static Id post_on(Channel channel, Time lifetime)
{
    if (rig.channels != CHANNEL_SET(channel))
        rig_outbox_open(CHANNEL_SET(channel));
    Letter letter = {.topic = "test.posted",
                     .contact = PHONE,
                     .body = "Ready",
                     .reply_to = &test_reply,
                     .stale_at = ++rig.now + lifetime};
    Id id;
    assert_true(id_parse(rig_text(run(post_letter, &letter, &shape_by_id), "id"), &id));
    return id;
}

static Id post(void)
{
    return post_on(CHANNEL_SMS, MINUTES(3));
}

static const Message *claim(Id id)
{
    return rig_outbox_claim(id, replies_address(&rig.key, PHONE));
}

static const Message *report(const Message *claimed, OutcomeKind kind)
{
    bool known = kind != OUTCOME_UNKNOWN && kind != OUTCOME_RETRY;
    return rig_outbox_report((OutcomeArgs){.id = claimed->row.id,
                                           .claim = claimed->claim,
                                           .kind = kind,
                                           .provider_id = known ? "SM1" : NULL});
}

static const Message *at(Time time, Id id)
{
    rig.now = time;
    rig_fire_deadlines(100);
    return rig_outbox_get(id);
}

static void hear(Id id, const char *text, Consent consent)
{
    rig.now++;
    rig_outbox_run(&message_hear, &(HearArgs){id, text, consent, &test_reply});
}

static List history(void)
{
    return replies_history(rig_begin(ACTOR_OWNER), replies_address(&rig.key, PHONE));
}

static bool is_opted_out(void)
{
    bool stopped = replies_opted_out(history());
    rig_end(rig.server);
    return stopped;
}

static void a_claim_shuts_others_out_and_its_end_is_an_unknown_outcome(void **state G_GNUC_UNUSED)
{
    Id id = post();
    const Message *first = claim(id);
    assert_true(delivery_is_attempt(first));
    rig.now += RIG_LEASE - 1;
    assert_null(claim(id));
    rig.now++;
    const Message *second = claim(id);
    assert_false(delivery_is_attempt(second));
    assert_state(report(first, OUTCOME_RETRY), "sending");
    rig.now = report(second, OUTCOME_RETRY)->due_at;
    assert_true(delivery_is_attempt(claim(id)));
    assert_state(report(first, OUTCOME_FAILED), "sending");
    assert_state(report(first, OUTCOME_SENT), "sent");
}

static void a_webhook_is_sent_again_after_a_lost_claim_unless_stale(void **state G_GNUC_UNUSED)
{
    Id id = post_on(CHANNEL_PAGER, 2 * RIG_LEASE);
    rig.now = claim(id)->due_at;
    assert_true(delivery_is_attempt(claim(id)));
    rig.now += RIG_LEASE;
    assert_state(claim(id), "dropped");
}

static void retries_back_off_until_the_message_is_stale(void **state G_GNUC_UNUSED)
{
    const Message *message = rig_outbox_get(post());
    Id id = message->row.id;
    for (Time last = 0; message->due_at < message->stale_at; last = message->due_at - rig.now) {
        rig.now = message->due_at;
        message = rig_outbox_mark(id, OUTCOME_RETRY);
        assert_true(message->due_at - rig.now > last * 3 / 2);
        assert_null(claim(id));
    }
    assert_int_equal(message->tries, 9);
    message = at(message->stale_at, id);
    assert_state(message, "dropped");
    assert_non_null(message->trouble);
}

static void states_only_move_forward(void **state G_GNUC_UNUSED)
{
    const Message *claimed = claim(post());
    Time sent_at = report(claimed, OUTCOME_DELIVERED)->sent_at;
    assert_int_equal(sent_at, rig.now++);
    for (OutcomeKind kind = OUTCOME_UNKNOWN; kind <= OUTCOME_OPTED_OUT; kind++) {
        assert_state(report(claimed, kind), "delivered");
        assert_int_equal(report(claimed, kind)->sent_at, sent_at);
    }
    claimed = claim(post());
    assert_state(report(claimed, OUTCOME_SENT), "sent");
    assert_state(report(claimed, OUTCOME_UNKNOWN), "sent");
    assert_state(report(claimed, OUTCOME_FAILED), "failed");
    assert_state(report(claimed, OUTCOME_SENT), "failed");
}

static void every_message_settles_on_a_server_without_a_provider(void **state G_GNUC_UNUSED)
{
    Id in_doubt = post(), queued = post();
    claim(in_doubt);
    rig_outbox_open(0);
    assert_state(at(rig.now + MINUTES(3), queued), "dropped");
    assert_state(rig_outbox_get(in_doubt), "sending");
    assert_state(at(rig.now + MINUTES(1), in_doubt), "failed");
    assert_int_equal(rig_outbox_get(in_doubt)->due_at, 0);
}

static void a_stale_or_dropped_message_gets_no_new_attempt(void **state G_GNUC_UNUSED)
{
    Id late = post(), dropped = post();
    const Message *claimed = claim(dropped);
    run(drop_letter, &dropped, &shape_empty);
    assert_state(report(claimed, OUTCOME_RETRY), "dropped");
    rig.now += MINUTES(3);
    assert_state(claim(late), "dropped");
    assert_null(rig_outbox_get(post_on(CHANNEL_SMS, 0))->recipient);
}

static void a_sent_message_is_asked_after_only_so_often(void **state G_GNUC_UNUSED)
{
    const Message *message = report(claim(post()), OUTCOME_SENT);
    int polls = 0;
    for (; message->due_at && polls < 100; polls++) {
        rig.now = message->due_at;
        message = report(claim(message->row.id), OUTCOME_SENT);
    }
    assert_int_equal(polls, 10);
    assert_state(message, "sent");
}

static void the_number_goes_when_sent_and_its_traces_in_time(void **state G_GNUC_UNUSED)
{
    const Message *claimed = claim(post()), *message = report(claimed, OUTCOME_SENT);
    Id id = message->row.id;
    assert_null(message->recipient);
    assert_null(message->body);
    hear(id, "STOP", CONSENT_STOPPED);
    assert_false(id_is_none(at(rig.now + DAYS(29), id)->address));
    message = at(rig.now + DAYS(1), id);
    assert_true(id_is_none(message->address));
    assert_int_equal(message->consent, CONSENT_UNSAID);
    assert_int_equal(message->tidy_at | message->due_at, 0);
    assert_null(report(claimed, OUTCOME_DELIVERED)->provider_id);
}

static void hosts_see_how_a_message_fared_and_no_more(void **state G_GNUC_UNUSED)
{
    const char *text = json_text(&message_shape, claim(post()), ROLE_MANAGER, rig.pool);
    g_autoptr(json_t) seen = json_loads(text, 0, NULL);
    const char *const open[] = {"id",      "channel", "topic",    "subject", "state",
                                "trouble", "also",    "stale_at", "sent_at", NULL};
    for (void *key = json_object_iter(seen); key; key = json_object_iter_next(seen, key))
        assert_true(g_strv_contains(open, json_object_iter_key(key)));
    assert_non_null(json_object_get(seen, "state"));
}

static void the_last_word_on_consent_stands(void **state G_GNUC_UNUSED)
{
    Id id = report(claim(post()), OUTCOME_SENT)->row.id;
    assert_false(is_opted_out());
    hear(id, "STOP", CONSENT_STOPPED);
    assert_true(is_opted_out());
    hear(id, "START", CONSENT_STARTED);
    assert_false(is_opted_out());
    assert_state(report(claim(post()), OUTCOME_OPTED_OUT), "failed");
    assert_true(is_opted_out());
    hear(id, "START", CONSENT_STARTED);
    assert_false(is_opted_out());
}

static void a_reply_is_one_line_for_the_last_message_that_went(void **state G_GNUC_UNUSED)
{
    report(claim(post()), OUTCOME_SENT);
    Id last = report(claim(post()), OUTCOME_SENT)->row.id;
    report(claim(post()), OUTCOME_FAILED);
    assert_true(id_equal(replies_answered(history())->row.id, last));
    rig_end(rig.server);
    hear(last, " on\r\n\033[2J our\u2028way\xff ", CONSENT_UNSAID);
    assert_string_equal(heard, "on [2J our way\uFFFD");
    hear(last, pool_adopt(rig.pool, g_strnfill(5000, 'x')), CONSENT_UNSAID);
    hear(last, " \n", CONSENT_UNSAID);
    assert_int_equal(strlen(heard), 1600);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_claim_shuts_others_out_and_its_end_is_an_unknown_outcome),
        RIG_TEST(a_webhook_is_sent_again_after_a_lost_claim_unless_stale),
        RIG_TEST(retries_back_off_until_the_message_is_stale),
        RIG_TEST(states_only_move_forward),
        RIG_TEST(every_message_settles_on_a_server_without_a_provider),
        RIG_TEST(a_stale_or_dropped_message_gets_no_new_attempt),
        RIG_TEST(a_sent_message_is_asked_after_only_so_often),
        RIG_TEST(the_number_goes_when_sent_and_its_traces_in_time),
        RIG_TEST(hosts_see_how_a_message_fared_and_no_more),
        RIG_TEST(the_last_word_on_consent_stands),
        RIG_TEST(a_reply_is_one_line_for_the_last_message_that_went),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
