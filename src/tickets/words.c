#include "tickets/words.h"

#include "base/text.h"

#include <string.h>

/* A key is six letters and then a hash of the whole word, which is exact as a JSON number. */
enum { KEY_LETTERS = 6, LETTER_BITS = 6, HASH_BITS = 16 };

enum { PHONE_END = '#', PHONE_LEAST_DIGITS = 4, LOCAL_LEAST_DIGITS = 6 };

static const Field word_fields[] = {ROW_ID, FIELD(Word, order_id, ID), FIELD(Word, show, ID),
                                    FIELD(Word, word_key, INT, PERSONAL)};
static const Shape word_shape = SHAPE(Word, word_fields);

const Table word_table = {
    .name = "order_words",
    .noun = "word",
    .shape = &word_shape,
    .pulled_by = ROLES_SELLERS,
    .changes = TABLE_CHANGES(word_table, "order_words"),
};

static const Index words_by_key = {.table = &word_table,
                                   .name = "order_words_by_key",
                                   .where = "word_key IS NOT NULL",
                                   .order = "word_key"};

/* From here to the next space. */
static char *word_at(const char *at)
{
    GString *word = g_string_new(NULL);
    for (; *at && *at != ' '; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(word, g_utf8_get_char(at));
    return g_string_free(word, FALSE);
}

static void add_words(GPtrArray *words, const char *text, bool with_parts)
{
    g_autofree char *folded = text_fold(text);
    bool may_start = true;
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_isalnum(letter)) {
            may_start |= with_parts || letter == ' ';
            continue;
        }
        /* Such scripts put no space between a family name and a given one. */
        if (may_start || (with_parts && g_unichar_iswide(letter)))
            g_ptr_array_add(words, word_at(at));
        may_start = false;
    }
}

bool words_is_phone(const char *text)
{
    size_t digits = 0;
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        if (g_unichar_isalpha(g_utf8_get_char(at)) || *at == '@')
            return false;
        digits += g_ascii_isdigit(*at);
    }
    return digits >= PHONE_LEAST_DIGITS;
}

/* Without the zeros that are dialled first, or written as "(0)". */
static char *phone_digits(const char *text)
{
    GString *digits = g_string_new(NULL);
    for (const char *at = text; *at; at++)
        if (g_str_has_prefix(at, "(0)"))
            at++;
        else if (g_ascii_isdigit(*at) && (digits->len || *at != '0'))
            g_string_append_c(digits, *at);
    return g_string_free(digits, FALSE);
}

char *words_phone_end(const char *text)
{
    GString *end = g_string_new(NULL);
    g_autofree char *digits = phone_digits(text);
    g_string_append(end, g_strreverse(digits));
    while (end->len < PHONE_LEAST_DIGITS)
        g_string_append_c(end, '0');
    return g_string_free(g_string_prepend_c(end, PHONE_END), FALSE);
}

static GStrv finish(GPtrArray *words)
{
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}

static void add_whole(GPtrArray *words, const char *text)
{
    g_autofree char *digits = words_is_phone(text) ? phone_digits(text) : NULL;
    add_words(words, digits ? digits : text, false);
}

GStrv words_typed(const char *text)
{
    GPtrArray *words = g_ptr_array_new();
    add_whole(words, text);
    return finish(words);
}

static GStrv words_of(const Order *order)
{
    GPtrArray *words = g_ptr_array_new();
    if (order->name)
        add_words(words, order->name, true);
    if (order->contact)
        add_whole(words, order->contact);
    if (words_is_phone(order->contact))
        g_ptr_array_add(words, words_phone_end(order->contact));
    return finish(words);
}

static bool fits(const char *word, const char *typed)
{
    return g_str_has_prefix(word, typed) ||
           (*word == PHONE_END && strlen(word) > LOCAL_LEAST_DIGITS &&
            g_str_has_prefix(typed, word));
}

bool words_match(const Order *order, GStrv typed)
{
    g_auto(GStrv) words = words_of(order);
    for (; *typed; typed++) {
        char **word = words;
        while (*word && !fits(*word, *typed))
            word++;
        if (!*word)
            return false;
    }
    return true;
}

/* From 1 to 63. Other scripts than the Latin share the numbers above the digits'. */
static int64_t letter_number(gunichar letter)
{
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a' + 1;
    if (letter >= '0' && letter <= '9')
        return letter - '0' + 27;
    return letter == PHONE_END ? 63 : 37 + letter % 26;
}

static Scan keys_between(int64_t first, int64_t last)
{
    return (Scan){.index = &words_by_key, .after.order = first, .until = last};
}

Scan words_starting(const char *typed)
{
    int64_t key = 0;
    int free_bits = KEY_LETTERS * LETTER_BITS + HASH_BITS;
    for (const char *at = typed; *at && free_bits > HASH_BITS; at = g_utf8_next_char(at)) {
        free_bits -= LETTER_BITS;
        key |= letter_number(g_utf8_get_char(at)) << free_bits;
    }
    return keys_between(key, key + ((int64_t)1 << free_bits) - 1);
}

Scan words_exactly(const char *typed)
{
    Id hash = id_of_text(ID_NONE, typed);
    int64_t key = words_starting(typed).after.order + (hash.bytes[14] << 8 | hash.bytes[15]);
    return keys_between(key, key);
}

static Id word_id(Id order, guint number)
{
    return id_derive(ID_NONE, order, number);
}

List words_list(Txn *txn, Id order)
{
    GPtrArray *words = g_ptr_array_new();
    for (const void *word; (word = txn_get(txn, &word_table, word_id(order, words->len)));)
        g_ptr_array_add(words, (void *)word);
    return shape_list(words, txn_pool(txn));
}

void words_index(Txn *txn, const Order *order)
{
    g_auto(GStrv) words = words_of(order);
    guint count = g_strv_length(words);
    for (guint i = 0;; i++) {
        Word word = {.row.id = word_id(order->row.id, i),
                     .order_id = order->row.id,
                     .show = order->show,
                     .word_key = i < count ? words_exactly(words[i]).until : INT_NONE};
        const Word *old = txn_get(txn, &word_table, word.row.id);
        if (!old && i >= count)
            return;
        if (!old || old->word_key != word.word_key)
            txn_put(txn, &word_table, txn_edit(txn, &word_table, &word));
    }
}
