/* What the subcommands print. Users' text cannot steer the terminal. */
#pragma once

#include "setup/task.h"

/* Appends texts that end in NULL, which must outlive the array. */
void listing_add(GPtrArray *cells, const char *const *texts);

/* Aligned columns. `cells` has `columns` texts for each line, the headings first. */
void listing_print(const GPtrArray *cells, size_t columns);

void listing_print_rows(Txn *txn, const Topic *topic, List rows);

/* A secret goes alone to standard output, and the words about it to standard error. */
void listing_print_outcome(Outcome outcome);

/* Ends a command whose output is all its work: fails unless standard output has taken it whole. */
bool listing_flush(GError **error);
