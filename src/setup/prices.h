/* A price list as a grid of seat categories by ticket types. */
#pragma once

#include "tickets/price.h"

/* Texts: NULL for all seats, then the categories that the halls or the list have. */
List prices_categories(Txn *txn, const PriceList *list);

/* Texts: adult, then the others that the list has. */
List prices_types(Txn *txn, const PriceList *list);

/* The price that a cell has of its own, or NULL. */
const Price *prices_cell(const PriceList *list, const char *category, const char *type);

/* A copy of the list with that cell set, or with INT_NONE emptied. */
PriceList *prices_with(Txn *txn, const PriceList *list, Price price);
