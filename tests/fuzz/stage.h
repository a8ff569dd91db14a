/* The site that every input meets: shows, orders, a restaurant, an auction, and a terminal of each
 * role. The till has a sale in its queue. */
#pragma once

#include "tests/support/rig_till.h"

#define STAGE_URL "https://kino.invalid"
#define STAGE_PHONE "+358405550199"

void stage_open(void);

/* Takes back all that has happened since. */
void stage_reset(void);

/* For a role up to ROLE_MANAGER. */
RigTill *stage_till(Role role);
Actor stage_actor(Role role);

/* By its name, or else ROLE_OWNER. */
Role stage_role(const char *word);

/* What $word stands for, or NULL. */
const char *stage_value(const char *word);

/* Every such word, without its $. The caller frees the list. */
GList *stage_names(void);

GString *stage_expand(const char *text, size_t size);
