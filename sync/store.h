/* A connection to a store or a replica, with the views that it keeps. One thread uses it.
 * Work goes in batches: begin, use a Txn for each site, then commit or end. */
#pragma once

#include "db/db.h"
#include "model/txn.h"
#include "site/push_service.h"

typedef struct Timekeeper Timekeeper;

/* All that comes from outside, so that a test or a simulation can supply it. */
typedef struct {
    Time (*clock)(void);
    RandomFill *random;
    Key key;
    unsigned channels;      /* see txn_channels() */
    const char *public_url; /* see txn_public_url() */
    const PushSetup *push;  /* see txn_push_setup() */
    bool follows_store;     /* corrects the clock to the store's own, where it has one */
    Timekeeper *keeper;     /* or NULL, to believe the clock whatever it says */
} World;

/* The real clock and real randomness. */
World store_real_world(Key key);

typedef struct Store Store;

/* Takes over the connection; gives NULL for NULL, so that an open can be wrapped. */
Store *store_new(Db *db, World world);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* For the server's writer, whose versions terminals keep in their cursors; see history.h. */
void store_keep_history(Store *store);

/* The time to go by, and what the clock says. They differ only while that is in doubt. */
Time store_now(const Store *store);
Time store_clock(const Store *store);

/* Its World's, or NULL. */
Timekeeper *store_keeper(const Store *store);

Id store_new_id(const Store *store);

/* A failure to begin, like every later one, shows at the batch's end. */
void store_begin(Store *store, DbAccess access);

/* Locks what it can of a set of sites before a batch that writes has any Txn, and leaves in the set
 * those that it could not. It waits a moment for `first`, which is one of them. */
void store_lock(Store *store, GHashTable *sites, const char *first);

/* The batch's Txn for a site, acting as the owner at the store's time until told otherwise. */
Txn *store_txn(Store *store, const char *site);

/* Opens the Txns of these rows' sites, with one read where a read is a round trip. */
void store_expect_sites(Store *store, List rows);

/* Writes the batch whole or not at all, and raises the version of each site that it changed. */
bool store_commit(Store *store, GError **error);

/* Ends the batch without writing. False when the store failed during it. */
bool store_end(Store *store, GError **error);

/* Between batches, for a program at rest: frees the pages that the connection keeps. */
void store_shrink(Store *store);

/* Logs a batch's failure, unless this store has logged one within a minute. The next commit that
 * writes is then logged too. */
void store_log_failure(Store *store, const char *what, const GError *error);
