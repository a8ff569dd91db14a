#include "site/replies.h"

#include "base/text.h"

static const Index by_address = {.table = &message_table,
                                 .name = "messages_by_address",
                                 .match = "address",
                                 .where = "address IS NOT NULL",
                                 .order = "attempted_at",
                                 .all_sites = true};

Id replies_address(const Key *key, const char *e164)
{
    return secret_derive_id(key, "address", id_of_text(ID_NONE, e164));
}

List replies_history(Txn *txn, Id address)
{
    return txn_list(txn, (Scan){.index = &by_address, .key = address});
}

bool replies_opted_out(List history)
{
    const Message *last = NULL;
    for (size_t i = 0; i < history.count; i++) {
        const Message *message = history.items[i];
        if (!last || message->consent_at >= last->consent_at)
            last = message;
    }
    return last && last->consent == CONSENT_STOPPED;
}

static bool invites_answer(const Message *message)
{
    return message->reply_to && (outbox_was_sent(message) || message->state == MESSAGE_SENDING);
}

const Message *replies_answered(List history)
{
    const Message *best = NULL;
    for (size_t i = 0; i < history.count; i++) {
        const Message *message = history.items[i];
        if (invites_answer(message) && (!best || message->asks || !best->asks))
            best = message;
    }
    if (best)
        return best;
    return history.count ? history.items[history.count - 1] : NULL;
}

static const Field hear_fields[] = {
    FIELD(HearArgs, id, ID, .required = true),
    FIELD(HearArgs, text, TEXT, PERSONAL),
    FIELD(HearArgs, consent, ENUM, .names = consent_names),
};
static const Shape hear_shape = SHAPE(HearArgs, hear_fields);

static const void *note_consent(Txn *txn, const void *given)
{
    const HearArgs *args = given;
    const Message *old = txn_need(txn, &message_table, args->id);
    if (!old)
        return NULL;
    Message *message = txn_edit(txn, &message_table, old);
    message->consent = args->consent;
    message->consent_at = txn_now(txn);
    return outbox_put(txn, message);
}

static const MutationType message_consent = {
    .action = {.name = "message.consent",
               .args = &hear_shape,
               .result = &shape_empty,
               .run = note_consent},
};

/* Words with single spaces between, and no longer than a reply may be. */
static const char *clean_line(const char *bytes, Pool *pool)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *line = g_string_new(NULL);
    int64_t room = shape_field(&reply_args_shape, "text")->max;
    for (const char *at = valid; *at && room; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_gap = text_is_control(character) || g_unichar_isspace(character);
        if (is_gap && (!line->len || line->str[line->len - 1] == ' '))
            continue;
        g_string_append_unichar(line, is_gap ? ' ' : character);
        room--;
    }
    return g_strchomp(pool_adopt(pool, g_string_free(line, FALSE)));
}

static const void *hear(Txn *txn, const void *given)
{
    const HearArgs *args = given;
    const Message *message = txn_need(txn, &message_table, args->id);
    if (!message)
        return NULL;
    /* As a mutation of its own, it stands even if the reply is refused. */
    if (args->consent)
        txn_then(txn, &message_consent, args);
    ReplyArgs reply = {message->subject, clean_line(args->text, txn_pool(txn))};
    if (!args->reply_to || !invites_answer(message) || !reply.text[0])
        return message;
    return args->reply_to->action.run(txn, &reply);
}

const MutationType message_hear = {
    .action = {.name = "message.hear", .args = &hear_shape, .result = &shape_empty, .run = hear},
};
