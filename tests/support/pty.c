#include "tests/support/pty.h"

#include "tests/support/load.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

Pty pty_open(Venue *venue, Till till)
{
    g_autofree char *usher = g_canonicalize_filename(venue_program(venue, "usher"), NULL);
    const char *environment[] = {"TERM=xterm-256color", "LC_ALL=C.UTF-8", NULL};
    Pty pty;
    pty.child = forkpty(&pty.terminal, NULL, NULL,
                        &(struct winsize){.ws_row = PTY_HEIGHT, .ws_col = PTY_WIDTH});
    g_assert(pty.child >= 0);
    if (pty.child == 0) {
        if (chdir(venue->folder) == 0)
            execle(usher, usher, "--data", till.folder, NULL, environment);
        _exit(127);
    }
    return pty;
}

void pty_close(Pty pty)
{
    kill(pty.child, SIGTERM);
    close(pty.terminal);
    waitpid(pty.child, NULL, 0);
}

double pty_read(int terminal, int first_wait_ms, int quiet_ms, GString *seen)
{
    struct pollfd output = {.fd = terminal, .events = POLLIN};
    double last = load_clock();
    char bytes[1 << 14];
    for (int wait = first_wait_ms; poll(&output, 1, wait) > 0; wait = quiet_ms) {
        ssize_t size = read(terminal, bytes, sizeof bytes);
        g_assert(size > 0);
        g_string_append_len(seen, bytes, size);
        last = load_clock();
    }
    return last;
}
