#include "site/delivery.h"

#include "site/subscription.h"

enum { MAX_DOUBLINGS = 9, MAX_POLLS = 10, MAX_MAIL_REPEATS = 1 };

static const Time first_pause = 500, plans_fresh_for = DAYS(3650);

static const Reason not_due = {409, "not_due", "The message needs nothing now"};

#define DUE_ON(prefix, channel, can_wait)                                                          \
    {                                                                                              \
        .table = &message_table, .name = prefix channel,                                           \
        .where = "due_at IS NOT NULL AND channel = '" channel "' AND can_wait = " #can_wait,       \
        .order = "due_at", .all_sites = true                                                       \
    }

static const Index due_messages[CHANNEL_COUNT] = {
    [CHANNEL_SMS] = DUE_ON("messages_due_", "sms", 0),
    [CHANNEL_PAGER] = DUE_ON("messages_due_", "pager", 0),
    [CHANNEL_EVENTS] = DUE_ON("messages_due_", "events", 0),
    [CHANNEL_MAIL] = DUE_ON("messages_due_", "mail", 0),
    [CHANNEL_PUSH] = DUE_ON("messages_due_", "push", 0),
    [CHANNEL_CARDS] = DUE_ON("messages_due_", "cards", 0),
};

static const Index later_messages[CHANNEL_COUNT] = {
    [CHANNEL_SMS] = DUE_ON("messages_later_", "sms", 1),
    [CHANNEL_PAGER] = DUE_ON("messages_later_", "pager", 1),
    [CHANNEL_MAIL] = DUE_ON("messages_later_", "mail", 1),
    [CHANNEL_PUSH] = DUE_ON("messages_later_", "push", 1),
    [CHANNEL_CARDS] = DUE_ON("messages_later_", "cards", 1),
};

List delivery_pending(Txn *txn, Channel channel, size_t limit)
{
    return txn_list(txn, (Scan){.index = &due_messages[channel], .limit = limit});
}

List delivery_pending_later(Txn *txn, Channel channel, size_t limit)
{
    const Index *index = &later_messages[channel];
    return index->table ? txn_list(txn, (Scan){.index = index, .limit = limit}) : (List){0};
}

bool delivery_is_attempt(const Message *claimed)
{
    return claimed->state == MESSAGE_SENDING && id_equal(claimed->attempt, claimed->claim);
}

/* A webhook's receiver drops repeats by the message's id. Nothing drops a repeated text. */
static bool may_be_sent(const Message *message)
{
    return message->state == MESSAGE_QUEUED ||
           (message->state == MESSAGE_SENDING && message->channel != CHANNEL_SMS);
}

static const void *claim(Txn *txn, const void *given)
{
    const ClaimArgs *args = given;
    const Message *old = txn_need(txn, &message_table, args->id);
    /* The engine runs a mutation again when it cannot tell whether it was committed. */
    if (!old || id_equal(old->claim, txn_mutation(txn)))
        return old;
    Time now = txn_now(txn);
    if (!old->due_at || old->due_at > now)
        return txn_refuse(txn, &not_due, "The message is settled, claimed or waiting.");
    Message *message = txn_edit(txn, &message_table, old);
    message->claim = txn_mutation(txn);
    message->due_at = now + args->lease;
    message->tries++;
    bool is_repeat = old->state == MESSAGE_SENDING;
    if (is_repeat && old->channel == CHANNEL_MAIL && old->repeats >= MAX_MAIL_REPEATS) {
        message->state = MESSAGE_FAILED;
        message->trouble = "The mail server never confirmed it";
    } else if (may_be_sent(old) && now >= old->stale_at) {
        message->state = MESSAGE_QUEUED;
    } else if (may_be_sent(old)) {
        message->state = MESSAGE_SENDING;
        message->attempt = message->claim;
        message->attempted_at = now;
        message->repeats += is_repeat;
        message->address = args->address;
    }
    return outbox_put(txn, message);
}

static const Field claim_fields[] = {
    FIELD(ClaimArgs, id, ID, .required = true, .names_row_of = &message_table),
    FIELD(ClaimArgs, lease, INT, .required = true, .max = INT32_MAX),
    FIELD(ClaimArgs, address, ID, PERSONAL),
};
static const Shape claim_shape = SHAPE(ClaimArgs, claim_fields);

const MutationType message_claim = {
    .action = {.name = "message.claim",
               .args = &claim_shape,
               .result = &message_shape,
               .run = claim},
};

/* Up to a quarter more, by the message's id, so that those that failed together come back apart. */
static Time next_try(const Txn *txn, const Message *message, const OutcomeArgs *outcome)
{
    Time pause = first_pause << CLAMP(message->tries - 1, 0, MAX_DOUBLINGS);
    pause += id_hash(&message->row.id) % (pause / 4);
    return txn_now(txn) + MAX(pause, outcome->pause);
}

