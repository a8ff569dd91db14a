#include "tests/support/window.h"

#include "ui/paint/canvas.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct Window {
    Venue *venue;
    const char *socket;
};

static const char *tmux(Window *window, const char *words)
{
    const char *command =
        venue_text(window->venue, "tmux -u -f /dev/null -S %s %s", window->socket, words);
    g_autofree char *out = NULL;
    g_autoptr(GError) error = NULL;
    int status;
    if (!g_spawn_command_line_sync(command, &out, NULL, &status, &error) ||
        !g_spawn_check_wait_status(status, &error))
        g_error("%s: %s", command, error->message);
    return venue_text(window->venue, "%s", out);
}

Window *window_open(Venue *venue, int width, int height, const char *environment, const char *words)
{
    static int opened;
    Window *window = g_new(Window, 1);
    *window = (Window){venue, venue_text(venue, "%s/tmux-%d", venue->folder, ++opened)};
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    g_unsetenv("NO_COLOR");
    /* It ends with the test, even when that fails before closing it. */
    const char *script = venue_write(
        venue, venue_text(venue, "window-%d.sh", opened),
        venue_text(venue,
                   "(while kill -0 %d; do sleep 1; done; tmux kill-server) >/dev/null 2>&1 &\n"
                   "sh -c 'echo $$ >%s.pid; exec env %s \"%s\" %s'\necho \"ended with $?\"\nwait\n",
                   (int)getpid(), window->socket, environment, venue_program(venue, "usher"),
                   words));
    tmux(window, venue_text(venue, "new-session -d -x %d -y %d sh %s", width, height, script));
    return window;
}

void window_close(Window *window)
{
    tmux(window, "kill-server");
    g_free(window);
}

void window_keys(Window *window, const char *keys)
{
    tmux(window, venue_text(window->venue, "send-keys %s", keys));
}

void window_type(Window *window, const char *text)
{
    g_autofree char *quoted = g_shell_quote(text);
    window_keys(window, venue_text(window->venue, "-l %s", quoted));
}

void window_resize(Window *window, int width, int height)
{
    tmux(window, venue_text(window->venue, "resize-window -x %d -y %d", width, height));
}

const char *window_text(Window *window)
{
    return tmux(window, "capture-pane -p");
}

const char *window_text_with_styles(Window *window)
{
    return tmux(window, "capture-pane -p -e");
}

static const char *await(Window *window, const char *text, bool wanted)
{
    const char *shown;
    gint64 since = g_get_monotonic_time();
    for (bool told = false; (strstr(shown = window_text(window), text) != NULL) != wanted;
         venue_pause(since, text))
        if (!told &&
            g_get_monotonic_time() - since > (gint64)VENUE_PATIENCE_SECONDS * G_USEC_PER_SEC / 2)
            told = fputs(shown, stderr) >= 0;
    return shown;
}

void window_expect(Window *window, const char *text)
{
    await(window, text, true);
}

void window_expect_gone(Window *window, const char *text)
{
    await(window, text, false);
}

void window_click(Window *window, const char *text, int right)
{
    const char *shown = await(window, text, true);
    g_autofree char *before = g_strndup(shown, (size_t)(g_strrstr(shown, text) - shown));
    g_auto(GStrv) lines = g_strsplit(before, "\n", -1);
    guint y = g_strv_length(lines);
    int x = 1 + right + (y ? canvas_text_width(lines[y - 1]) : 0);
    window_type(window,
                venue_text(window->venue, "\033[<0;%1$d;%2$uM\033[<0;%1$d;%2$um", x, MAX(y, 1)));
}

void window_tap(Window *window, const char *target, const char *outcome)
{
    window_click(window, target, 0);
    window_expect(window, outcome);
}

void window_press(Window *window, const char *keys, const char *outcome)
{
    window_keys(window, keys);
    window_expect(window, outcome);
}

GPid window_pid(Window *window)
{
    return (GPid)g_ascii_strtoll(
        venue_read(window->venue, venue_text(window->venue, "%s.pid", window->socket)), NULL, 10);
}
