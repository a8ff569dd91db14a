/* The server's data folder: its settings, keys and store. */
#pragma once

#include "server/front/limits.h"
#include "server/keyring.h"
#include "server/post/carriers.h"
#include "server/upkeep/backup_settings.h"
#include "sync/store.h"

#define CONFIG_CERTIFICATE "cert.pem"
#define CONFIG_PRIVATE_KEY "key.pem"
#define CONFIG_KEY "server.key"
#define CONFIG_STORE "usherd.db"
#define CONFIG_STORE_LOG CONFIG_STORE "-wal"

typedef struct {
    const char *folder;
    const char *listen; /* HOST:PORT */
    const char *host;   /* by which terminals reach it, perhaps with a port; or NULL */
    const char *certificate, *private_key; /* the operator's, or NULL */
    const char *store;                     /* a PostgreSQL URI, or NULL for SQLite in the folder */
    Key key;
    Id token_hashes[BEARER_COUNT]; /* the scraper's may be none */
    Time heartbeat;                /* of streams of events */
    Carriers carriers;
    Limits limits;
    BackupSettings backup;
} Config;

/* Fills a folder that has no server in it. `host` and `store` may be NULL. */
bool config_create(const char *folder, const char *host, const char *store, GError **error);

/* The texts go in the pool. */
bool config_load(const char *folder, Pool *pool, Config *config, GError **error);

/* The same for [server] alone, which has the tokens and certificates that a running server takes
 * up again. A mistake under another heading thus does not keep an old token alive. */
bool config_load_live(const char *folder, Pool *pool, Config *config, GError **error);

bool config_is_held_by(const Config *config, Bearer bearer, Id token_hash);
bool config_is_owners(const Config *config, Id token_hash);

/* In bytes, of a file in the folder; 0 if there is none. */
int64_t config_file_size(const Config *config, const char *name);

Db *config_open_store(const Config *config, DbOpening opening, GError **error);

/* The same, with the real clock, the server's key and its channels. */
Store *config_new_store(const Config *config, DbOpening opening, GError **error);
