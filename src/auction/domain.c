#include "auction/bid.h"
#include "auction/bid_code.h"
#include "auction/bidder.h"
#include "auction/bidder_page.h"
#include "auction/close.h"
#include "auction/import.h"
#include "auction/live.h"
#include "auction/lot.h"
#include "auction/numbers.h"
#include "auction/winners.h"

static const Deadline lot_ends = {&lots_due, &lot_close};

const Domain auction_domain = {
    .tables = (const Table *const[]){&bidder_table, &lot_table, &bid_table, &counter_table, NULL},
    .mutations =
        (const MutationType *const[]){
            &lot_bid, &bid_void, &bid_by_code, &bid_code_renew, &lot_create, &lot_change,
            &lot_withdraw, &lot_postpone, &bidder_create, &bidder_change, &bidder_issue_token,
            &bidder_retire, &lot_import, &bidder_import, &bidder_subscribe, &bidder_link, NULL},
    .queries =
        (const Action *const[]){&lot_query, &lots_query, &bids_query, &bidder_query, &bidders_query,
                                &statement_query, &statement_csv_query, &results_csv_query,
                                &winners_query, &bidder_page_query, NULL},
    .deadlines = (const Deadline *const[]){&lot_ends, NULL},
    .streams = (const Stream *const[]){&lot_stream, NULL},
};
