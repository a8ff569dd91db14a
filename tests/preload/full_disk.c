/* Preloaded into the programs under test; see tests/support/full_disk.h. */
#include "tests/support/full_disk.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static bool is_in_full_folder(int fd)
{
    char link[32], path[PATH_MAX + sizeof FULL_DISK_MARK] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, PATH_MAX - 1) < 0)
        return false;
    for (char *slash; (slash = strrchr(path, '/')); *slash = '\0') {
        memcpy(slash + 1, FULL_DISK_MARK, sizeof FULL_DISK_MARK);
        if (access(path, F_OK) == 0)
            return true;
    }
    return false;
}

/* Sets errno as the call would, or else leaves it. */
static bool lacks_room(int fd, off_t offset, size_t size)
{
    int before = errno;
    struct stat file;
    bool lacks = fstat(fd, &file) == 0 && S_ISREG(file.st_mode) &&
                 (offset < 0 ? lseek(fd, 0, SEEK_CUR) : offset) + (off_t)size > file.st_size &&
                 is_in_full_folder(fd);
    errno = lacks ? ENOSPC : before;
    return lacks;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int fd, const void *bytes, size_t size)
{
    return lacks_room(fd, -1, size) ? -1 : NEXT(write)(fd, bytes, size);
}

ssize_t pwrite64(int fd, const void *bytes, size_t size, off_t offset)
{
    return lacks_room(fd, offset, size) ? -1 : NEXT(pwrite64)(fd, bytes, size, offset);
}

int fallocate64(int fd, int mode, off_t offset, off_t size)
{
    return lacks_room(fd, offset, (size_t)size) ? -1 : NEXT(fallocate64)(fd, mode, offset, size);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
