/* Amounts of money as people and spreadsheets write them: 1,200.50, 1 200,50, $50, 50 €, 50,-. */
#pragma once

#include "base/money.h"

#include <glib.h>

/* A set of decimal marks. */
typedef enum { MARK_UNKNOWN, MARK_POINT, MARK_COMMA, MARK_BOTH } DecimalMark;

extern const char *const decimal_mark_names[];

/* The mark that this amount proves its writer to use. Those of a file are or-ed together. */
DecimalMark amount_mark(const char *text);

/* Whether "€" or "eur" stands for this currency. So does "". */
bool amount_is_sign_of(const char *sign, const char *currency);

/* Reads major units, up to MONEY_MAX_PRICE. `mark` matters only for the likes of 1,200. Fails with
 * ERROR_INPUT and words that can follow the text, such as "is negative". */
bool amount_read(const char *text, const char *currency, DecimalMark mark, Money *amount,
                 GError **error);
