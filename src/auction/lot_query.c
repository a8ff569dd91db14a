/* Reading lots. */
#include "auction/lot.h"
#include "model/page.h"

static const void *get(Txn *txn, const void *args)
{
    return txn_need(txn, &lot_table, ((const ById *)args)->id);
}

const Action lot_query = {.name = "lot",
                          .method = "GET",
                          .route = "/auctions/{id}",
                          .roles = ROLES_DESK | ROLES_BIDDING,
                          .args = &lot_id_shape,
                          .result = &lot_shape,
                          .run = get};

typedef struct {
    PageArgs page;
    int state;
} ListArgs;

static const Field list_fields[] = {
    FIELD(ListArgs, state, ENUM, .names = (const char *const[]){"", "open", "closed", NULL})};
static const Shape list_shape = SHAPE(ListArgs, list_fields, .base = &page_args_shape);

static const void *list(Txn *txn, const void *given)
{
    static const Index *const indexes[] = {&lots_by_number, &lots_open, &lots_closed};
    const ListArgs *args = given;
    return page_scan(txn, (Scan){.index = indexes[args->state]}, &args->page);
}

PAGE_SHAPE(page_shape, lot_shape);

const Action lots_query = {.name = "lots",
                           .method = "GET",
                           .route = "/auctions",
                           .roles = ROLES_DESK | ROLES_BIDDING,
                           .args = &list_shape,
                           .result = &page_shape,
                           .run = list};
