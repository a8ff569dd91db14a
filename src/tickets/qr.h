/* What a ticket's QR code says: the ticket, its show and its issue, under an Ed25519 signature that
 * also covers the site. Whoever shows or prints a ticket signs it, so no row holds a signature.
 *
 * A scanner types it as a keyboard would. Its sixteen letters are on the same keys in QWERTY,
 * QWERTZ and AZERTY layouts, and their case means nothing. */
#pragma once

#include "tickets/rows.h"

enum { QR_LENGTH = 206 };

typedef struct {
    Id ticket, show;
    int64_t issue;
    Id signer; /* a selling terminal, perhaps revoked since; none for the server or a typed code */
} Stub;

/* With this program's key, in the Txn's pool. */
const char *qr_sign(Txn *txn, const Ticket *ticket);

/* False unless the server or one of the site's selling terminals signed just this. */
bool qr_verify(Txn *txn, const char *text, Stub *stub);

/* Any bytes in those letters, and back. */
const char *qr_spell(Bytes bytes, Pool *pool);
bool qr_unspell(const char *text, Pool *pool, Bytes *bytes);
