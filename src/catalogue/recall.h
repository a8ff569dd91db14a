/* Getting a show's seats back from the tills, before a change that they could sell against. */
#pragma once

#include "tickets/seatmap.h"

/* Takes a ById. Recalls all of a show's allotments, and keeps tills from restocking for a while. */
extern const MutationType recall_stock;

/* Refuses because this terminal still has seats for the show. Returns NULL. */
const void *recall_refuse(Txn *txn, Id show, Id terminal);

/* Asks for all of a show's stock, of which there must be some, and refuses as above. */
const void *recall_all(Txn *txn, House house);
