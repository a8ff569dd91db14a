#include "base/letters.h"

const char *letters_spell(const Key *secret, size_t length, Pool *pool)
{
    char *code = POOL_NEW(pool, char, length + 1);
    for (size_t i = 0; i < length; i++)
        code[i] = LETTERS[secret->bytes[i] % 32];
    return code;
}

char *letters_read(const char *typed)
{
    GString *code = g_string_new(NULL);
    for (const char *at = typed; *at; at++) {
        char letter = g_ascii_toupper(*at);
        if (letter != ' ' && letter != '-')
            g_string_append_c(code, letter == 'O'                    ? '0'
                                    : letter == 'I' || letter == 'L' ? '1'
                                                                     : letter);
    }
    return g_string_free(code, FALSE);
}
