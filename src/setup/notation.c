/* The notations of single values. */
#include "base/amount.h"
#include "base/calendar.h"
#include "base/error.h"
#include "setup/term.h"
#include "site/site.h"

#include <inttypes.h>
#include <string.h>

enum { THOUSANDTHS = 1000 };

bool notation_set(const Typing *typing, json_t *value)
{
    json_object_set_new(typing->args, typing->term->name, value);
    return true;
}

static bool read_text(const Typing *typing, const char *text, GError **error G_GNUC_UNUSED)
{
    return notation_set(typing, json_string(text));
}

static const char *write_text(Txn *txn G_GNUC_UNUSED, const Term *term, const void *row)
{
    return FIELD_AT(const char *, row, term->field);
}

static bool read_word(const Typing *typing, const char *text, GError **error)
{
    g_autofree char *word = g_ascii_strdown(text, -1);
    return read_text(typing, g_strdelimit(word, " ", '-'), error);
}

static const char *write_word(Txn *txn G_GNUC_UNUSED, const Term *term, const void *row)
{
    return term->field->names[FIELD_AT(int, row, term->field)];
}

static bool read_number(const Typing *typing, const char *text, GError **error)
{
    int64_t number;
    return g_ascii_string_to_signed(text, 10, INT64_MIN + 1, INT64_MAX, &number, NULL)
               ? notation_set(typing, json_integer(number))
               : error_set(error, ERROR_INPUT, "is not a whole number");
}

static const char *write_number(Txn *txn, const Term *term, const void *row)
{
    return pool_printf(txn_pool(txn), "%" PRId64, FIELD_AT(int64_t, row, term->field));
}

static bool read_answer(const Typing *typing, const char *text, GError **error)
{
    bool is_yes = g_ascii_strcasecmp(text, "yes") == 0;
    return is_yes || g_ascii_strcasecmp(text, "no") == 0
               ? notation_set(typing, json_boolean(is_yes))
               : error_set(error, ERROR_INPUT, "is neither yes nor no");
}

static const char *write_answer(Txn *txn G_GNUC_UNUSED, const Term *term, const void *row)
{
    return FIELD_AT(bool, row, term->field) ? "yes" : "no";
}

static bool read_time(const Typing *typing, const char *text, GError **error)
{
    Time time;
    char written[TIME_TEXT_SIZE];
    if (!calendar_read_ahead(text, site_zone(typing->txn), txn_now(typing->txn), &time, error))
        return false;
    clock_format(time, written);
    return notation_set(typing, json_string(written));
}

static const char *write_time(Txn *txn, const Term *term, const void *row)
{
    return pool_adopt(txn_pool(txn),
                      clock_local(FIELD_AT(Time, row, term->field), site_zone(txn), "%F %H:%M"));
}

static bool read_name(const Typing *typing, const char *text, GError **error)
{
    const Row *row = topic_find(typing->txn, typing->term->refers_to, text, error);
    return row && notation_set(typing, json_string(id_text(row->id).text));
}

static const char *write_name(Txn *txn, const Term *term, const void *row)
{
    const Topic *topic = term->refers_to;
    const void *named = txn_get(txn, topic->table, FIELD_AT(Id, row, term->field));
    return named ? topic_name(txn, topic, named) : "";
}

bool notation_read_amount(Txn *txn, const char *text, Money *amount, GError **error)
{
    const char *currency = site_currency(txn);
    int decimals = money_decimals(currency);
    DecimalMark mark = decimals == 2                   ? MARK_BOTH
                       : decimals && strchr(text, '.') ? MARK_POINT
                                                       : MARK_UNKNOWN;
    return amount_read(text, currency, mark, amount, error);
}

static bool read_money(const Typing *typing, const char *text, GError **error)
{
    Money amount;
    return notation_read_amount(typing->txn, text, &amount, error) &&
           notation_set(typing, json_integer(amount));
}

static const char *write_money(Txn *txn, const Term *term, const void *row)
{
    return pool_text(txn_pool(txn),
                     money_plain(FIELD_AT(Money, row, term->field), site_currency(txn)).text);
}

static bool read_percent(const Typing *typing, const char *text, GError **error)
{
    if (!g_regex_match_simple("^([0-9]{1,2}([.,][0-9]{1,3})?|100) ?%?$", text, 0, 0))
        return error_set(error, ERROR_INPUT, "is not a percentage from 0 to 100, such as 8.875");
    char *end;
    int64_t rate = g_ascii_strtoll(text, &end, 10) * THOUSANDTHS, unit = THOUSANDTHS;
    for (end += *end == '.' || *end == ','; g_ascii_isdigit(*end); end++)
        rate += g_ascii_digit_value(*end) * (unit /= 10);
    return notation_set(typing, json_integer(rate));
}

static const char *write_percent(Txn *txn, const Term *term, const void *row)
{
    return pool_printf(txn_pool(txn), "%g%%",
                       (double)FIELD_AT(int64_t, row, term->field) / THOUSANDTHS);
}

const Notation notation_money = {"AMOUNT", read_money, write_money, .is_number = true};
const Notation notation_time = {"TIME", read_time, write_time, .is_number = false};
const Notation notation_percent = {"PERCENT", read_percent, write_percent, .is_number = true};

const Notation notation_id = {"ID", read_text, NULL, .is_number = false};

const Notation *notation_for(const Term *term)
{
    static const Notation by_kind[FIELD_LIST + 1] = {
        [FIELD_INT] = {"N", read_number, write_number, .is_number = true},
        [FIELD_BOOL] = {"yes|no", read_answer, write_answer, .is_number = false},
        [FIELD_ID] = {"NAME", read_name, write_name, .is_number = false},
        [FIELD_TEXT] = {"TEXT", read_text, write_text, .is_number = false},
        [FIELD_ENUM] = {"WORD", read_word, write_word, .is_number = false},
    };
    FieldKind kind = term->field ? term->field->kind : FIELD_TEXT;
    /* An import takes its default price as text, like its cells. */
    if (term->notation && (kind == FIELD_INT || !term->notation->is_number))
        return term->notation;
    return kind == FIELD_TIME ? &notation_time : &by_kind[kind];
}
