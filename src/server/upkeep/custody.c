#include "server/upkeep/custody.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/file.h>
#include <unistd.h>

/* A server that was killed a moment ago may not have ended yet. */
enum { TRIES = 10, MICROSECONDS_BETWEEN = 20000 };

void custody_release(Custody custody)
{
    close(custody);
}

static Custody lock(const char *folder, const char *name, int kind, int tries,
                    const atomic_bool *stop, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0) {
        error_set_errno(error, "cannot open %s", path);
        return -1;
    }
    while (flock(fd, kind | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK && --tries > 0 && !(stop && *stop)) {
            g_usleep(MICROSECONDS_BETWEEN);
            continue;
        }
        if (errno == EWOULDBLOCK)
            error_set(error, ERROR_INPUT, "another usherd is running on %s; stop it first", folder);
        else
            error_set_errno(error, "cannot lock %s", path);
        close(fd);
        return -1;
    }
    return fd;
}

Custody custody_take(const char *folder, bool is_shared, GError **error)
{
    return lock(folder, "usherd.lock", is_shared ? LOCK_SH : LOCK_EX, TRIES, NULL, error);
}

Custody custody_wait(const char *folder, const char *name, const atomic_bool *stop, GError **error)
{
    return lock(folder, name, LOCK_EX, INT_MAX, stop, error);
}
