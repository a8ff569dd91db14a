#include "site/outbox.h"

#include "model/json.h"
#include "site/mail_address.h"
#include "site/pause.h"
#include "site/site.h"
#include "site/subscription.h"

#include <string.h>

#define SECRET .hidden_from = ROLES_BUT_OWNER

/* How long past its time a message may stay in doubt. It is longer than any lease. */
static const Time doubt_patience = MINUTES(1);

static const Time events_fresh_for = DAYS(3);

const char *const consent_names[] = {"", "stopped", "started", NULL};
const char *const channel_names[] = {"sms", "pager", "events", "mail", "push", "cards", NULL};
const char *const message_state_names[] = {"queued", "sending", "sent", "delivered",
                                           "failed", "dropped", NULL};

static const Field message_fields[] = {
    ROW_ID,
    FIELD(Message, channel, ENUM, .names = channel_names),
    FIELD(Message, topic, TEXT, .required = true),
    FIELD(Message, subject, ID),
    FIELD(Message, recipient, TEXT, SECRET),
    FIELD(Message, title, TEXT, SECRET),
    FIELD(Message, body, TEXT, SECRET),
    FIELD(Message, reply_to, TEXT, SECRET),
    FIELD(Message, also, ID),
    FIELD(Message, subscriber, ID, SECRET),
    FIELD(Message, state, ENUM, .names = message_state_names),
    FIELD(Message, trouble, TEXT),
    FIELD(Message, stale_at, TIME),
    FIELD(Message, sent_at, TIME),
    FIELD(Message, due_at, TIME, SECRET),
    FIELD(Message, forget_at, TIME, SECRET),
    FIELD(Message, tidy_at, TIME, SECRET),
    FIELD(Message, to_phone, BOOL, SECRET),
    FIELD(Message, can_wait, BOOL, SECRET),
    FIELD(Message, unvouched, BOOL, SECRET),
    FIELD(Message, asks, BOOL, SECRET),
    FIELD(Message, only_reads, BOOL, SECRET),
    FIELD(Message, claim, ID, SECRET),
    FIELD(Message, tries, INT, SECRET),
    FIELD(Message, repeats, INT, SECRET),
    FIELD(Message, attempt, ID, SECRET),
    FIELD(Message, attempted_at, TIME, SECRET),
    FIELD(Message, provider_id, TEXT, SECRET),
    FIELD(Message, address, ID, SECRET),
    FIELD(Message, consent, ENUM, .names = consent_names, SECRET),
    FIELD(Message, consent_at, TIME, SECRET),
};
const Shape message_shape = SHAPE(Message, message_fields);

/* A host has no business with orders, cards or bidders. */
static bool is_visible(const void *row, const Actor *actor)
{
    return actor->role != ROLE_HOST || g_str_has_prefix(((const Message *)row)->topic, "party.");
}

const Table message_table = {
    .name = "messages",
    .noun = "message",
    .shape = &message_shape,
    .pulled_by = ROLES_HOSTS,
    .changes = TABLE_CHANGES(message_table, "messages"),
    .visible = is_visible,
};

static const Field reply_fields[] = {
    FIELD(ReplyArgs, subject, ID, .required = true),
    FIELD(ReplyArgs, text, TEXT, .required = true, .max = 1600, PERSONAL),
};
const Shape reply_args_shape = SHAPE(ReplyArgs, reply_fields);

static bool has_channel(const Txn *txn, Channel channel)
{
    return txn_channels(txn) & CHANNEL_SET(channel);
}

/* Fills in the channel and the recipient. */
static bool find_way(const Txn *txn, const char *contact, const char *pager, Message *message)
{
    bool buzzes = pager && has_channel(txn, CHANNEL_PAGER);
    message->to_phone = !buzzes && contact && !strchr(contact, '@');
    if (buzzes || message->to_phone) {
        message->channel = !buzzes && has_channel(txn, CHANNEL_SMS) ? CHANNEL_SMS : CHANNEL_PAGER;
        message->recipient = buzzes ? pager : contact;
    } else if (has_channel(txn, CHANNEL_MAIL)) {
        message->channel = CHANNEL_MAIL;
        message->recipient = mail_address(contact, txn_pool(txn));
    }
    return message->recipient && has_channel(txn, message->channel);
}

