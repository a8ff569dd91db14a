#include "base/money.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

int money_decimals(const char *currency)
{
    if (strstr("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF", currency))
        return 0;
    return strstr("BHD IQD JOD KWD LYD OMR TND", currency) ? 3 : 2;
}

static Money major_unit(int places)
{
    return places == 0 ? 1 : places == 2 ? 100 : 1000;
}

Money money_add(Money a, Money b)
{
    Money sum;
    if (__builtin_add_overflow(a, b, &sum))
        g_error("a sum of money overflowed");
    return sum;
}

Money money_times(Money price, int64_t count)
{
    Money product;
    if (__builtin_mul_overflow(price, count, &product))
        g_error("a sum of money overflowed");
    return product;
}

MoneyText money_plain(Money amount, const char *currency)
{
    MoneyText out;
    int places = money_decimals(currency);
    Money unit = major_unit(places), size = ABS(amount);
    g_snprintf(out.text, sizeof out.text, "%s%" PRId64 "%s%.*" PRId64, amount < 0 ? "-" : "",
               size / unit, places ? "." : "", places, size % unit);
    return out;
}

MoneyText money_text(Money amount, const char *currency)
{
    MoneyText out;
    g_snprintf(out.text, sizeof out.text, "%s %s", money_plain(amount, currency).text, currency);
    return out;
}

bool money_parse(const char *text, const char *currency, Money *amount)
{
    static const char digits[] = "0123456789";
    size_t places = (size_t)money_decimals(currency), whole = strspn(text, digits);
    const char *fraction = text + whole + (text[whole] == '.' || text[whole] == ',');
    size_t given = strspn(fraction, digits);
    if (fraction[given] || whole + given == 0 || whole > 15 || given > places)
        return false;
    *amount = 0;
    for (size_t i = 0; i < whole; i++)
        *amount = *amount * 10 + (text[i] - '0');
    for (size_t i = 0; i < places; i++)
        *amount = *amount * 10 + (i < given ? fraction[i] - '0' : 0);
    return true;
}
