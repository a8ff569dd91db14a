/* What tickets cost: seat category by ticket type, with a fee and tax. */
#pragma once

#include "tickets/rows.h"

#define PRICE_ADULT "adult"
#define PRICE_COMP "comp" /* always on sale, for nothing, with a supervisor's leave */

typedef struct {
    const char *category; /* NULL for all that have no price of their own */
    const char *type;
    Money price;
} Price;

typedef enum { TAX_UNSET, TAX_INCLUDED, TAX_ADDED } TaxMode;

/* Where it has no adult price, the show's own stands in. */
typedef struct {
    Row row;
    const char *name;
    List prices;      /* of Price */
    Money fee;        /* on each ticket that is not free */
    int64_t tax_rate; /* in thousandths of a percent, on the price and the fee */
    TaxMode tax;
    bool is_default; /* new shows get it unless they name another */
} PriceList;

typedef struct {
    List types;     /* texts, one for each place in the order's order; those left out are adults */
    Money discount; /* off each ticket, with a supervisor's leave; 0 or INT_NONE for none */
} Terms;

#define TERMS_FIELDS(Type)                                                                         \
    {.name = "types",                                                                              \
     .kind = FIELD_LIST,                                                                           \
     .offset = offsetof(Type, terms.types),                                                        \
     .max = ORDER_MAX_SEATS},                                                                      \
    {                                                                                              \
        .name = "discount", .kind = FIELD_INT, .offset = offsetof(Type, terms.discount),           \
        .max = MONEY_MAX_PRICE                                                                     \
    }

extern const Table price_list_table;
extern const Index price_lists_all;

/* These take a whole PriceList. A change applies to what is held or sold afterwards. */
extern const MutationType price_list_create, price_list_change;
extern const Action price_lists_query;

/* None when the site has no default. */
Id price_default_list(Txn *txn);

/* For types and categories. Only the case may differ: "A+" is not "A". */
bool price_same_name(const char *a, const char *b);

/* The ticket types of a show, as texts: adult first and comp last. */
List price_types(Txn *txn, const Show *show);

/* Before any fee or added tax, in a category that has no price of its own. */
Money price_adult(Txn *txn, const Show *show);

/* Sets the lines and total of an order that has its seats and quantity, or refuses. */
bool price_quote(Txn *txn, const Show *show, Terms terms, Order *order);

/* The total alone, or -1 in place of a refusal. */
Money price_try(Txn *txn, const Show *show, Terms terms, Order order);

/* What a place costs: a Charge for each seat category and each type but comp. */
List price_menu(Txn *txn, const Show *show);

/* price_quote() for a sale, in which comps, discounts and house seats need a supervisor. */
bool price_order(Txn *txn, const Show *show, Terms terms, Order *order);

/* For a hold that replaces a live one, whose comps, discount and house seats need no leave again.
 * `former` may be NULL. */
bool price_order_after(Txn *txn, const Show *show, Terms terms, Order *order, const Order *former);

/* An order's lines, also when it has left them out. */
List price_lines_of(Txn *txn, const Order *order);

/* The type of each of its places, as Terms has them. */
List price_types_of(Txn *txn, const Order *order);

/* The lines for an order of these tickets. */
List price_lines_from(Txn *txn, List tickets);
