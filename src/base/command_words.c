/* Which command a person means by a word that is not quite its name. */
#include "base/command.h"

#include <string.h>

/* No word here may lead to a step that does more than the word says. */
static const char *const synonyms[] = {
    "list ls",      "add new create", "change edit update",    "delete remove rm",
    "enrol enroll", "hall screen",    "production film movie", "terminal till",
};

static bool is_form_of(const char *word, const char *name)
{
    size_t typed = strlen(word), own = strlen(name), both = MIN(typed, own);
    const char *rest = (typed > own ? word : name) + both;
    return both && g_ascii_strncasecmp(word, name, both) == 0 && (!*rest || g_str_equal(rest, "s"));
}

bool command_means(const char *word, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        g_auto(GStrv) alike = g_strsplit(synonyms[i], " ", -1);
        if (!g_strv_contains((const char *const *)alike, name))
            continue;
        for (char **each = alike; *each; each++)
            if (is_form_of(word, *each))
                return true;
    }
    return is_form_of(word, name);
}

/* One letter is missing, added or wrong, or two have changed places. */
static bool is_slip_for(const char *word, const char *name)
{
    if (strlen(name) < 3)
        return false;
    while (*word && *word == *name) {
        word++;
        name++;
    }
    const char *word_rest = word + (*word != 0), *name_rest = name + (*name != 0);
    bool is_swap = *word && *name && word[0] == name[1] && word[1] == name[0];
    return g_str_equal(word_rest, name) || g_str_equal(word, name_rest) ||
           g_str_equal(word_rest, name_rest) || (is_swap && g_str_equal(word + 2, name + 2));
}

static const Command *only(const Command *const *commands, const char *word,
                           bool (*fits)(const char *word, const char *name))
{
    const Command *found = NULL;
    size_t count = 0;
    for (; *commands; commands++) {
        const char *space = strchr((*commands)->name, ' ');
        const char *name = space ? space + 1 : (*commands)->name;
        if (g_str_equal(word, name))
            return *commands;
        if (fits(word, name) && ++count)
            found = *commands;
    }
    return count == 1 ? found : NULL;
}

const Command *command_meant(const Command *const *commands, const char *word)
{
    return only(commands, word, command_means);
}

const Command *command_near(const Command *const *commands, const char *word)
{
    return only(commands, word, is_slip_for);
}
