/* The tables that a host names for a party, and the taking of them. */
#pragma once

#include "waitlist/party.h"

extern const Shape table_args_shape;

bool claim_names_any(const TableArgs *at);

/* Gives the tables that are named, or else those kept or suggested for the party, which may be
 * none. Refuses those that the party cannot have. */
bool claim_check(Txn *txn, const Party *party, const TableArgs *at, List *tables);

/* The same arguments as a stand sends them. What it checked on its own floor has happened, so it
 * names the tables and takes them whoever the server has kept them for since. */
bool claim_settle(Txn *txn, const Party *party, TableArgs *at);

/* Gives the party these tables in place of its own, and deals with those they were kept for. */
const Party *claim_seat(Txn *txn, Party *party, List tables);

/* Calls paging_displace() once for each other party that these tables were kept for. They must be
 * the rows as they were before the claimant took them. */
void claim_displace(Txn *txn, List tables, Id claimant);
