#include "site/outbox.h"

#include "site/site.h"

#define SECRET .hidden_from = (ROLES_ENROLLED & ~ROLES_OWNER)

static const char *const channel_names[] = {"sms", "pager", NULL};
const char *const message_state_names[] = {"queued", "sending", "sent", "delivered",
                                           "failed", "dropped", NULL};

static const Field message_fields[] = {
    ROW_ID,
    FIELD(Message, channel, ENUM, .names = channel_names),
    FIELD(Message, topic, TEXT, .required = true),
    FIELD(Message, subject, ID),
    FIELD(Message, recipient, TEXT, SECRET),
    FIELD(Message, body, TEXT, SECRET),
    FIELD(Message, reply_to, TEXT, SECRET),
    FIELD(Message, state, ENUM, .names = message_state_names),
    FIELD(Message, trouble, TEXT),
    FIELD(Message, stale_at, TIME),
    FIELD(Message, sent_at, TIME),
    FIELD(Message, due_at, TIME, SECRET),
    FIELD(Message, forget_at, TIME, SECRET),
};
static const Shape message_shape = SHAPE(Message, message_fields);

const Table message_table = {
    .name = "messages",
    .noun = "message",
    .shape = &message_shape,
    .pulled_by = ROLES_HOSTS,
    .changes = TABLE_CHANGES(message_table, "messages"),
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

bool outbox_reaches(const Txn *txn, const char *phone, const char *pager)
{
    return (phone && has_channel(txn, CHANNEL_SMS)) ||
           ((phone || pager) && has_channel(txn, CHANNEL_PAGER));
}

Id outbox_post(Txn *txn, const Letter *letter)
{
    const Site *site = site_get(txn);
    if (!site || !outbox_reaches(txn, letter->phone, letter->pager))
        return ID_NONE;
    bool buzzes = letter->pager && has_channel(txn, CHANNEL_PAGER);
    bool stale = letter->stale_at <= txn_now(txn);
    Message *message = TXN_NEW(txn, Message);
    *message = (Message){
        .row.id = txn_new_id(txn),
        .channel = !buzzes && has_channel(txn, CHANNEL_SMS) ? CHANNEL_SMS : CHANNEL_PAGER,
        .topic = letter->topic,
        .subject = letter->subject,
        .recipient = buzzes ? letter->pager : letter->phone,
        .body = letter->body,
        .reply_to = letter->reply_to ? letter->reply_to->action.name : NULL,
        .state = stale ? MESSAGE_DROPPED : MESSAGE_QUEUED,
        .stale_at = letter->stale_at,
        .due_at = stale ? 0 : txn_now(txn),
        .forget_at = txn_made_at(txn) + DAYS(site->phone_days),
    };
    txn_put(txn, &message_table, message);
    return message->row.id;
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

void outbox_drop(Txn *txn, Id id)
{
    const Message *old = outbox_get(txn, id);
    if (!outbox_is_on_its_way(old))
        return;
    Message *message = txn_edit(txn, &message_table, old);
    message->stale_at = txn_now(txn);
    if (old->state == MESSAGE_QUEUED) {
        message->state = MESSAGE_DROPPED;
        message->due_at = 0;
    }
    txn_put(txn, &message_table, message);
}
