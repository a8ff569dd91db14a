/* What bidders, sellers and the operator's webhook are told. */
#pragma once

#include "auction/rows.h"

/* Tells whoever led `before`, if they no longer do, and takes back an unsent notice to whoever now
 * does. */
void notices_lead_changed(Txn *txn, const Lot *before, const Lot *after);

void notices_closed(Txn *txn, const Lot *lot);
