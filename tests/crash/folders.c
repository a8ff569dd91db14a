/* Settings, keys and identities are written outside SQLite, so their syncs are watched here. */
#include "base/folder.h"
#include "server/config.h"
#include "terminal/identity.h"
#include "tests/crash/crash.h"
#include "tests/support/scene.h"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* While a test watches: the files that were synced, and the names that their folders had then. */
static GHashTable *lasting;

static char *inode_of(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? g_strdup_printf("%ju", (uintmax_t)file.st_ino) : g_strdup("");
}

static char *entry_of(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *holder = inode_of(folder), *file = inode_of(path);
    return g_strjoin("/", holder, name, file, NULL);
}

/* Takes the C library's place for the whole program, GLib included. */
int fsync(int fd)
{
    if (lasting) {
        g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
        g_autoptr(GDir) names = g_dir_open(path, 0, NULL);
        g_hash_table_add(lasting, inode_of(path));
        for (const char *name; names && (name = g_dir_read_name(names));)
            g_hash_table_add(lasting, entry_of(path, name));
    }
    return (int)syscall(SYS_fsync, fd);
}

/* Returns how many files there are, besides SQLite's. */
static int assert_lasts(Venue *venue, const char *folder, const char *name)
{
    const char *path = venue_text(venue, "%s/%s", folder, name);
    if (!g_hash_table_contains(lasting, venue_keep(venue, entry_of(folder, name))))
        fail_msg("the name %s was not synced", path);
    g_autoptr(GDir) names = g_dir_open(path, 0, NULL);
    if (!names && !g_hash_table_contains(lasting, venue_keep(venue, inode_of(path))))
        fail_msg("%s was not synced", path);
    int files = !names;
    for (const char *inner; names && (inner = g_dir_read_name(names));)
        files += strstr(inner, ".db") ? 0 : assert_lasts(venue, path, inner);
    return files;
}

static void settings_keys_and_identities_are_synced_with_their_folders(void **state)
{
    Venue *venue = *state;
    Till till = venue_invite(venue, "Till", "box-office", 0);
    g_autoptr(GHashTable) synced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    lasting = synced;
    assert_true(config_create(venue_text(venue, "%s/a/server/", venue->folder), NULL, NULL, NULL));
    assert_true(assert_lasts(venue, venue->folder, "a") >= 5);
    assert_true(identity_enrol(venue_text(venue, "%s/b/till", venue->folder), till.link, NULL));
    assert_true(assert_lasts(venue, venue->folder, "b") >= 2);
    lasting = NULL;
}

int folders_run(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(settings_keys_and_identities_are_synced_with_their_folders)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    lasting = NULL;
    return failed;
}
