/* The words that an order is found by: a row for each, under a number made from its first letters.
 *
 * A word has only letters and digits, in lower case and without accents. "Anne-Marie" gives
 * "annemarie" and "marie". An e-mail address is one word. A phone number gives its digits, and the
 * same backwards behind a '#', since the ways of writing a number differ only at its start. */
#pragma once

#include "tickets/rows.h"

typedef struct {
    Row row;
    Id order_id, show;
    int64_t word_key; /* INT_NONE in a row that the order no longer needs */
} Word;

extern const Table word_table;

/* Brings the order's rows level with its name and contact. */
void words_index(Txn *txn, const Order *order);

/* All the rows of an order. */
List words_list(Txn *txn, Id order);

/* Digits, with only such signs as numbers are written with. The text may be NULL. */
bool words_is_phone(const char *text);

/* The words of a search, and the one for a number's end. The caller frees them. */
GStrv words_typed(const char *text);
char *words_phone_end(const char *text);

/* Whether each typed word starts one of the order's. A number also matches one that lacks its
 * country code. */
bool words_match(const Order *order, GStrv typed);

/* These have at least the rows of the words that start so, and of the word itself. */
Scan words_starting(const char *typed);
Scan words_exactly(const char *typed);
