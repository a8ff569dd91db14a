#include "server/config.h"

#include "base/error.h"
#include "base/folder.h"
#include "server/front/tls.h"
#include "server/settings.h"
#include "server/upkeep/backup_shelf.h"
#include "sync/link.h"
#include "sync/timekeeper.h"

#include <sodium.h>
#include <sys/stat.h>

enum { DEFAULT_HEARTBEAT_SECONDS = 15, MAX_HEARTBEAT_SECONDS = 60 };

static const char settings_template[] =
    "# Settings of usherd; see usherd.conf(5).\n"
    "[server]\n"
    "listen=%s:8443\n\n"
    "# The name, and the port if it differs, that goes into enrolment links.\n"
    "# For several nodes, list them with commas between.\n"
    "host=%s\n\n"
    "# A certificate chain and its key, in PEM, for clients other than terminals.\n"
    "certificate=\n"
    "private_key=\n\n"
    "# A PostgreSQL URI. Without one the store is usherd.db in this folder.\n"
    "store=%s\n\n"
    "owner_token_hash=%s\n"
    "metrics_token_hash=%s\n\n"
    "# A SQLite store is backed up hourly into backups/; to change that, add [backup].\n"
    "# Behind a proxy or load balancer, name it as \"proxies\" under [guests].\n"
    "# For texts and pagers, add [messages], [twilio] and [pager]; for cards, [stripe];\n"
    "# for e-mail, [smtp]; for notifications in browsers, [push].\n";

bool config_is_held_by(const Config *config, Bearer bearer, Id token_hash)
{
    return sodium_memcmp(&token_hash, &config->token_hashes[bearer], sizeof token_hash) == 0;
}

bool config_is_owners(const Config *config, Id token_hash)
{
    return config_is_held_by(config, BEARER_OWNER, token_hash);
}

