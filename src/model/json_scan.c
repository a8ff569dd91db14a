#include "model/json_scan.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

enum { ESCAPE_DIGITS = 4 };

/* Counting those in strings too, which is many times quicker. */
static size_t count_all(const char *text, size_t size, char mark)
{
    size_t count = 0;
    for (const char *at = text; (at = memchr(at, mark, size - (size_t)(at - text))); at++)
        count++;
    return count;
}

static bool is_surely_small(const char *text, size_t size)
{
    if (size <= JSON_MAX_GROUPS)
        return true;
    size_t groups = count_all(text, size, '{') + count_all(text, size, '[');
    return groups <= JSON_MAX_GROUPS && groups + count_all(text, size, ',') <= JSON_MAX_VALUES;
}

bool json_scan_size(const char *text, size_t size, GError **error)
{
    if (is_surely_small(text, size))
        return true;
    size_t groups = 0, commas = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < size; i++) {
        char byte = text[i];
        is_quoted ^= byte == '"';
        i += byte == '\\';
        groups += !is_quoted && (byte == '{' || byte == '[');
        commas += !is_quoted && byte == ',';
        if (groups > JSON_MAX_GROUPS || groups + commas > JSON_MAX_VALUES)
            return error_set(error, ERROR_TOO_LARGE,
                             "JSON may have up to %d values, and %d objects and lists.",
                             JSON_MAX_VALUES, JSON_MAX_GROUPS);
    }
    return true;
}

/* How many bytes spell the character or the escape that the text starts with. */
static size_t measure(const char *text, bool *is_control)
{
    if (*text != '\\') {
        gunichar character = g_utf8_get_char_validated(text, -1);
        *is_control = g_unichar_validate(character) && text_is_control(character);
        return *is_control ? (size_t)(g_utf8_next_char(text) - text) : 1;
    }
    *is_control = text[1] && strchr("bfnrt", text[1]);
    if (text[1] != 'u')
        return text[1] ? 2 : 1;
    gunichar character = 0;
    size_t size = 2;
    for (; size < 2 + ESCAPE_DIGITS && g_ascii_isxdigit(text[size]); size++)
        character = character * 16 + (gunichar)g_ascii_xdigit_value(text[size]);
    *is_control = text_is_control(character);
    return size;
}

void json_scan_make_printable(GString *json)
{
    /* The parser refuses the other control characters, unless they are escaped. */
    static const char first_bytes[] = "\\\x7f\xc2\xe2";
    char *end = json->str;
    for (const char *at = json->str; *at;) {
        bool is_control = false;
        size_t size = strcspn(at, first_bytes);
        size = size ? size : measure(at, &is_control);
        end = is_control ? mempcpy(end, "?", 1) : (char *)memmove(end, at, size) + size;
        at += size;
    }
    g_string_truncate(json, (size_t)(end - json->str));
}
