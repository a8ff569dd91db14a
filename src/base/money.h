/* Money is an integer in the currency's minor unit. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Money;

/* The largest price. Ten thousand of them still fit in a JSON number exactly. */
#define MONEY_MAX_PRICE ((Money)100000000000)

/* These abort on overflow, which the limits on prices and quantities rule out. */
Money money_add(Money a, Money b);
Money money_times(Money price, int64_t count);

/* The digits after the decimal mark: 0, 2 or 3. */
int money_decimals(const char *currency);

typedef struct {
    char text[32];
} MoneyText;

/* "12.50 EUR", "900 JPY". The currency is an ISO 4217 code. */
MoneyText money_text(Money amount, const char *currency);

/* "12.50", for a spreadsheet or a column of prices. */
MoneyText money_plain(Money amount, const char *currency);

/* Reads "20", "20.5" or "20,50" as typed at a till. */
bool money_parse(const char *text, const char *currency, Money *amount);
