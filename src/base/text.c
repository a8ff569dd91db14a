#include "base/text.h"

#include <string.h>

bool text_is_control(gunichar character)
{
    bool separates_or_reorders = (character >= 0x2028 && character <= 0x202e) ||
                                 (character >= 0x2066 && character <= 0x2069);
    return g_unichar_iscntrl(character) || separates_or_reorders;
}

char *text_printable(const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(out, text_is_control(character) ? '?' : character);
    }
    return g_string_free(out, FALSE);
}

/* The marks of other scripts, such as Japanese voicing or Indic vowels, make another letter. */
static bool is_accent(gunichar character)
{
    return (character >= 0x300 && character <= 0x36f) ||
           (character >= 0x591 && character <= 0x65f && g_unichar_ismark(character));
}

/* Some letters, such as ø and ł, have no accent to take off. */
static void append_plain(GString *out, gunichar character)
{
    char letter[7] = "";
    /* GLib spells ø as "oe", which is not how it is typed without the key. */
    g_unichar_to_utf8(character == 0xf8 ? 'o' : character, letter);
    bool is_latin = character > 0x7f && g_unichar_get_script(character) == G_UNICODE_SCRIPT_LATIN;
    g_autofree char *ascii = is_latin ? g_str_to_ascii(letter, "C") : NULL;
    g_string_append(out, ascii && *ascii != '?' ? ascii : letter);
}

char *text_fold(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *lower = g_utf8_casefold(text, -1);
    g_autofree char *apart = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
    GString *out = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at))
        if (!is_accent(g_utf8_get_char(at)))
            append_plain(out, g_utf8_get_char(at));
    return g_string_free(out, FALSE);
}

char *text_key(const char *name)
{
    g_autofree char *folded = text_fold(name);
    GString *key = g_string_new(NULL);
    for (const char *at = folded; *at; at = g_utf8_next_char(at))
        if (g_unichar_isalnum(g_utf8_get_char(at)) || g_unichar_ismark(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_string_free(key->len ? key : g_string_append(key, g_strstrip(folded)), FALSE);
}

bool text_matches(const char *text, const char *search)
{
    g_autofree char *haystack = text_fold(text);
    g_autofree char *needles = text_fold(search);
    g_auto(GStrv) words = g_strsplit(needles, " ", -1);
    for (char **word = words; *word; word++)
        if (!strstr(haystack, *word))
            return false;
    return true;
}

const char *text_plural(gint64 count)
{
    return count == 1 ? "" : "s";
}

const char *text_or_null(const char *text)
{
    for (const char *at = text; at && *at; at = g_utf8_next_char(at))
        if (!g_unichar_isspace(g_utf8_get_char(at)))
            return text;
    return NULL;
}

static const char *skip_to_letter(const char *text)
{
    while (*text && !g_unichar_isalnum(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

/* A mark that follows a letter, such as an Indic vowel, is part of the word. */
static const char *next_in_words(const char *letter)
{
    const char *next = g_utf8_next_char(letter);
    return g_unichar_ismark(g_utf8_get_char(next)) ? next : skip_to_letter(next);
}

bool text_same(const char *a, const char *b)
{
    for (a = skip_to_letter(a), b = skip_to_letter(b);;
         a = next_in_words(a), b = next_in_words(b)) {
        if (!*a || !*b)
            return *a == *b;
        if (g_unichar_tolower(g_utf8_get_char(a)) != g_unichar_tolower(g_utf8_get_char(b)))
            return false;
    }
}
