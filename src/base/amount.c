#include "base/amount.h"

#include "base/error.h"

#include <string.h>

#define DIGITS "0123456789"
#define SPACERS " '’"

enum { MAX_BYTES = 60 };

const char *const decimal_mark_names[] = {"", "point", "comma", NULL};

static const struct {
    const char *signs, *currencies;
} signs[] = {
    {"€ e euro euros", "EUR"},
    {"$", "USD CAD AUD NZD MXN SGD HKD TWD ARS CLP COP BRL UYU"},
    {"£", "GBP EGP GIP"},
    {"¥ ￥ 円 元", "JPY CNY"},
    {"kr kr.", "SEK NOK DKK ISK"},
    {"us$", "USD"},
    {"c$ ca$", "CAD"},
    {"a$ au$", "AUD"},
    {"nz$", "NZD"},
    {"r$", "BRL"},
    {"fr fr.", "CHF"},
    {"zł", "PLN"},
    {"kč", "CZK"},
    {"ft", "HUF"},
    {"₹ rs rs.", "INR"},
    {"₩", "KRW"},
    {"₪", "ILS"},
    {"₺", "TRY"},
    {"₴", "UAH"},
    {"r", "ZAR"},
    {"kd", "KWD"},
    {"bd", "BHD"},
};

typedef struct {
    char before[MAX_BYTES + 1], number[MAX_BYTES + 1], after[MAX_BYTES + 1];
} Parts;

static bool split(const char *text, Parts *parts)
{
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(
            &pattern, g_regex_new("^(\\D*?) ?((?:(?<!\\pL)[.,])?[0-9](?:[0-9.," SPACERS "]*[0-9])?)"
                                  "(?:[.,:][-–]+|\\.)? ?(\\D*)$",
                                  0, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(text) > MAX_BYTES || !g_regex_match(pattern, text, 0, &match))
        return false;
    char *const into[] = {parts->before, parts->number, parts->after};
    for (int i = 0; i < (int)G_N_ELEMENTS(into); i++) {
        g_autofree char *part = g_match_info_fetch(match, i + 1);
        g_strlcpy(into[i], part, MAX_BYTES + 1);
    }
    return true;
}

bool amount_is_sign_of(const char *sign, const char *currency)
{
    if (!*sign || g_ascii_strcasecmp(sign, currency) == 0)
        return true;
    g_autofree char *lower = g_utf8_strdown(sign, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        g_auto(GStrv) each =
            strstr(signs[i].currencies, currency) ? g_strsplit(signs[i].signs, " ", -1) : NULL;
        if (each && g_strv_contains((const char *const *)each, lower))
            return true;
    }
    return false;
}

/* The last point or comma, or else the end. */
static char *last_mark(char *number)
{
    char *point = strrchr(number, '.'), *comma = strrchr(number, ',');
    if (point && comma)
        return MAX(point, comma);
    return point ? point : comma ? comma : strchr(number, '\0');
}

static DecimalMark mark_of(char character)
{
    return character == '.' ? MARK_POINT : character == ',' ? MARK_COMMA : MARK_UNKNOWN;
}

static DecimalMark proven_mark(char *number)
{
    const char *last = last_mark(number);
    size_t lead = strspn(number, DIGITS);
    if (strchr(number, *last) != last)
        return MARK_BOTH ^ mark_of(*last);
    bool may_be_thousands =
        number + lead == last && lead >= 1 && lead <= 3 && number[0] != '0' && strlen(last) == 4;
    return may_be_thousands ? MARK_UNKNOWN : mark_of(*last);
}

DecimalMark amount_mark(const char *text)
{
    Parts parts;
    return split(text, &parts) ? proven_mark(parts.number) : MARK_UNKNOWN;
}

/* Appends the digits of 1200, 1,200 or 1,20,000; false if they are grouped in another way. */
static bool add_whole(GString *digits, const char *at, const char *end)
{
    char gap = at[strspn(at, DIGITS)];
    for (const char *start = at; at < end; at = g_utf8_next_char(at)) {
        size_t run = strspn(at, DIGITS);
        bool first = at == start, last = at + run == end;
        if (last ? !first && run != 3 : at[run] != gap || run > 3 || run < (first ? 1 : 2))
            return false;
        g_string_append_len(digits, at, (gssize)run);
        at += run;
    }
    return true;
}

static bool read_number(char *number, const char *point, const char *currency, Money *amount,
                        GError **error)
{
    g_autoptr(GString) plain = g_string_new("0");
    const char *fraction = *point ? point + 1 : point;
    size_t places = strspn(fraction, DIGITS);
    if (!add_whole(plain, number, point) || fraction[places])
        return error_set(error, ERROR_INPUT, "has its digits grouped in an unusual way");
    while (places && fraction[places - 1] == '0')
        places--;
    if (places > (size_t)money_decimals(currency))
        return error_set(error, ERROR_INPUT, "has more decimals than %s, which has %d", currency,
                         money_decimals(currency));
    g_string_append_printf(plain, ".%.*s", (int)places, fraction);
    return (money_parse(plain->str, currency, amount) && *amount <= MONEY_MAX_PRICE) ||
           error_set(error, ERROR_INPUT, "is above the highest price, %s",
                     money_text(MONEY_MAX_PRICE, currency).text);
}

bool amount_read(const char *text, const char *currency, DecimalMark mark, Money *amount,
                 GError **error)
{
    Parts parts;
    if (!split(text, &parts))
        return error_set(error, ERROR_INPUT, "is not an amount, such as 1200 or 1,200.50");
    if (strchr(parts.before, '-') || strstr(parts.before, "−"))
        return error_set(error, ERROR_INPUT, "is negative");
    if (!amount_is_sign_of(parts.before, currency) || !amount_is_sign_of(parts.after, currency))
        return error_set(error, ERROR_INPUT, "is not an amount in %s, the site's currency",
                         currency);
    const char *last = last_mark(parts.number);
    DecimalMark written = mark_of(*last), meant = proven_mark(parts.number);
    if (written && !meant) {
        bool is_open = money_decimals(currency) == 3 ? !mark || mark == MARK_BOTH : mark & written;
        if (is_open)
            return error_set(error, ERROR_INPUT,
                             "may have thousands or decimals; write it as 1200 or 1.2, or set the "
                             "decimal mark to point or comma");
        meant = mark;
    }
    return read_number(parts.number, meant == written ? last : strchr(last, '\0'), currency, amount,
                       error);
}
