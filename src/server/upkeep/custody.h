/* Locks that keep two programs from doing to one folder what only one may. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Negative after a failure. It is held until it is released or the process ends, however. */
typedef int Custody;

void custody_release(Custody custody);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Custody, custody_release, -1)

/* Of a server's folder: to serve from it, or to replace its store. Only nodes on PostgreSQL may
 * share it. */
Custody custody_take(const char *folder, bool is_shared, GError **error);

/* Of a file in a folder, which is made if need be. Waits until `stop`, if given, is set. */
Custody custody_wait(const char *folder, const char *name, const atomic_bool *stop, GError **error);
