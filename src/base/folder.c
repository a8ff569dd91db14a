#include "base/folder.h"

#include "base/error.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *folder_choose(const char *given, const char *program)
{
    if (given)
        return g_strdup(given);
    g_autofree char *of_service = g_build_filename("/var/lib", program, NULL);
    struct stat status;
    if (!g_getenv("XDG_DATA_HOME") && stat(of_service, &status) == 0 &&
        (geteuid() == 0 || geteuid() == status.st_uid))
        return g_steal_pointer(&of_service);
    return g_build_filename(g_get_user_data_dir(), program, NULL);
}

bool folder_become_owner(const char *folder, GError **error)
{
    struct stat status;
    if (geteuid() != 0 || stat(folder, &status) != 0 || status.st_uid == 0)
        return true;
    const struct passwd *user = getpwuid(status.st_uid);
    gid_t group = user ? user->pw_gid : status.st_gid;
    /* libpq looks for .pgpass there. */
    if (user)
        g_setenv("HOME", user->pw_dir, TRUE);
    return ((user ? initgroups(user->pw_name, group) : setgroups(0, NULL)) == 0 &&
            setgid(group) == 0 && setuid(status.st_uid) == 0) ||
           error_set_errno(error, "cannot become the owner of %s", folder);
}

bool folder_make(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0700) == 0 ||
           error_set_errno(error, "cannot make %s", folder);
}

bool folder_sync(const char *folder, GError **error)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool done = (fd >= 0 && fsync(fd) == 0) || error_set_errno(error, "cannot sync %s", folder);
    if (fd >= 0)
        close(fd);
    return done;
}

bool folder_has(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool folder_write(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

/* From 1, or 0. GLib's own error would quote the line, which may hold a secret, and so might a name
 * that has run on into its value. */
static int first_bad_line(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool has_heading = false;
    for (int i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (g_regex_match_simple("^\\[[^][\\x00-\\x1f]+\\]$", line, G_REGEX_RAW, 0))
            has_heading = true;
        else if (line[0] && line[0] != '#' &&
                 !(has_heading &&
                   g_regex_match_simple("^[A-Za-z_-]{1,32}\\s*=", line, G_REGEX_RAW, 0)))
            return i + 1;
    }
    return 0;
}

GKeyFile *folder_read_settings(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *text = NULL;
    size_t size;
    if (!g_file_get_contents(path, &text, &size, error))
        return NULL;
    int line = first_bad_line(text);
    if (!line && g_key_file_load_from_data(file, text, size, G_KEY_FILE_NONE, NULL))
        return g_steal_pointer(&file);
    error_set(error, ERROR_INPUT, "%s: line %d must be a [heading], or a name=value under one",
              path, MAX(line, 1));
    return NULL;
}

bool folder_write_key(const char *folder, const char *name, const Key *key, GError **error)
{
    g_autofree char *text = secret_encode((Bytes){key->bytes, sizeof key->bytes});
    return folder_write(folder, name, text, error);
}

bool folder_read_key(const char *folder, const char *name, Key *key, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    g_autoptr(Pool) pool = pool_new();
    Bytes bytes;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    if (!secret_decode(g_strstrip(text), pool, &bytes) || bytes.size != sizeof key->bytes)
        return error_set(error, ERROR_INPUT, "%s is damaged; restore it from a backup", path);
    memcpy(key->bytes, bytes.at, bytes.size);
    return true;
}
