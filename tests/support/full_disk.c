#include "tests/support/full_disk.h"

#include <glib/gstdio.h>

void full_disk_arm(void)
{
    const char *build = g_getenv("USHER_BUILD");
    g_autofree char *path = g_build_filename(build ? build : "build", "full_disk.so", NULL);
    g_autofree char *library = g_canonicalize_filename(path, NULL);
    if (!g_file_test(library, G_FILE_TEST_EXISTS))
        g_error("%s has not been built", library);
    g_setenv("LD_PRELOAD", library, TRUE);
}

void full_disk_disarm(void)
{
    g_unsetenv("LD_PRELOAD");
}

void full_disk_fill(const char *folder)
{
    g_autofree char *mark = g_build_filename(folder, FULL_DISK_MARK, NULL);
    if (!g_file_set_contents(mark, "", 0, NULL))
        g_error("cannot write %s", mark);
}

void full_disk_free(const char *folder)
{
    g_autofree char *mark = g_build_filename(folder, FULL_DISK_MARK, NULL);
    if (g_unlink(mark) != 0)
        g_error("%s is not full", folder);
}
