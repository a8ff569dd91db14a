/* A site with a show, a waitlist and lots; what was asked of it; and whether its store agrees. */
#pragma once

#include "tests/support/scene.h"

typedef enum { DEED_SALE, DEED_JOIN, DEED_BID, DEEDS } Deed;

typedef struct {
    Venue *venue;
    const char *show, *bidder, *lot, *desk_lot;
    Till tills[DEEDS]; /* the one that does each */
    int asked;
    GPtrArray *acknowledged[DEEDS]; /* ids */
    int64_t unheard[DEEDS];         /* rows made by terminals that died before they could say so */
    int doubts[DEEDS];              /* how many more of those there may be */
    int64_t total;                  /* of acknowledgements */
} Books;

Books *books_open(void);
void books_close(Books *books);

/* A new one, with a key of its own. */
Request books_request(Books *books, Deed deed);

/* Fails unless the answer is final. Returns the new thing's id, or NULL for a bid that came late.
 */
const char *books_hear(Books *books, Deed deed, long status, const char *body);

/* Starts `usher do` on the deed's terminal; and takes note of how it ended. */
Run *books_start_terminal(Books *books, Deed deed);
void books_hear_terminal(Books *books, Deed deed, const Run *run);

/* Once all is sent: the store has each acknowledged thing, no other that was not in doubt, and
 * passes `usherd check`. */
void books_check(Books *books);
