/* Everything that the domains describe, in one place. Each array ends in NULL. */
#pragma once

#include "model/action.h"

const Domain *const *registry_domains(void);
const MutationType *const *registry_mutations(void);
const Action *const *registry_queries(void);

/* The tables that terminals pull from, receipts included, in the order of a pull. */
const Table *const *registry_pulled_tables(void);

/* By name, or NULL. */
const MutationType *registry_mutation(const char *name);
const Action *registry_query(const char *name);
const Table *registry_pulled_table(const char *name);
