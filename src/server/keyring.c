#include "server/keyring.h"

#include "base/error.h"
#include "base/folder.h"
#include "server/settings.h"

#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

const KeyringPlace keyring_places[BEARER_COUNT] = {
    [BEARER_OWNER] = {"owner.token", "owner_token_hash"},
    [BEARER_SCRAPER] = {"metrics.token", "metrics_token_hash"},
};

bool keyring_mint(const char *folder, const char *name, Id *hash, GError **error)
{
    Key key;
    randombytes_buf(&key, sizeof key);
    g_autofree char *token = secret_token(&key, NULL, ID_NONE);
    g_autofree char *line = g_strconcat(token, "\n", NULL);
    *hash = secret_token_hash(token);
    return folder_write(folder, name, line, error);
}

Id keyring_hash_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *token = NULL;
    return g_file_get_contents(path, &token, NULL, NULL) ? secret_token_hash(g_strstrip(token))
                                                         : ID_NONE;
}

static bool put_in_place(int directory, const char *draft, const char *name, GError **error)
{
    return (renameat(directory, draft, directory, name) == 0 && fsync(directory) == 0) ||
           error_set_errno(error, "cannot rename %s to %s", draft, name);
}

static bool rotate(const char *folder, int directory, KeyringPlace place, Id *hash, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GKeyFile) settings = folder_read_settings(folder, SETTINGS_FILE, error);
    if (!settings)
        return false;
    const char *draft = pool_printf(pool, "%s.new", place.file);
    bool was_cut_short = g_strcmp0(settings_text(settings, "server", place.setting, pool),
                                   id_text(keyring_hash_in(folder, draft)).text) == 0;
    return (!was_cut_short || put_in_place(directory, draft, place.file, error)) &&
           keyring_mint(folder, draft, hash, error) &&
           settings_replace(folder, "server", place.setting, id_text(*hash).text, error) &&
           put_in_place(directory, draft, place.file, error);
}

bool keyring_rotate(const char *folder, Bearer bearer, Id *hash, GError **error)
{
    int directory = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory < 0)
        return error_set_errno(error, "cannot open %s", folder);
    bool rotated = flock(directory, LOCK_EX | LOCK_NB) == 0
                       ? rotate(folder, directory, keyring_places[bearer], hash, error)
                       : error_set(error, ERROR_SYSTEM, "another command is changing %s", folder);
    close(directory);
    return rotated;
}
