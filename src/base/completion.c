#include "base/completion.h"

#include <stdio.h>
#include <string.h>

static void offer(const char *typed, const char *word, const char *meaning)
{
    if (word[0] && g_str_has_prefix(word, typed))
        printf("%s\t%s\n", word, meaning);
}

/* In a usage such as "door|PADDLE", the small letters are choices and the capitals are not. */
static void offer_choices(const char *typed, const char *usage)
{
    g_auto(GStrv) choices = g_strsplit_set(usage, "[|]", -1);
    for (char **choice = choices; strchr(usage, '|') && *choice; choice++)
        if (g_ascii_islower(**choice))
            offer(typed, *choice, "");
}

static void offer_commands(const char *typed, const Command *const *commands)
{
    for (; *commands; commands++) {
        const char *space = strchr((*commands)->name, ' ');
        offer(typed, space ? space + 1 : (*commands)->name, (*commands)->summary);
    }
}

/* The command may be NULL. */
static GPtrArray *options_of(const Command *command)
{
    static const GOptionEntry common[] = {
        COMMAND_DATA_OPTION(NULL), {.long_name = "help", .description = "Show the usage"}, {0}};
    const GOptionEntry *lists[] = {common, command ? command->options : NULL,
                                   command ? command->more_options : NULL};
    GPtrArray *options = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const GOptionEntry *option = lists[i]; option && option->long_name; option++)
            g_ptr_array_add(options, (void *)option);
    return options;
}

static void offer_options(const char *typed, const Command *command)
{
    g_autoptr(GPtrArray) options = options_of(command);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = options->pdata[i];
        g_autofree char *word = g_strconcat("--", option->long_name, NULL);
        offer(typed, word, option->description);
    }
}

/* The usage of the value that must follow the word, or NULL if none does. */
static const char *value_after(const char *word, const Command *command)
{
    g_autoptr(GPtrArray) options = options_of(command);
    for (guint i = 0; g_str_has_prefix(word, "--") && i < options->len; i++) {
        const GOptionEntry *option = options->pdata[i];
        if (g_str_equal(option->long_name, word + 2) && option->arg != G_OPTION_ARG_NONE)
            return option->arg_description ? option->arg_description : "";
    }
    return NULL;
}

void completion_print(const Command *const *commands, char **words)
{
    const Command *command = NULL;
    const char *value = NULL;
    guint operands = 0;
    for (; words[0] && words[1]; words++) {
        if (value || words[0][0] == '-') {
            value = value ? NULL : value_after(*words, command);
        } else if (commands) {
            g_autofree char *name =
                command ? g_strjoin(" ", command->name, *words, NULL) : g_strdup(*words);
            if (!(command = command_find(commands, name)))
                return;
            commands = command->verbs;
        } else {
            operands++;
        }
    }
    const char *typed = *words ? *words : "";
    if (value) {
        offer_choices(typed, value);
    } else if (typed[0] == '-') {
        offer_options(typed, command ? command : command_find(commands, ""));
        offer(typed, command ? "" : "--version", "Show the version");
    } else if (commands) {
        offer_commands(typed, commands);
    } else if (command) {
        g_auto(GStrv) usage = g_strsplit(command->operands, " ", -1);
        if (operands < g_strv_length(usage))
            offer_choices(typed, usage[operands]);
    }
}
