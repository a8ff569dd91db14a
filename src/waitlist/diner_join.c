/* Joining from the code at the door. */
#include "site/guest.h"
#include "site/site.h"
#include "waitlist/diner.h"
#include "waitlist/party.h"
#include "waitlist/standing.h"

#include <string.h>

/* A name goes into a text to a number that nobody has checked, so it is kept short. A longer list
 * is not joined by strangers, so that they cannot fill it for the hosts too. */
enum { MAX_NAME = 40, MAX_SIZE = 20, MAX_QUEUE = 500, LEAST_DIGITS = 5 };

static const Site *need_site(Txn *txn)
{
    const Site *site = site_get(txn);
    if (site && site->public_joins == SWITCH_ON)
        return site;
    return txn_refuse(txn, &reason_list_closed,
                      "This list cannot be joined from a phone. Please ask the host.");
}

static const char *why_closed(Txn *txn)
{
    return floor_get(txn)->queue->len >= MAX_QUEUE ? "The list is full. Please ask the host."
                                                   : party_why_closed(txn);
}

typedef struct {
    const char *site_name, *closed, *wait;
    int64_t size, max_size, parties;
    bool sends_texts;
} Offer;

static const Field size_fields[] = {
    FIELD(Offer, size, INT, .min = 1, .max = MAX_SIZE, .fallback = 2)};
static const Shape size_shape = SHAPE(Offer, size_fields);
static const Field offer_fields[] = {
    FIELD(Offer, site_name, TEXT), FIELD(Offer, closed, TEXT), FIELD(Offer, wait, TEXT),
    FIELD(Offer, max_size, INT),   FIELD(Offer, parties, INT), FIELD(Offer, sends_texts, BOOL),
};
static const Shape offer_shape = SHAPE(Offer, offer_fields, .base = &size_shape);

static const void *offer(Txn *txn, const void *args)
{
    const Site *site = need_site(txn);
    if (!site)
        return NULL;
    Offer *made = TXN_NEW(txn, Offer);
    *made = (Offer){.site_name = site->name,
                    .closed = why_closed(txn),
                    .size = ((const Offer *)args)->size,
                    .max_size = MAX_SIZE,
                    .parties = floor_get(txn)->queue->len,
                    .sends_texts = outbox_reaches(txn, "any number", NULL)};
    if (!made->closed)
        made->wait = estimate_text(estimate_newcomer(txn, made->size, NULL), txn_pool(txn));
    return made;
}

const Action diner_offer_query = {.name = "diner.offer",
                                  .method = "GET",
                                  .route = "/join",
                                  .roles = ROLE_SET(ROLE_ANYONE),
                                  .args = &size_shape,
                                  .result = &offer_shape,
                                  .server_only = true,
                                  .is_public = true,
                                  .run = offer};

static const Field join_fields[] = {
    FIELD(JoinArgs, name, TEXT, .required = true, .min = 1, .max = MAX_NAME),
    FIELD(JoinArgs, size, INT, .required = true, .min = 1, .max = MAX_SIZE),
    PARTY_PHONE(JoinArgs),
};
static const Shape join_shape = SHAPE(JoinArgs, join_fields);

static bool looks_like_phone(const char *text)
{
    size_t digits = 0;
    for (const char *at = text; *at; at++)
        digits += g_ascii_isdigit(*at);
    return digits >= LEAST_DIGITS && !text[strspn(text, "0123456789+-()./ ")];
}

static const void *join(Txn *txn, const void *given)
{
    JoinArgs args = *(const JoinArgs *)given;
    if (!need_site(txn))
        return NULL;
    const char *closed = why_closed(txn);
    if (closed)
        return txn_refuse(txn, &reason_list_closed, "%s", closed);
    if (args.phone && *args.phone && !looks_like_phone(args.phone))
        return txn_refuse(txn, &reason_invalid, "That is not a phone number.");
    args.quote_minutes = args.quote_low = args.quote_high = INT_NONE;
    const Standing *standing = party_join.action.run(txn, &args);
    return standing ? &standing->party.row.id : NULL;
}

const MutationType diner_join_list = {
    .action = {.name = "diner.join",
               .method = "POST",
               .route = "/join",
               .roles = ROLE_SET(ROLE_ANYONE),
               .args = &join_shape,
               .result = &shape_by_id,
               .is_public = true,
               .needs_proof = true,
               .run = join},
    .creates = true,
    .reveals = REVEALS_PARTY,
};

static const void *door_link(Txn *txn, const void *args G_GNUC_UNUSED)
{
    if (!guest_need_pages(txn))
        return NULL;
    if (site_get(txn)->public_joins != SWITCH_ON)
        return txn_refuse(txn, &reason_list_closed,
                          "Guests cannot join from their phones until a manager turns on the "
                          "site's \"public_joins\".");
    LinkCard *card = TXN_NEW(txn, LinkCard);
    *card = (LinkCard){
        .title = "Join the waitlist",
        .words = "Scan this with your phone's camera to see the wait and take a place.",
        .link = pool_printf(txn_pool(txn), "%s/join#%s", txn_public_url(txn), txn_site(txn))};
    return card;
}

const MutationType diner_door_link = {
    .action = {.name = "waitlist.link",
               .method = "POST",
               .route = "/waitlist-link",
               .roles = ROLES_HOSTS,
               .args = &shape_empty,
               .result = &link_card_shape,
               .run = door_link},
    .unreported = true,
};
