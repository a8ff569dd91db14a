/* What bidders, sellers and the operator's webhook are told. */
#pragma once

#include "auction/rows.h"

/* Tells whoever led `before`, if they no longer do, and takes back an unsent notice to whoever now
 * does. After a void it tells them too. */
void notices_lead_changed(Txn *txn, const Lot *before, const Lot *after);

void notices_closed(Txn *txn, const Lot *lot);
