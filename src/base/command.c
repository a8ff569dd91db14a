#include "base/command.h"

#include "base/completion.h"
#include "base/folder.h"
#include "base/text.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sysexits.h>
#include <unistd.h>

enum { USAGE_WIDTH = 30 };

static void list_commands(FILE *out, const Command *const *commands)
{
    const char *program = g_get_prgname();
    fprintf(out, "Usage:\n");
    for (; *commands; commands++) {
        g_autofree char *usage =
            g_strjoin(" ", program, (*commands)->name, (*commands)->operands, NULL);
        if (strlen(usage) > USAGE_WIDTH)
            fprintf(out, "  %s\n", usage);
        fprintf(out, "  %-*s %s\n", USAGE_WIDTH, strlen(usage) > USAGE_WIDTH ? "" : usage,
                (*commands)->summary);
    }
    fprintf(out, "\nEach takes --data DIR. For more, see \"%s COMMAND --help\" or the man page.\n",
            program);
}

const Command *command_find(const Command *const *commands, const char *name)
{
    while (*commands && strcmp((*commands)->name, name) != 0)
        commands++;
    return *commands;
}

/* The place of the next word that is neither an option nor the value of --data. */
static int name_place(char **argv, int at)
{
    while (argv[at] && argv[at][0] == '-')
        at += strcmp(argv[at], "--data") == 0 && argv[at + 1] ? 2 : 1;
    return at;
}

/* `named` is how many of the words name the command. */
static bool run(const Command *command, int named, char **argv, GError **error)
{
    g_autofree char *data = NULL;
    const GOptionEntry common[] = {COMMAND_DATA_OPTION(&data), {0}};
    g_autofree char *usage = g_strjoin(" ", command->name, command->operands, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, common, NULL);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    if (command->more_options)
        g_option_context_add_main_entries(context, command->more_options, NULL);

    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) wrong = NULL;
    g_autofree char *help = g_strdup_printf("see \"%s%s%s --help\"", g_get_prgname(),
                                            command->name[0] ? " " : "", command->name);
    if (!g_option_context_parse_strv(context, &words, &wrong))
        return error_set(error, ERROR_USAGE, "%s; %s", wrong->message, help);
    char **operands = words + 1 + named;
    int count = (int)g_strv_length(operands);
    if (count < command->min_operands || count > command->max_operands)
        return error_set(error, ERROR_USAGE, "usage: %s %s; %s", g_get_prgname(), g_strstrip(usage),
                         help);
    g_autofree char *folder = folder_choose(data, g_get_prgname());
    bool was_root = geteuid() == 0;
    if (!folder_become_owner(folder, error))
        return false;
    if (command->run ? command->run(folder, operands, error)
                     : command->run_as(command, folder, operands, error))
        return true;
    if (was_root && geteuid() != 0 && *error && strstr((*error)->message, g_strerror(EACCES)))
        g_prefix_error(error, "as %s, who owns %s: ", g_get_user_name(), folder);
    return false;
}

static int report(const GError *error)
{
    g_autofree char *message = text_printable(error->message);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), message);
    if (g_error_matches(error, USHER_ERROR, ERROR_UNREACHABLE))
        return EX_TEMPFAIL;
    return g_error_matches(error, USHER_ERROR, ERROR_USAGE) ? 2 : 1;
}

static bool is_help(const char *word)
{
    return g_strcmp0(word, "--help") == 0 || g_strcmp0(word, "-h") == 0;
}

/* The commands that have the word as their verb, or else the one that it is a slip for. */
static void suggest(GString *names, const Command *const *commands, const char *word)
{
    for (const Command *const *noun = commands; *noun; noun++) {
        const Command *verb = (*noun)->verbs ? command_meant((*noun)->verbs, word) : NULL;
        if (verb)
            g_string_append_printf(names, "%s\"%s\"", names->len ? " or " : "", verb->name);
    }
    const Command *near = names->len ? NULL : command_near(commands, word);
    if (near)
        g_string_append_printf(names, "\"%s\"", near->name);
}

/* A likely slip gets one line. Otherwise the reason comes last, where it stays in sight. */
static int refuse(const Command *const *commands, const char *noun, const char *word)
{
    /* What is not a plain word may be a link or a PIN, and is not repeated. */
    bool is_plain = word && g_regex_match_simple("^[A-Za-z-]{1,20}$", word, 0, 0);
    g_autoptr(GString) near = g_string_new(NULL);
    if (is_plain)
        suggest(near, commands, word);
    if (!near->len)
        list_commands(stderr, commands);
    if (!is_plain)
        return 2;
    g_autofree char *typed = noun ? g_strjoin(" ", noun, word, NULL) : g_strdup(word);
    g_autofree char *hint = g_strdup_printf("; did you mean %s?", near->str);
    g_autoptr(GError) error = NULL;
    error_set(&error, ERROR_USAGE, "there is no command \"%s\"%s", typed, near->len ? hint : "");
    return report(error);
}

static int dispatch(const Command *const *commands, char **argv)
{
    int at = name_place(argv, 1), named = argv[at] != NULL;
    const char *word = argv[at], *noun = NULL;
    bool wants_help = is_help(argv[1]);
    const Command *command = wants_help ? NULL : command_meant(commands, word ? word : "");
    if (command && command->verbs) {
        noun = command->name;
        word = argv[name_place(argv, at + 1)];
        named += word != NULL;
        wants_help = is_help(argv[at + 1]);
        commands = command->verbs;
        command = word ? command_meant(commands, word) : command->usual;
    }
    if (wants_help) {
        list_commands(stdout, commands);
        return 0;
    }
    if (!command)
        return refuse(commands, noun, word);
    g_autoptr(GError) error = NULL;
    return run(command, named, argv, &error) ? 0 : report(error);
}

int command_main(const char *program, const Command *const *commands, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_set_prgname(program);
    signal(SIGPIPE, SIG_IGN);
    umask(077);
    if (sodium_init() < 0)
        g_error("libsodium cannot start");

    if (g_strcmp0(argv[1], "--version") == 0) {
        printf("%s %s\n", program, USHER_VERSION);
        return 0;
    }
    if (g_strcmp0(argv[1], "--complete") == 0) {
        completion_print(commands, argv + 2);
        return 0;
    }
    g_auto(GStrv) words = g_strdupv(argv);
    if (g_strcmp0(argv[1], "help") == 0) {
        guint last = g_strv_length(words) - 1;
        g_free(words[1]);
        for (guint i = 1; i < last; i++)
            words[i] = words[i + 1];
        words[last] = g_strdup("--help");
    }
    return dispatch(commands, words);
}
