/* Every action that the descriptors define, and the tables in tests/access/ that judge them. */
#pragma once

#include "server/route.h"

/* Of Route, without a site. A mutation that has no route is there too. Never freed. */
const GArray *actions_all(void);

#define ACTIONS_EACH(route)                                                                        \
    for (const Route *route = &g_array_index(actions_all(), Route, 0); route->action; route++)

/* With "{site}" in it. The caller frees it. */
char *actions_path(const Action *action);

typedef struct {
    const char *name;
    GStrv who;
    const char *rest;
} Ruling;

/* The lines of tests/access/FILE, ending in one without a name. Aborts if it cannot read them. */
const Ruling *actions_read_rulings(const char *file, Pool *pool);

/* The first with this name, or NULL. */
const Ruling *actions_ruling(const Ruling *rulings, const char *name);

bool actions_names(const Ruling *ruling, const char *who);
