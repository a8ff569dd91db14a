/* Guests' tokens. No row holds one: the server's key signs what it is for, so it costs no write,
 * and any node can check it. It reads SITE.KIND.PROOF. */
#pragma once

#include "model/txn.h"

typedef struct {
    Role role; /* a visitor, a buyer, a diner or a bidder */
    Id id;     /* the pass, the order, the party, or the bidder's stored token */

    /* Of a pass only. */
    Id show;
    Time expires_at;
} Guest;

const char *guest_token(const Key *key, const char *site, Guest guest, Pool *pool);

/* Whether it has the form of one, as no other token does. */
bool guest_is_token(const char *token);

/* False unless the key signed it for this site. It may have expired. */
bool guest_read(const Key *key, const char *site, const char *token, Guest *guest);

/* The page of a buyer, a diner or a bidder. The token is in the fragment, which a browser sends to
 * nobody. The second is NULL without a txn_public_url(). */
const char *guest_page(const char *public_url, Role role, const char *token, Pool *pool);
const char *guest_link(Txn *txn, Role role, Id id);

/* Refuses without a txn_public_url(). */
bool guest_need_pages(Txn *txn);

/* A link, with what to tell the guest beside its QR code. */
typedef struct {
    const char *title, *words, *link;
} LinkCard;

extern const Shape link_card_shape;
