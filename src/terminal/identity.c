#include "terminal/identity.h"

#include "base/error.h"
#include "base/folder.h"
#include "model/json.h"
#include "site/terminal.h"
#include "terminal/https.h"
#include "terminal/rebuild.h"
#include "terminal/replica_db.h"

#include <sodium.h>
#include <string.h>
#include <unistd.h>

static const char settings_file[] = "usher.conf", key_file[] = "terminal.key",
                  seed_file[] = "enrolling.key", address_file[] = "last-address";

static const char settings_template[] =
    "# Settings of this terminal; see usher(1).\n"
    "[terminal]\naddress=%s\nserver_key=%s\nsite=%s\nid=%s\nrole=%s\n";

static const char *setting(Identity *identity, GKeyFile *file, const char *name)
{
    char *value = pool_adopt(identity->pool, g_key_file_get_string(file, "terminal", name, NULL));
    return value ? g_strstrip(value) : "";
}

static bool read_settings(Identity *identity, GKeyFile *file)
{
    int role = shape_enum_value(&(Field){.names = role_names}, setting(identity, file, "role"));
    identity->actor = (Actor){.role = (Role)role, .is_terminal = true};
    identity->site = setting(identity, file, "site");
    identity->link.address = setting(identity, file, "address");
    g_auto(GStrv) addresses = link_split_addresses(identity->link.address);
    identity->link.token =
        pool_adopt(identity->pool, secret_token(&identity->key, identity->site, ID_NONE));
    return role >= 0 && id_parse(setting(identity, file, "id"), &identity->actor.id) && addresses &&
           link_token_site(identity->link.token, identity->pool) &&
           secret_decode(setting(identity, file, "server_key"), identity->pool,
                         &identity->link.key_hash) &&
           identity->link.key_hash.size;
}

bool identity_exists(const char *folder)
{
    return folder_has(folder, settings_file);
}

Identity *identity_load(const char *folder, GError **error)
{
    if (!identity_exists(folder)) {
        error_set(error, ERROR_INPUT,
                  "%s has no terminal; run \"usher enrol LINK\" or \"usher site add\" first, or "
                  "try \"usher demo\"",
                  folder);
        return NULL;
    }
    Pool *pool = pool_new();
    g_autoptr(Identity) identity = POOL_NEW(pool, Identity, 1);
    *identity = (Identity){.pool = pool, .folder = pool_text(pool, folder)};
    g_autoptr(GKeyFile) file = folder_read_settings(folder, settings_file, error);
    if (!file || !folder_read_key(folder, key_file, &identity->key, error))
        return NULL;
    if (read_settings(identity, file))
        return g_steal_pointer(&identity);
    error_set(error, ERROR_INPUT, "%s/%s needs a valid address, server_key, site, id and role",
              folder, settings_file);
    return NULL;
}

void identity_free(Identity *identity)
{
    pool_free(identity->pool);
}

char *identity_last_address(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, address_file, NULL);
    char *address;
    return g_file_get_contents(path, &address, NULL, NULL) ? address : g_strdup("");
}

void identity_keep_address(const char *folder, const char *address)
{
    folder_write(folder, address_file, address, NULL);
}

bool identity_open_replica(const Identity *identity, DbOpening opening, Replica *replica,
                           GError **error)
{
    Store *store =
        store_new(replica_db_open(identity, opening, error), store_real_world(identity->key));
    *replica = (Replica){store, identity->site, identity->actor};
    return store;
}

/* The same for one link in one folder, so that an enrolment whose answer was lost can be repeated;
 * and new for a new link, since the server may have tied the old key to another terminal. */
static bool key_for_link(const char *folder, const Link *link, Key *key, GError **error)
{
    Key seed;
    randombytes_buf(&seed, sizeof seed);
    if (folder_has(folder, seed_file)
            ? !folder_read_key(folder, seed_file, &seed, error)
            : !folder_make(folder, error) || !folder_write_key(folder, seed_file, &seed, error))
        return false;
    *key = secret_derive(&seed, "terminal", secret_token_hash(link->token));
    return true;
}

static bool finish_enrolment(const char *folder, const Key *key, const char *settings,
                             GError **error)
{
    g_autofree char *seed = g_build_filename(folder, seed_file, NULL);
    return folder_write_key(folder, key_file, key, error) &&
           folder_write(folder, settings_file, settings, error) &&
           (unlink(seed) == 0 || error_set_errno(error, "cannot remove %s", seed));
}

/* `own` is the terminal that has this key already, or is zeroed. */
static const Terminal *ask_to_enrol(const char *folder, const Link *link, const Key *key, Actor own,
                                    Pool *pool, GError **error)
{
    const char *site = link_token_site(link->token, pool);
    const Action *enrol = &terminal_enrol.action;
    Signer signer = secret_signer(key);
    EnrolArgs args = {secret_token_hash(pool_adopt(pool, secret_token(key, site, ID_NONE))),
                      {signer.public_key, sizeof signer.public_key},
                      own.id,
                      own.role};
    g_autoptr(Https) https = https_new(link);
    const char *reply =
        https_post(https,
                   (HttpsPost){.path = pool_printf(pool, "/v1/sites/%s%s", site, enrol->route),
                               .body = json_text(enrol->args, &args, ROLE_OWNER, pool)},
                   error);
    const Terminal *terminal =
        reply ? json_read_text(enrol->result, reply, JSON_LENIENT, pool, error) : NULL;
    if (terminal)
        identity_keep_address(folder, https_address(https));
    return terminal;
}

static bool refuse_folder(const char *folder, GError **error)
{
    return error_set(error, ERROR_INPUT, "%s has a terminal already; nothing was changed", folder);
}

/* It keeps its id, its key and its replica, so its queue and its tickets stay its own. */
static bool enrol_again(const char *folder, const Link *link, Pool *pool, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    if (!identity)
        return false;
    Bytes trusted = identity->link.key_hash;
    if (!g_str_equal(link_token_site(link->token, pool), identity->site) ||
        link->key_hash.size != trusted.size ||
        memcmp(link->key_hash.at, trusted.at, trusted.size) != 0)
        return refuse_folder(folder, error);
    return ask_to_enrol(folder, link, &identity->key, identity->actor, pool, error);
}

bool identity_enrol(const char *folder, const char *text, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Link link;
    Key key;
    if (!link_parse(text, pool, &link, error))
        return false;
    if (identity_exists(folder))
        return enrol_again(folder, &link, pool, error);
    if (folder_has(folder, key_file) && !folder_has(folder, seed_file))
        return refuse_folder(folder, error);
    if (!key_for_link(folder, &link, &key, error))
        return false;
    Db *db =
        db_open_sqlite(pool_printf(pool, "%s/" REBUILD_REPLICA, folder), DB_OPEN_CREATE, error);
    if (!db)
        return false;
    db->driver->close(db);

    const Terminal *terminal = ask_to_enrol(folder, &link, &key, (Actor){0}, pool, error);
    if (!terminal)
        return false;
    g_autofree char *server_key = secret_encode(link.key_hash);
    return finish_enrolment(folder, &key,
                            pool_printf(pool, settings_template, link.address, server_key,
                                        link_token_site(link.token, pool),
                                        id_text(terminal->row.id).text, role_name(terminal->role)),
                            error);
}
