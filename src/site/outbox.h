/* Messages to the outside world. A rule posts one in its own transaction, and the server sends it
 * afterwards. Terminals see how each fared, but not where it went or what it said. */
#pragma once

#include "model/action.h"

typedef enum {
    CHANNEL_SMS,
    CHANNEL_PAGER,
    CHANNEL_EVENTS,
    CHANNEL_MAIL,
    CHANNEL_PUSH,
    CHANNEL_CARDS
} Channel;

enum { CHANNEL_COUNT = CHANNEL_CARDS + 1 };

extern const char *const channel_names[];

#define CHANNEL_SET(channel) (1U << (channel))

typedef enum {
    MESSAGE_QUEUED,
    MESSAGE_SENDING, /* a node has claimed it, and the provider may have it */
    MESSAGE_SENT,
    MESSAGE_DELIVERED,
    MESSAGE_FAILED,
    MESSAGE_DROPPED, /* it went stale before it was sent */
} MessageState;

extern const char *const message_state_names[];

/* What a recipient has said about getting texts at all. */
typedef enum { CONSENT_UNSAID, CONSENT_STOPPED, CONSENT_STARTED } Consent;

extern const char *const consent_names[];

typedef struct {
    Row row;
    Channel channel;
    const char *topic;                    /* such as "party.paged" */
    Id subject;                           /* the row that it is about */
    const char *recipient, *title, *body; /* only while it is on its way */
    const char *reply_to;                 /* the mutation that takes an answer, or NULL */
    Id also;                              /* the next message that carries the same letter */
    Id subscriber;                        /* whose subscription the recipient of a push is */
    MessageState state;
    const char *trouble; /* why it failed or is late, in a few words for staff */
    Time stale_at, sent_at;
    Time due_at;    /* when a node should next work on it */
    Time forget_at; /* when all trace of the recipient goes */
    Time tidy_at;   /* when the scheduler next gives it up, or forgets */
    bool to_phone, can_wait, unvouched, asks;
    bool only_reads; /* it changes nothing outside, so a pause does not hold it */

    /* See delivery.h. */
    Id claim, attempt; /* the last claim, and the last that was made to send it */
    int64_t tries;     /* claims since it was posted, or since it was sent */
    int64_t repeats;   /* attempts that followed one in doubt */
    Time attempted_at;
    const char *provider_id;

    /* See replies.h. */
    Id address;
    Consent consent;
    Time consent_at;
} Message;

extern const Shape message_shape;
extern const Table message_table;

typedef struct {
    const char *topic;
    Id subject;
    const char *contact; /* a phone number or an e-mail address as it was typed, or NULL */
    const char *pager;   /* an address that only the pager's webhook understands, or NULL */
    Id subscriber;       /* the subscription_owner() whose browsers also get a push, or none */
    const char *title;   /* a mail's subject line; without one, the site's name */
    const char *body;    /* one line, whole without the title */
    const char *link;    /* follows the body in a text or a mail; may be NULL */
    const char *alert;   /* what a push says in place of the body; may be NULL */
    const MutationType *reply_to; /* takes ReplyArgs; may be NULL */
    Time stale_at;
    bool can_wait; /* behind messages that someone is standing by for */
    bool asks;     /* until it is dropped, a reply is to it, even if other letters have followed */

    /* A stranger typed the contact and has paid nothing, so the caps are tighter. */
    bool unvouched;
} Letter;

/* What a recipient wrote back. */
typedef struct {
    Id subject;
    const char *text;
} ReplyArgs;

extern const Shape reply_args_shape;

/* Whether outbox_post() would have a way to send to either. Never on a terminal. A contact with an
 * "@" is for mail, and must pass mail_address(); any other is taken for a phone number. */
bool outbox_reaches(const Txn *txn, const char *contact, const char *pager);

/* The id of the first message that carries it, or none when there is no way to send it. The pushes
 * follow by `also`. */
Id outbox_post(Txn *txn, const Letter *letter);

/* Posts a struct as JSON to the operator's webhook, if there is one. */
void outbox_announce(Txn *txn, const char *topic, Id subject, const Shape *shape,
                     const void *value);

/* Makes sure that no new attempt is made to send the letter. The id may be none. */
void outbox_drop(Txn *txn, Id id);

/* The message, or NULL. The id may be none. */
const Message *outbox_get(Txn *txn, Id id);

/* The same for the message that has come furthest with its letter. */
const Message *outbox_furthest(Txn *txn, Id id);

bool outbox_was_sent(const Message *message);
bool outbox_is_on_its_way(const Message *message);

/* Stores a message as the time leaves it: settled if it is too late to send, and without what is no
 * longer needed of its recipient. Every change to a message goes through this. */
const Message *outbox_put(Txn *txn, Message *message);

/* When a site is paused, gives up the letters that may have gone out since the backup and holds the
 * rest. When it reopens, lets them go. */
void outbox_review(Txn *txn);

extern const Deadline outbox_deadline;