bool outbox_reaches(const Txn *txn, const char *contact, const char *pager)
{
    return find_way(txn, contact, pager, &(Message){0});
}

static void withhold(Message *message)
{
    message->state = MESSAGE_DROPPED;
    message->trouble = "Held back: it may have been sent before the restore";
}

static Id post(Txn *txn, Message *message)
{
    if (txn_is_echo(txn))
        withhold(message);
    message->row.id = txn_new_id(txn);
    return outbox_put(txn, pool_copy(txn_pool(txn), message, sizeof *message))->row.id;
}

/* Returns the first of their chain. */
static Id post_pushes(Txn *txn, const Letter *letter, Message push)
{
    if (id_is_none(letter->subscriber) || !has_channel(txn, CHANNEL_PUSH))
        return ID_NONE;
    push.channel = CHANNEL_PUSH;
    push.subscriber = letter->subscriber;
    push.body = letter->alert ? letter->alert : letter->body;
    List subscriptions = subscription_list(txn, letter->subscriber);
    for (size_t i = 0; i < subscriptions.count; i++) {
        push.recipient = ((const Subscription *)subscriptions.items[i])->endpoint;
        push.also = post(txn, &push);
    }
    return push.also;
}

Id outbox_post(Txn *txn, const Letter *letter)
{
    const Site *site = site_get(txn);
    if (!site)
        return ID_NONE;
    Time forget_at = (letter->can_wait ? txn_now(txn) : txn_made_at(txn)) + DAYS(site->phone_days);
    Message message = {
        .topic = letter->topic,
        .subject = letter->subject,
        .title = letter->title ? letter->title : site->name,
        .body = letter->body,
        .can_wait = letter->can_wait,
        .unvouched = letter->unvouched,
        .stale_at = MIN(letter->stale_at, forget_at - doubt_patience),
        .due_at = txn_now(txn),
        .forget_at = forget_at,
    };
    message.also = post_pushes(txn, letter, message);
    if (!find_way(txn, letter->contact, letter->pager, &message))
        return message.also;
    if (letter->link)
        message.body = pool_printf(txn_pool(txn), "%s%s%s", letter->body,
                                   message.channel == CHANNEL_MAIL ? "\n\n" : " ", letter->link);
    message.asks = letter->asks && message.channel == CHANNEL_SMS;
    message.reply_to = letter->reply_to ? letter->reply_to->action.name : NULL;
    return post(txn, &message);
}

void outbox_announce(Txn *txn, const char *topic, Id subject, const Shape *shape, const void *value)
{
    if (!has_channel(txn, CHANNEL_EVENTS))
        return;
    Message *message = TXN_NEW(txn, Message);
    *message = (Message){
        .row.id = txn_new_id(txn),
        .channel = CHANNEL_EVENTS,
        .topic = topic,
        .subject = subject,
        .body = json_text(shape, value, ROLE_OWNER, txn_pool(txn)),
        .stale_at = txn_now(txn) + events_fresh_for,
        .due_at = txn_now(txn),
    };
    outbox_put(txn, message);
}

const Message *outbox_get(Txn *txn, Id id)
{
    return id_is_none(id) ? NULL : txn_get(txn, &message_table, id);
}

bool outbox_was_sent(const Message *message)
{
    return message && (message->state == MESSAGE_SENT || message->state == MESSAGE_DELIVERED);
}

bool outbox_is_on_its_way(const Message *message)
{
    return message && (message->state == MESSAGE_QUEUED || message->state == MESSAGE_SENDING);
}

static int progress(const Message *message)
{
    if (outbox_is_on_its_way(message))
        return message->trouble ? 1 : 2;
    return outbox_was_sent(message) ? 3 : 0;
}

