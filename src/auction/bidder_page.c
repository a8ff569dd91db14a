#include "auction/bidder_page.h"

#include "auction/bidder.h"
#include "auction/statement.h"
#include "model/json.h"
#include "model/prefetch.h"
#include "site/guest.h"
#include "site/outbox.h"
#include "site/site.h"
#include "site/token.h"

#include <inttypes.h>

static const Reason unreachable = {409, "no_contact", "There is no way to send it"};

static bool has_token(Txn *txn, const Bidder *bidder)
{
    const Token *token =
        id_is_none(bidder->token) ? NULL : txn_get(txn, &token_table, bidder->token);
    return token && !token->revoked;
}

const char *bidder_page_link(Txn *txn, const Bidder *bidder)
{
    return txn_public_url(txn) && has_token(txn, bidder)
               ? guest_link(txn, ROLE_BIDDER, bidder->token)
               : NULL;
}

typedef struct {
    const char *title, *words, *public_url;
    Id token_id;
} Unlinked;

static const Field unlinked_fields[] = {FIELD(Unlinked, title, TEXT), FIELD(Unlinked, words, TEXT),
                                        FIELD(Unlinked, public_url, TEXT),
                                        FIELD(Unlinked, token_id, ID)};
static const Shape unlinked_shape = SHAPE(Unlinked, unlinked_fields);

static const Field link_fields[] = {FIELD(BidderLinkArgs, id, ID, .required = true),
                                    FIELD(BidderLinkArgs, send, BOOL)};
static const Shape link_shape = SHAPE(BidderLinkArgs, link_fields);

static bool send_link(Txn *txn, const Bidder *bidder)
{
    if (!outbox_reaches(txn, bidder->contact, NULL))
        return txn_refuse(txn, &unreachable, "%s has no contact that this server can send to.",
                          bidder->name);
    const char *body = pool_printf(txn_pool(txn), "%s: bid as paddle %" PRId64 " with your link:",
                                   site_get(txn)->name, bidder->paddle);
    outbox_post(txn, &(Letter){.topic = "auction.link",
                               .subject = bidder->row.id,
                               .contact = bidder->contact,
                               .body = body,
                               .link = bidder_page_link(txn, bidder),
                               .stale_at = txn_now(txn) + DAYS(1),
                               .can_wait = true});
    return true;
}

static const void *make_link(Txn *txn, const void *given)
{
    const BidderLinkArgs *args = given;
    const Bidder *bidder = guest_need_pages(txn) ? bidder_acting(txn, args->id) : NULL;
    if (bidder && !has_token(txn, bidder))
        bidder = bidder_issue_token.action.run(txn, &(ById){args->id});
    if (!bidder || (args->send && !send_link(txn, bidder)))
        return NULL;
    Unlinked *card = TXN_NEW(txn, Unlinked);
    *card = (Unlinked){
        .title = pool_printf(txn_pool(txn), "Paddle %" PRId64 ": %s", bidder->paddle, bidder->name),
        .words = "Scan this to watch and bid. Keep it to yourself: whoever has it bids as you.",
        .public_url = txn_public_url(txn),
        .token_id = bidder->token};
    return card;
}

const MutationType bidder_link = {
    .action = {.name = "bidder.link",
               .method = "POST",
               .route = "/bidders/{id}/link",
               .roles = ROLES_DESK,
               .args = &link_shape,
               .result = &unlinked_shape,
               .run = make_link},
    .unreported = true,
    .reveals = REVEALS_LINK,
};

const char *bidder_page_reveal(const Key *key, const char *site, const char *answer, Pool *pool)
{
    const Unlinked *card = json_read_text(&unlinked_shape, answer, JSON_LENIENT, pool, NULL);
    Guest guest = {.role = ROLE_BIDDER, .id = card->token_id};
    return guest_page(card->public_url, guest.role, guest_token(key, site, guest, pool), pool);
}

typedef struct {
    Id lot;
    Money amount; /* of their highest bid that stands */
} Stake;

static const Field stake_fields[] = {FIELD(Stake, lot, ID), FIELD(Stake, amount, INT)};
static const Shape stake_shape = SHAPE(Stake, stake_fields);

typedef struct {
    Statement statement;
    const char *site_name, *timezone;
    List bids; /* of Stake */
    List lost; /* of Lot */
} MyBidder;

static const Field statement_fields[] = {STATEMENT_FIELDS};
static const Shape statement_shape =
    SHAPE(Statement, statement_fields, .base = &bidder_outline_shape);
static const Field my_fields[] = {
    FIELD(MyBidder, site_name, TEXT),
    FIELD(MyBidder, timezone, TEXT),
    FIELD(MyBidder, bids, LIST, .shape = &stake_shape),
    FIELD(MyBidder, lost, LIST, .shape = &lot_outline_shape),
};
static const Shape my_shape = SHAPE(MyBidder, my_fields, .base = &statement_shape);

static void note_bid(const Table *table G_GNUC_UNUSED, const void *row, void *stakes)
{
    const Bid *bid = row;
    const Stake *old = g_hash_table_lookup(stakes, &bid->lot);
    if (bid->state == BID_PLACED && (!old || old->amount < bid->amount))
        g_hash_table_add(stakes, g_memdup2(&(Stake){bid->lot, bid->amount}, sizeof(Stake)));
}

static void add_bids(Txn *txn, MyBidder *mine)
{
    Pool *pool = txn_pool(txn);
    Id bidder = mine->statement.bidder.row.id;
    g_autoptr(GHashTable) stakes = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL);
    txn_scan(txn, (Scan){.index = &bids_by_bidder, .key = bidder}, note_bid, stakes);
    GPtrArray *bids = g_ptr_array_new(), *lost = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, stakes);
    for (void *stake; g_hash_table_iter_next(&each, &stake, NULL);)
        prefetch_expect(txn, &lot_table, ((const Stake *)stake)->lot);
    g_hash_table_iter_init(&each, stakes);
    for (void *stake; g_hash_table_iter_next(&each, &stake, NULL);) {
        const Lot *lot = txn_get(txn, &lot_table, ((const Stake *)stake)->lot);
        g_ptr_array_add(bids, pool_copy(pool, stake, sizeof(Stake)));
        if (lot && lot->state == LOT_CLOSED && !id_equal(lot->winner, bidder))
            g_ptr_array_add(lost, (void *)lot);
    }
    mine->bids = shape_list(bids, pool);
    mine->lost = shape_list(lost, pool);
}

static const void *get(Txn *txn, const void *args G_GNUC_UNUSED)
{
    const Statement *statement = statement_query.run(txn, &(StatementArgs){0});
    if (!statement)
        return NULL;
    MyBidder *mine = TXN_NEW(txn, MyBidder);
    *mine = (MyBidder){
        .statement = *statement, .site_name = site_get(txn)->name, .timezone = site_zone(txn)};
    add_bids(txn, mine);
    return mine;
}

const Action bidder_page_query = {.name = "bidder.page",
                                  .method = "GET",
                                  .route = "/my/bidder",
                                  .roles = ROLE_SET(ROLE_BIDDER),
                                  .args = &shape_empty,
                                  .result = &my_shape,
                                  .server_only = true,
                                  .run = get};
