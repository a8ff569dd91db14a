#include "tests/screens/typist.h"

#include "base/clock.h"
#include "tests/support/load.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <vterm.h>

/* A redraw comes in pieces that are far closer together than this. */
enum { QUIET_MS = 2, SETTLE_MS = 6, PATIENCE_MS = 5000 };

struct Typist {
    Pty pty;
    VTerm *terminal;
    GString *bytes;
    double drawn_at;
};

Typist *typist_start(Venue *venue, Till terminal)
{
    Typist *self = g_new(Typist, 1);
    *self = (Typist){pty_open(venue, terminal), vterm_new(PTY_HEIGHT, PTY_WIDTH),
                     .bytes = g_string_new(NULL)};
    vterm_set_utf8(self->terminal, true);
    vterm_screen_reset(vterm_obtain_screen(self->terminal), true);
    return self;
}

void typist_stop(Typist *self)
{
    pty_close(self->pty);
    vterm_free(self->terminal);
    g_string_free(self->bytes, TRUE);
    g_free(self);
}

GPid typist_process(const Typist *self)
{
    return self->pty.child;
}

/* Says whether anything was drawn. */
static bool take_redraw(Typist *self, int wait_ms)
{
    double at = pty_read(self->pty.terminal, wait_ms, QUIET_MS, g_string_truncate(self->bytes, 0));
    vterm_input_write(self->terminal, self->bytes->str, self->bytes->len);
    self->drawn_at = self->bytes->len ? at : self->drawn_at;
    return self->bytes->len;
}

static const char *screen_text(Typist *self)
{
    static char text[PTY_WIDTH * PTY_HEIGHT * 8];
    text[vterm_screen_get_text(vterm_obtain_screen(self->terminal), text, sizeof text - 1,
                               (VTermRect){0, PTY_HEIGHT, 0, PTY_WIDTH})] = '\0';
    return text;
}

static void give_up(Typist *self, const char *why, const char *what)
{
    fprintf(stderr, "%s\n", screen_text(self));
    g_error("%s \"%s\"", why, what);
}

void typist_watch(Typist *self, int milliseconds)
{
    for (Time end = clock_steady() + milliseconds, left; (left = end - clock_steady()) > 0;)
        take_redraw(self, (int)left);
}

void typist_await(Typist *self, const char *cue)
{
    bool is_unwanted = *cue == '!';
    double end = load_clock() + PATIENCE_MS / 1000.0;
    for (; !strstr(screen_text(self), cue + is_unwanted) != is_unwanted; take_redraw(self, 100))
        if (load_clock() > end)
            give_up(self, "waited in vain for", cue);
}

static void write_key(Typist *self, const char *key)
{
    static const char *const sequences[][2] = {
        {"Up", "\033OA"},   {"Down", "\033OB"}, {"Right", "\033OC"}, {"Left", "\033OD"},
        {"Home", "\033OH"}, {"End", "\033OF"},  {"PgUp", "\033[5~"}, {"PgDn", "\033[6~"},
        {"F2", "\033OQ"},   {"F3", "\033OR"},   {"F4", "\033OS"},    {"F5", "\033[15~"},
        {"Enter", "\r"},    {"Escape", "\033"}, {"Tab", "\t"},       {"BSpace", "\177"},
        {"Space", " "},     {"C-l", "\014"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sequences); i++)
        if (g_str_equal(key, sequences[i][0]))
            key = sequences[i][1];
    g_assert_cmpint(write(self->pty.terminal, key, strlen(key)), >, 0);
}

/* Unlike the time by the clock, this does not depend on what else the machine does. */
static double milliseconds_used(const Typist *self)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/schedstat", self->pty.child), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_ascii_strtod(text, NULL) / 1e6 : 0;
}

Stroke typist_press(Typist *self, const char *key, const char *cue)
{
    take_redraw(self, SETTLE_MS - QUIET_MS);
    double used = milliseconds_used(self), pressed_at = load_clock();
    write_key(self, key);
    if (!take_redraw(self, PATIENCE_MS))
        give_up(self, "nothing was drawn for", key);
    Stroke stroke = {(self->drawn_at - pressed_at) * 1000, .cpu_ms = milliseconds_used(self) - used,
                     .bytes = (double)self->bytes->len};
    if (cue)
        typist_await(self, cue);
    stroke.done_ms = (self->drawn_at - pressed_at) * 1000;
    return stroke;
}

void typist_send(Typist *self, const char *key)
{
    write_key(self, key);
    typist_watch(self, 50);
}
