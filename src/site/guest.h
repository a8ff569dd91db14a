/* Guests' tokens. No row holds one: the server's key signs what it is for, so it costs no write,
 * and any node can check it. It reads SITE.KIND.PROOF. */
#pragma once

#include "model/txn.h"

typedef struct {
    Role role; /* a visitor, a buyer or a diner */
    Id id;     /* the pass, the order or the party */

    /* Of a pass only. */
    Id show;
    Time expires_at;
} Guest;

const char *guest_token(const Key *key, const char *site, Guest guest, Pool *pool);

/* Whether it has the form of one, as no other token does. */
bool guest_is_token(const char *token);

/* False unless the key signed it for this site. It may have expired. */
bool guest_read(const Key *key, const char *site, const char *token, Guest *guest);

/* The page of a buyer's order or a diner's party, or NULL without a txn_public_url(). The token is
 * in the fragment, which a browser sends to nobody. */
const char *guest_link(Txn *txn, Role role, Id id);