int64_t config_file_size(const Config *config, const char *name)
{
    g_autofree char *path = g_build_filename(config->folder, name, NULL);
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

Db *config_open_store(const Config *config, DbOpening opening, GError **error)
{
    if (config->store)
        return db_open_postgres(config->store, opening, error);
    g_autofree char *path = g_build_filename(config->folder, CONFIG_STORE, NULL);
    if (opening != DB_OPEN_CREATE && !shelf_need_store(config, error))
        return NULL;
    Db *db = db_open_sqlite(path, opening, error);
    if (!db)
        shelf_advise(config, error);
    return db;
}

Store *config_new_store(const Config *config, DbOpening opening, GError **error)
{
    static Timekeeper keeper = {.steady = timekeeper_uptime};
    World world = store_real_world(config->key);
    world.keeper = &keeper;
    world.channels = config->carriers.channels;
    world.public_url = config->carriers.public_url;
    world.push = config->carriers.push;
    return store_new(config_open_store(config, opening, error), world);
}

/* A name or an address, perhaps with a port, that both a link and a certificate can carry. */
static bool is_host(const char *text)
{
    int port;
    g_autofree char *name = address_split_host(text, &port);
    return name && name[0] && port != 0 && !g_str_has_suffix(text, ":");
}

static bool are_hosts(const char *text)
{
    g_auto(GStrv) hosts = link_split_addresses(text);
    for (char **host = hosts; host && *host; host++)
        if (!is_host(*host))
            return false;
    return hosts;
}

bool config_create(const char *folder, const char *host, const char *store, GError **error)
{
    if (store && !settings_can_hold(store))
        return error_set(error, ERROR_USAGE, "--store takes a URI, on one line");
    if (host && !are_hosts(host))
        return error_set(error, ERROR_USAGE,
                         "--host takes a name or an address, such as tickets.example.org, "
                         "192.0.2.7:443 or [2001:db8::7], or several with commas between");
    if (folder_has(folder, SETTINGS_FILE))
        return error_set(error, ERROR_INPUT, "%s has a server already; nothing was changed",
                         folder);
    /* With its key too, a store is a damaged server's, not one left by an init cut short. */
    if (folder_has(folder, CONFIG_STORE) && folder_has(folder, CONFIG_KEY))
        return error_set(error, ERROR_INPUT, "%s has a store but no %s; nothing was changed",
                         folder, SETTINGS_FILE);
    Db *db =
        folder_make(folder, error)
            ? config_open_store(&(Config){.folder = folder, .store = store}, DB_OPEN_CREATE, error)
            : NULL;
    if (!db)
        return false;
    db->driver->close(db);

    Key key;
    randombytes_buf(&key, sizeof key);
    Id hashes[BEARER_COUNT];
    for (int i = 0; i < BEARER_COUNT; i++)
        if (!keyring_mint(folder, keyring_places[i].file, &hashes[i], error))
            return false;
    g_autofree char *settings = g_strdup_printf(
        settings_template, host ? "0.0.0.0" : "127.0.0.1", host ? host : "", store ? store : "",
        id_text(hashes[BEARER_OWNER]).text, id_text(hashes[BEARER_SCRAPER]).text);
    return tls_create_certificate(folder, host, error) &&
           folder_write_key(folder, CONFIG_KEY, &key, error) &&
           folder_write(folder, SETTINGS_FILE, settings, error);
}

static const char *setting(GKeyFile *file, const char *name, Pool *pool)
{
    return settings_text(file, "server", name, pool);
}

static GKeyFile *open_settings(const char *folder, GError **error)
{
    if (folder_has(folder, SETTINGS_FILE))
        return folder_read_settings(folder, SETTINGS_FILE, error);
    error_set(error, ERROR_INPUT, "%s has no server; run \"usherd init\" first", folder);
    return NULL;
}

static bool read_server(GKeyFile *file, const char *folder, Pool *pool, Config *config,
                        GError **error)
{
    *config = (Config){
        .folder = pool_text(pool, folder),
        .listen = setting(file, "listen", pool),
        .host = setting(file, "host", pool),
        .store = setting(file, "store", pool),
        .certificate = settings_path(file, "server", "certificate", folder, pool),
        .private_key = settings_path(file, "server", "private_key", folder, pool),
        .heartbeat = SECONDS(DEFAULT_HEARTBEAT_SECONDS),
    };
    for (int i = 0; i < BEARER_COUNT; i++) {
        const char *name = keyring_places[i].setting, *hash = setting(file, name, pool);
        if (hash && !id_parse(hash, &config->token_hashes[i]))
            return error_set(error, ERROR_INPUT, "%s: \"%s\" must be a UUID", SETTINGS_FILE, name);
    }
    if (!config->listen || id_is_none(config->token_hashes[BEARER_OWNER]))
        return error_set(error, ERROR_INPUT, "%s needs \"listen\" and \"owner_token_hash\"",
                         SETTINGS_FILE);
    if (config->host && !are_hosts(config->host))
        return error_set(error, ERROR_INPUT,
                         "%s: \"host\" must be names or addresses, with commas between",
                         SETTINGS_FILE);
    if (!config->certificate != !config->private_key)
        return error_set(error, ERROR_INPUT, "%s: \"certificate\" and \"private_key\" go together",
                         SETTINGS_FILE);
    return true;
}

bool config_load_live(const char *folder, Pool *pool, Config *config, GError **error)
{
    g_autoptr(GKeyFile) file = open_settings(folder, error);
    return file && read_server(file, folder, pool, config, error);
}

bool config_load(const char *folder, Pool *pool, Config *config, GError **error)
{
    g_autoptr(GKeyFile) file = open_settings(folder, error);
    if (!file || !settings_check(file, error) || !read_server(file, folder, pool, config, error))
        return false;
    return settings_seconds(file, "events", "heartbeat_seconds", MAX_HEARTBEAT_SECONDS,
                            &config->heartbeat, error) &&
           backup_settings_read(file, folder, pool, &config->backup, error) &&
           limits_read(file, pool, &config->limits, error) &&
           folder_read_key(folder, CONFIG_KEY, &config->key, error) &&
           carriers_read(file, &config->key, pool, &config->carriers, error);
}
