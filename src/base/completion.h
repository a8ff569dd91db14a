/* Shell completion, from the tables that dispatch and help use. */
#pragma once

#include "base/command.h"

/* Prints each word that may stand in place of the last of `words`, on a line with a tab and what
 * it means. The words follow the program's name and end in NULL. Nothing is printed where the
 * tables know of no choice, and the shell then offers files. */
void completion_print(const Command *const *commands, char **words);
