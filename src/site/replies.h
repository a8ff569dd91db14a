/* What recipients write back. A text comes with only a number, so each message that went to one
 * keeps its address: a keyed hash that is the same at every site. A STOP or START is noted on such
 * a message, and is forgotten with it. */
#pragma once

#include "site/outbox.h"

Id replies_address(const Key *key, const char *e164);

/* The messages of all sites that went to an address, oldest first. */
List replies_history(Txn *txn, Id address);

/* These take a history. The second gives the message that a text answers, or NULL: the last that
 * still asks, or else the last that takes answers. */
bool replies_opted_out(List history);
const Message *replies_answered(List history);

typedef struct {
    Id id; /* of the message that is answered */
    const char *text;
    Consent consent;
    const MutationType *reply_to; /* that the message names, or NULL */
} HearArgs;

/* Notes the consent, and runs `reply_to` on the text made into one clean line. Its result is empty,
 * so that a receipt can stand for it. */
extern const MutationType message_hear;
