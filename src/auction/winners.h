/* Who has to pay what, and what a sale has raised. */
#pragma once

#include "auction/statement.h"

typedef struct {
    Bidder bidder;
    int64_t lots;
    Money total;
} Winner;

typedef struct {
    const char *currency;
    int64_t sold, unsold; /* lots; withdrawn ones count as neither */
    Money total;
    List winners; /* of Winner, by paddle */
} Winnings;

/* Takes StatementArgs, and gives Winnings. Each total is that of the winner's statement. */
extern const Action winners_query;