const Message *outbox_furthest(Txn *txn, Id id)
{
    const Message *best = outbox_get(txn, id);
    for (const Message *next = best; next; next = outbox_get(txn, next->also))
        best = progress(next) > progress(best) ? next : best;
    return best;
}

void outbox_drop(Txn *txn, Id id)
{
    for (const Message *old = outbox_get(txn, id); old; old = outbox_get(txn, old->also)) {
        if (!outbox_is_on_its_way(old) && !old->asks)
            continue;
        Message *message = txn_edit(txn, &message_table, old);
        message->stale_at = MIN(old->stale_at, txn_now(txn));
        message->asks = false;
        outbox_put(txn, message);
    }
}

static Time gives_up_at(const Message *message)
{
    return message->stale_at + (message->state == MESSAGE_SENDING ? doubt_patience : 0);
}

static void give_up(Message *message)
{
    if (message->state == MESSAGE_SENDING)
        message->trouble = "The provider never confirmed it";
    message->state = message->state == MESSAGE_SENDING ? MESSAGE_FAILED : MESSAGE_DROPPED;
}

static void forget(Message *message)
{
    message->address = ID_NONE;
    message->provider_id = NULL;
    message->consent = CONSENT_UNSAID;
    message->consent_at = 0;
}

static const Message *put(Txn *txn, Message *message, bool is_paused)
{
    if (is_paused && !message->only_reads)
        message->due_at = 0;
    if (outbox_is_on_its_way(message) && txn_now(txn) >= gives_up_at(message))
        give_up(message);
    if (outbox_is_on_its_way(message)) {
        message->tidy_at = gives_up_at(message);
        return txn_put(txn, &message_table, message);
    }
    message->recipient = message->title = message->body = NULL;
    if (txn_now(txn) >= message->forget_at)
        forget(message);
    if (message->state != MESSAGE_SENT || !message->provider_id)
        message->due_at = 0;
    bool has_trace = message->provider_id || !id_is_none(message->address);
    message->tidy_at = has_trace ? message->forget_at : 0;
    return txn_put(txn, &message_table, message);
}

const Message *outbox_put(Txn *txn, Message *message)
{
    return put(txn, message, txn_is_paused(txn));
}

static void note_if_unsettled(const Table *table G_GNUC_UNUSED, const void *row, void *ids)
{
    const Message *message = row;
    if (message->due_at || outbox_is_on_its_way(message))
        g_array_append_vals(ids, &message->row.id, 1);
}

/* Stripe's keys and a webhook's receiver drop repeats. */
void outbox_review(Txn *txn)
{
    bool is_paused = pause_is_on(txn);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(Id));
    txn_scan(txn, (Scan){.index = &message_table.changes}, note_if_unsettled, ids);
    for (guint i = 0; i < ids->len; i++) {
        const Message *old = outbox_get(txn, g_array_index(ids, Id, i));
        if (!old)
            return;
        Message *message = txn_edit(txn, &message_table, old);
        bool is_letter = old->channel != CHANNEL_CARDS && old->channel != CHANNEL_EVENTS;
        if (is_paused && is_letter && outbox_is_on_its_way(old))
            withhold(message);
        message->due_at = old->due_at ? old->due_at : txn_now(txn);
        put(txn, message, is_paused);
    }
}

static const void *tidy(Txn *txn, const void *args)
{
    const Message *old = txn_need(txn, &message_table, ((const ById *)args)->id);
    return old ? outbox_put(txn, txn_edit(txn, &message_table, old)) : NULL;
}

static const MutationType message_tidy = {
    .action = {.name = "message.tidy", .args = &shape_by_id, .result = &shape_empty, .run = tidy},
};

static const Index untidy_messages = {.table = &message_table,
                                      .name = "messages_untidy",
                                      .where = "tidy_at IS NOT NULL",
                                      .order = "tidy_at",
                                      .all_sites = true};

const Deadline outbox_deadline = {&untidy_messages, &message_tidy};