/* That a message arrived is believed from any attempt, and that it failed only from the last. */
static bool is_news(const Message *message, const OutcomeArgs *outcome)
{
    bool holds_claim = id_equal(outcome->claim, message->claim);
    bool is_open = outbox_is_on_its_way(message) || message->state == MESSAGE_SENT;
    switch (outcome->kind) {
    case OUTCOME_UNKNOWN:
    case OUTCOME_RETRY:
        return holds_claim && message->state == MESSAGE_SENDING;
    case OUTCOME_SENT:
        return outbox_is_on_its_way(message) || (is_open && holds_claim);
    case OUTCOME_DELIVERED:
        return message->state != MESSAGE_DELIVERED;
    case OUTCOME_FAILED:
    case OUTCOME_OPTED_OUT:
        return is_open && (holds_claim || id_equal(outcome->claim, message->attempt));
    }
    g_assert_not_reached();
}

static const void *report(Txn *txn, const void *args)
{
    static const MessageState states[] = {
        [OUTCOME_UNKNOWN] = MESSAGE_SENDING, [OUTCOME_RETRY] = MESSAGE_QUEUED,
        [OUTCOME_SENT] = MESSAGE_SENT,       [OUTCOME_DELIVERED] = MESSAGE_DELIVERED,
        [OUTCOME_FAILED] = MESSAGE_FAILED,   [OUTCOME_OPTED_OUT] = MESSAGE_FAILED,
    };
    const OutcomeArgs *outcome = args;
    const Message *old = txn_need(txn, &message_table, outcome->id);
    if (!old || !is_news(old, outcome))
        return old;
    Message *message = txn_edit(txn, &message_table, old);
    message->state = states[outcome->kind];
    message->trouble = pool_text(txn_pool(txn), outcome->trouble);
    if (outcome->provider_id)
        message->provider_id = pool_text(txn_pool(txn), outcome->provider_id);
    if (outbox_was_sent(message) && !message->sent_at) {
        message->sent_at = txn_now(txn);
        message->tries = 0;
    }
    if (outcome->kind == OUTCOME_OPTED_OUT && old->channel == CHANNEL_PUSH) {
        if (old->recipient)
            subscription_end(txn, old->subscriber, old->recipient);
    } else if (outcome->kind == OUTCOME_OPTED_OUT) {
        message->trouble = DELIVERY_OPTED_OUT;
        message->consent = CONSENT_STOPPED;
        message->consent_at = txn_now(txn);
    }
    bool asked_enough = message->state == MESSAGE_SENT && message->tries >= MAX_POLLS;
    message->due_at = asked_enough ? 0 : next_try(txn, message, outcome);
    return outbox_put(txn, message);
}

static const char *const outcome_names[] = {"unknown", "retry",     "sent", "delivered",
                                            "failed",  "opted-out", NULL};

static const Field outcome_fields[] = {
    FIELD(OutcomeArgs, id, ID, .required = true, .names_row_of = &message_table),
    FIELD(OutcomeArgs, claim, ID, .required = true),
    FIELD(OutcomeArgs, kind, ENUM, .names = outcome_names, .required = true),
    FIELD(OutcomeArgs, trouble, TEXT, .max = 200),
    FIELD(OutcomeArgs, provider_id, TEXT, .max = 64, PERSONAL),
    FIELD(OutcomeArgs, pause, INT, .max = INT32_MAX),
};
static const Shape outcome_shape = SHAPE(OutcomeArgs, outcome_fields);

const MutationType message_report = {
    .action = {.name = "message.report",
               .args = &outcome_shape,
               .result = &shape_empty,
               .run = report},
};

void delivery_plan(Txn *txn, const Message *next)
{
    const Message *old = outbox_get(txn, next->row.id);
    Message *message = txn_edit(txn, &message_table, next);
    message->row = old ? old->row : next->row;
    message->stale_at = txn_now(txn) + plans_fresh_for;
    outbox_put(txn, message);
}

bool delivery_holds_claim(Txn *txn, Id id, Id claim)
{
    const Message *message = outbox_get(txn, id);
    return message && message->state == MESSAGE_SENDING && id_equal(message->claim, claim);
}

void delivery_hasten(Txn *txn, Id id)
{
    const Message *old = outbox_get(txn, id);
    if (!old || old->state != MESSAGE_QUEUED || old->trouble || old->due_at <= txn_now(txn))
        return;
    Message *message = txn_edit(txn, &message_table, old);
    message->due_at = txn_now(txn);
    outbox_put(txn, message);
}

void delivery_finish(Txn *txn, Id id)
{
    const Message *old = outbox_get(txn, id);
    if (!old)
        return;
    Message *message = txn_edit(txn, &message_table, old);
    message->state = MESSAGE_DELIVERED;
    message->trouble = NULL;
    outbox_put(txn, message);
}
