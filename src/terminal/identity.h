/* Who a terminal is: the files that enrolment leaves in its data folder. */
#pragma once

#include "sync/link.h"
#include "sync/replica.h"

typedef struct {
    Pool *pool;
    const char *folder, *site;
    Link link; /* with the terminal's own token */
    Actor actor;
    Key key;
} Identity;

bool identity_exists(const char *folder);
Identity *identity_load(const char *folder, GError **error);
void identity_free(Identity *identity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Identity, identity_free)

/* Joins a site. If it is cut short, the same link in the same folder finishes the job. A folder
 * that has a terminal takes only a link for that very terminal. */
bool identity_enrol(const char *folder, const char *link_text, GError **error);

/* The address that answered last, or "", for the caller to free. It is kept in the folder so that
 * each command need not wait for a dead one again; failing to keep it costs only that wait. */
char *identity_last_address(const char *folder);
void identity_keep_address(const char *folder, const char *address);

/* The caller frees the replica's store, before the identity. See replica_db.h. */
bool identity_open_replica(const Identity *identity, DbOpening opening, Replica *replica,
                           GError **error);
