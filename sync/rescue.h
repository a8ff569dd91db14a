/* Carries a queue over from a damaged replica into an empty one. */
#pragma once

#include "sync/replica.h"

typedef struct Rescue Rescue;

/* `witnessed` is the replica's version when its queue was last known to change; 0 if not known. */
Rescue *rescue_new(const char *site, int64_t witnessed);
void rescue_free(Rescue *rescue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rescue, rescue_free)

/* Takes what it can from a connection, which may be NULL. */
void rescue_read(Rescue *rescue, Db *wreck);

/* The open entries, as queue_lines() gives them. */
const char *rescue_lines(Rescue *rescue);

/* Queues it all again, and then a damage_report that names the folder. */
bool rescue_write(Rescue *rescue, const Replica *fresh, const char *folder, GError **error);
