#include "site/guest.h"

#include <sodium.h>
#include <string.h>

typedef struct {
    uint8_t seal[16];
    Id id, show;
    int64_t expires_at; /* little-endian */
} Proof;

static const char kinds[] = {
    [ROLE_BIDDER] = 'a', [ROLE_VISITOR] = 'v', [ROLE_BUYER] = 'b', [ROLE_DINER] = 'd'};

/* A link has no use for the rest, and must fit in a text. */
static size_t proof_size(Role role)
{
    return role == ROLE_VISITOR ? sizeof(Proof) : offsetof(Proof, show);
}

static void seal(const Key *key, const char *site, Role role, Proof *proof)
{
    static const char purpose[] = "guest";
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->bytes, sizeof key->bytes, sizeof proof->seal);
    crypto_generichash_update(&state, (const uint8_t *)purpose, sizeof purpose);
    crypto_generichash_update(&state, (const uint8_t *)site, strlen(site) + 1);
    crypto_generichash_update(&state, (const uint8_t *)&kinds[role], 1);
    crypto_generichash_update(&state, (const uint8_t *)proof + sizeof proof->seal,
                              proof_size(role) - sizeof proof->seal);
    crypto_generichash_final(&state, proof->seal, sizeof proof->seal);
}

const char *guest_token(const Key *key, const char *site, Guest guest, Pool *pool)
{
    Proof proof = {
        .id = guest.id, .show = guest.show, .expires_at = GINT64_TO_LE(guest.expires_at)};
    seal(key, site, guest.role, &proof);
    g_autofree char *text = secret_encode((Bytes){(const uint8_t *)&proof, proof_size(guest.role)});
    return pool_printf(pool, "%s.%c.%s", site, kinds[guest.role], text);
}

bool guest_is_token(const char *token)
{
    const char *dot = strchr(token, '.');
    return dot && dot[1] && dot[2] == '.';
}

bool guest_read(const Key *key, const char *site, const char *token, Guest *guest)
{
    const char *dot = strchr(token, '.');
    const char *kind = guest_is_token(token) ? memchr(kinds, dot[1], sizeof kinds) : NULL;
    if (!kind || (size_t)(dot - token) != strlen(site) || !g_str_has_prefix(token, site))
        return false;
    Role role = (Role)(kind - kinds);
    Proof given = {0};
    size_t size;
    if (sodium_base642bin((uint8_t *)&given, sizeof given, dot + 3, strlen(dot + 3), NULL, &size,
                          NULL, sodium_base64_VARIANT_URLSAFE_NO_PADDING) != 0 ||
        size != proof_size(role))
        return false;
    Proof due = given;
    seal(key, site, role, &due);
    *guest = (Guest){role, given.id, given.show, GINT64_FROM_LE(given.expires_at)};
    return sodium_memcmp(due.seal, given.seal, sizeof due.seal) == 0;
}

const char *guest_page(const char *public_url, Role role, const char *token, Pool *pool)
{
    static const char *const pages[] = {
        [ROLE_BIDDER] = "bid", [ROLE_BUYER] = "order", [ROLE_DINER] = "wait"};
    return pool_printf(pool, "%s/%s#%s", public_url, pages[role], token);
}

const char *guest_link(Txn *txn, Role role, Id id)
{
    if (!txn_public_url(txn))
        return NULL;
    Guest guest = {.role = role, .id = id};
    return guest_page(txn_public_url(txn), role,
                      guest_token(txn_key(txn), txn_site(txn), guest, txn_pool(txn)),
                      txn_pool(txn));
}

bool guest_need_pages(Txn *txn)
{
    static const Reason no_pages = {409, "no_public_url", "The server has no address for guests"};
    return txn_public_url(txn) ||
           txn_refuse(txn, &no_pages,
                      "Guests' links need \"public_url\" under [messages] in usherd.conf.");
}

static const Field card_fields[] = {FIELD(LinkCard, title, TEXT, .required = true),
                                    FIELD(LinkCard, words, TEXT, .required = true),
                                    FIELD(LinkCard, link, TEXT, .required = true)};
const Shape link_card_shape = SHAPE(LinkCard, card_fields);
