#include "base/excerpt.h"

#include "base/text.h"

enum { MAX_CHARACTERS = 50 };

char *excerpt_of(const char *text)
{
    if (g_utf8_strlen(text, -1) <= MAX_CHARACTERS)
        return text_printable(text);
    g_autofree char *start = g_utf8_substring(text, 0, MAX_CHARACTERS);
    g_autofree char *cut = g_strconcat(start, "...", NULL);
    return text_printable(cut);
}
