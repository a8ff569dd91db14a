#include "tests/support/threads.h"

#include <string.h>

gint64 threads_sleeps(Venue *venue, const char *name)
{
    static const char label[] = "\nvoluntary_ctxt_switches:";
    const char *folder = venue_text(venue, "/proc/%d/task", venue->server->pid);
    g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
    gint64 sleeps = 0;
    for (const char *id; threads && (id = g_dir_read_name(threads));) {
        const char *status = venue_read(venue, venue_text(venue, "%s/%s/status", folder, id));
        const char *count = strstr(status, label);
        if (count && g_str_has_prefix(status, venue_text(venue, "Name:\t%s\n", name)))
            sleeps += g_ascii_strtoll(count + strlen(label), NULL, 10);
    }
    return sleeps;
}
