/* The command line of both programs. Dispatch, checks and help come from one table. */
#pragma once

#include "base/error.h"

#define USHER_VERSION "0.1.0"

typedef struct Command {
    const char *name; /* "" for the program with no subcommand; "noun verb" for a verb */
    const char *operands, *summary;
    int min_operands, max_operands;
    const GOptionEntry *options;      /* beside --data; may be NULL */
    const GOptionEntry *more_options; /* that it shares with other commands; may be NULL */
    bool (*run)(const char *folder, char **operands, GError **error);

    /* In place of `run`: for one that is made at run time, or for a noun. The verbs end in NULL. */
    bool (*run_as)(const struct Command *self, const char *folder, char **operands, GError **error);
    const struct Command *const *verbs;
    const struct Command *usual; /* what a noun does without a verb; may be NULL */
} Command;

#define COMMAND_DATA_OPTION(text)                                                                  \
    {                                                                                              \
        "data", 0, 0, G_OPTION_ARG_FILENAME, text, "The data folder", "DIR"                        \
    }

/* NULL if the table has none of that name. */
const Command *command_find(const Command *const *commands, const char *name);

/* Whether the word is the name, its plural or singular, or a usual synonym such as "ls". */
bool command_means(const char *word, const char *name);

/* The command or verb that the word means; NULL unless there is just one. */
const Command *command_meant(const Command *const *commands, const char *word);

/* The one whose name is a slip of the fingers away from the word, or NULL. */
const Command *command_near(const Command *const *commands, const char *word);

/* Runs the command that argv names, prints its error and returns the exit status: 0 done,
 * 1 refused or failed, 2 wrong usage, 75 the server cannot be reached. The table ends in NULL. */
int command_main(const char *program, const Command *const *commands, char **argv);
