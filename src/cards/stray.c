#include "cards/stray.h"

#include "model/json.h"
#include "model/page.h"
#include "site/delivery.h"
#include "site/pause.h"
#include "site/site.h"

/* A payment that began this long before the backup may have ended after it. */
static const Time overlap = DAYS(1), retry_pause = SECONDS(30);

static const Field stray_fields[] = {
    ROW_ID,
    FIELD(Stray, reference, TEXT),
    FIELD(Stray, is_refund, BOOL),
    FIELD(Stray, card, ID),
    FIELD(Stray, order_id, ID),
    FIELD(Stray, amount, INT),
    FIELD(Stray, at, TIME),
};
static const Shape stray_shape = SHAPE(Stray, stray_fields);

const Table stray_table = {
    .name = "strays",
    .noun = "card payment",
    .shape = &stray_shape,
    .pulled_by = ROLES_MANAGERS,
    .changes = TABLE_CHANGES(stray_table, "strays"),
};

static const Field search_fields[] = {FIELD(StraySearch, since, TIME),
                                      FIELD(StraySearch, of_refunds, BOOL),
                                      FIELD(StraySearch, cursor, TEXT)};
const Shape stray_search_shape = SHAPE(StraySearch, search_fields);

static Id search_id(const Txn *txn)
{
    return id_of_text(pause_id(txn_site(txn)), STRAY_TOPIC);
}

static void plan(Txn *txn, const StraySearch *search, const char *trouble)
{
    delivery_plan(
        txn, &(Message){.row.id = search_id(txn),
                        .channel = CHANNEL_CARDS,
                        .topic = STRAY_TOPIC,
                        .body = json_text(&stray_search_shape, search, ROLE_OWNER, txn_pool(txn)),
                        .trouble = trouble,
                        .due_at = txn_now(txn) + (trouble ? retry_pause : 0),
                        .can_wait = true,
                        .only_reads = true});
}

static void finish(Txn *txn)
{
    Pause *pause = txn_edit(txn, &pause_table, pause_last(txn));
    pause->cards_listed_at = txn_now(txn);
    txn_put(txn, &pause_table, pause);
    delivery_finish(txn, search_id(txn));
}

void stray_start_search(Txn *txn)
{
    bool has_sold = txn_list(txn, (Scan){.index = &shows_by_start, .limit = 1}).count;
    if (has_sold && txn_channels(txn) & CHANNEL_SET(CHANNEL_CARDS))
        plan(txn, &(StraySearch){.since = MAX(0, pause_last(txn)->backup_at - overlap)}, NULL);
    else
        finish(txn);
}

/* Undoes card_units(). */
static Money amount_of(int64_t units, const char *currency)
{
    return units * 100 / card_units(100, currency);
}

static const Shape news_shape;

static const void *report(Txn *txn, const void *args)
{
    const StrayNews *news = shape_copy(&news_shape, args, txn_pool(txn));
    if (!delivery_holds_claim(txn, news->id, news->claim) || !pause_last(txn))
        return args;
    StraySearch *search = json_read_text(&stray_search_shape, outbox_get(txn, news->id)->body,
                                         JSON_LENIENT, txn_pool(txn), NULL);
    for (size_t i = 0; i < news->found.count; i++) {
        Stray *stray = (Stray *)news->found.items[i];
        stray->row.id = id_of_text(ID_NONE, stray->reference);
        stray->amount = amount_of(stray->amount, site_currency(txn));
        if (!txn_get(txn, &stray_table, stray->row.id))
            txn_put(txn, &stray_table, stray);
    }
    if (!news->trouble && !news->cursor && search->of_refunds) {
        finish(txn);
        return args;
    }
    if (!news->trouble) {
        search->of_refunds |= !news->cursor;
        search->cursor = news->cursor;
    }
    plan(txn, search, news->trouble);
    return args;
}

static const Field news_fields[] = {
    FIELD(StrayNews, id, ID),        FIELD(StrayNews, claim, ID),
    FIELD(StrayNews, trouble, TEXT), FIELD(StrayNews, found, LIST, .shape = &stray_shape),
    FIELD(StrayNews, cursor, TEXT),
};
static const Shape news_shape = SHAPE(StrayNews, news_fields);

const MutationType stray_report = {
    .action = {.name = "stray.report", .args = &news_shape, .result = &shape_empty, .run = report}};

static bool is_on_record(Txn *txn, const Stray *stray)
{
    const Card *card = txn_get(txn, &card_table, stray->card);
    if (stray->is_refund)
        return card || txn_get(txn, &payment_table, stray->card);
    List payments = payment_list(txn, stray->order_id);
    for (size_t i = 0; i < payments.count; i++)
        if (!g_strcmp0(((const Payment *)payments.items[i])->share.reference, stray->reference))
            return true;
    return card && card->state == CARD_CANCELLED && !g_strcmp0(card->intent, stray->reference);
}

List stray_list(Txn *txn)
{
    List all = txn_list(txn, (Scan){.index = &stray_table.changes});
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++)
        if (!is_on_record(txn, all.items[i]))
            all.items[kept++] = all.items[i];
    return (List){all.items, kept};
}

static Place place_of(const void *row)
{
    const Stray *stray = row;
    return (Place){stray->at, stray->row.id};
}

static int by_time(const void *a, const void *b)
{
    return table_compare(place_of(*(const void *const *)a), place_of(*(const void *const *)b));
}

static const void *list(Txn *txn, const void *args)
{
    List strays = stray_list(txn);
    if (strays.count)
        qsort(strays.items, strays.count, sizeof *strays.items, by_time);
    return page_list(txn, strays, place_of, args);
}

PAGE_SHAPE(page_shape, stray_shape);

const Action strays_query = {.name = "recovery.cards",
                             .method = "GET",
                             .route = "/recovery/cards",
                             .roles = ROLES_MANAGERS,
                             .args = &page_args_shape,
                             .result = &page_shape,
                             .run = list};
