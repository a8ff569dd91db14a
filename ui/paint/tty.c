/* Mouse reports are decoded here and not by ncurses, which merges and reorders events that arrive
 * together, and under tmux and screen stops at column 223. */
#include "ui/paint/tty.h"

#include "base/error.h"
#include "ui/paint/tty_show.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"

enum { ESCAPE = 27, ESCAPE_DELAY_MS = 25, LOCAL_ESCAPE_DELAY_MS = 1, SEQUENCE_MAX = 32 };
enum { KEYPAD = 0x4000 }; /* plus a character, as a key code of ncurses */
enum { MOUSE_LEFT = 0, MOUSE_MODIFIERS = 4 | 8 | 16, MOUSE_WHEEL_UP = 64, MOUSE_WHEEL_DOWN = 65 };

typedef struct {
    wint_t code;
    Special special;
} KeyCode;

static const KeyCode function_keys[] = {
    {KEY_UP, PRESS_UP},         {KEY_DOWN, PRESS_DOWN},
    {KEY_LEFT, PRESS_LEFT},     {KEY_RIGHT, PRESS_RIGHT},
    {KEY_PPAGE, PRESS_PAGE_UP}, {KEY_NPAGE, PRESS_PAGE_DOWN},
    {KEY_HOME, PRESS_HOME},     {KEY_END, PRESS_END},
    {KEY_ENTER, PRESS_ENTER},   {KEY_BTAB, PRESS_BACK_TAB},
    {KEY_DC, PRESS_BACKSPACE},  {KEY_BACKSPACE, PRESS_BACKSPACE},
    {KEY_F(1), PRESS_F1},       {KEY_F(2), PRESS_F2},
    {KEY_F(3), PRESS_F3},       {KEY_F(4), PRESS_F4},
    {KEY_F(5), PRESS_F5},       {KEY_F(8), PRESS_F8},
    {KEY_RESIZE, PRESS_RESIZE}, {0},
};

static const KeyCode control_keys[] = {
    {'\r', PRESS_ENTER},
    {'\n', PRESS_ENTER},
    {'\t', PRESS_TAB},
    {'\b', PRESS_BACKSPACE},
    {0x7f, PRESS_BACKSPACE},
    {3, PRESS_INTERRUPT},
    {0},
};

static struct {
    SCREEN *screen;
    bool ascii, mouse;
} tty;

static bool is_linux_console(void)
{
    return g_strcmp0(getenv("TERM"), "linux") == 0;
}

bool tty_wants_ascii(void)
{
    return is_linux_console() || strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
}

static void switch_mouse(const char *sequence)
{
    if (!tty.mouse)
        return;
    fputs(sequence, stdout);
    fflush(stdout);
}

/* In application mode the number pad sends "ESC O" and its character plus 64. Terminal descriptions
 * leave those out, or name them by their place on the pad. */
static void define_keypad(void)
{
    for (const char *key = "\r*+,-./0123456789"; *key; key++) {
        char sequence[] = {ESCAPE, 'O', (char)(*key + 64), '\0'};
        define_key(sequence, 0);
        define_key(sequence, *key == '\r' ? KEY_ENTER : KEYPAD + *key);
    }
}

/* A lone Esc is told from the start of a sequence by waiting for more. A window, a console or ssh
 * writes a key's bytes together; a serial line does not. */
static void set_escape_delay(void)
{
    const char *device = ttyname(STDIN_FILENO);
    bool is_local = is_linux_console() || (device && g_str_has_prefix(device, "/dev/pts/"));
    if (!getenv("ESCDELAY"))
        set_escdelay(is_local ? LOCAL_ESCAPE_DELAY_MS : ESCAPE_DELAY_MS);
}

static void start_input(void)
{
    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    define_keypad();
    nodelay(stdscr, TRUE);
    set_escape_delay();
    /* Otherwise a held key would put off drawing. */
    typeahead(-1);
    tty.mouse = tigetstr("kmous") && !is_linux_console();
    keyok(KEY_MOUSE, FALSE);
    switch_mouse(MOUSE_ON);
}

bool tty_open(bool ascii, GError **error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return error_set(error, ERROR_USAGE, "the screen needs a terminal for input and output");
    tty.screen = newterm(NULL, stdout, stdin);
    if (!tty.screen || !tigetstr("cup")) {
        const char *term = getenv("TERM");
        tty_close();
        return error_set(error, ERROR_USAGE,
                         "cannot draw on a terminal of type '%s'; try TERM=xterm-256color",
                         term ? term : "");
    }
    tty.ascii = ascii || tty_wants_ascii();
    tty_show_start();
    start_input();
    curs_set(0);
    return true;
}

void tty_copy(const char *text)
{
    g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
    printf("\033]52;c;%s\a", encoded);
    fflush(stdout);
}

void tty_close(void)
{
    if (!tty.screen)
        return;
    switch_mouse(MOUSE_OFF);
    endwin();
    delscreen(tty.screen);
    tty_show_forget();
    memset(&tty, 0, sizeof tty);
}

Canvas *tty_canvas(void)
{
    return canvas_new(COLS, LINES, tty.ascii);
}

void tty_bell(void)
{
    beep();
}

static gunichar bound_key(const KeyCode *codes, wint_t code, gunichar otherwise)
{
    for (; codes->code; codes++)
        if (codes->code == code)
            return codes->special;
    return otherwise;
}

/* The next byte of a sequence that has begun, or ERR. */
static int next_byte(void)
{
    timeout(ESCAPE_DELAY_MS);
    int byte = getch();
    nodelay(stdscr, TRUE);
    return byte;
}

/* Terminals count from 1. */
static Press mouse_press(int button, int x, int y)
{
    static const KeyCode wheel[] = {
        {MOUSE_WHEEL_UP, PRESS_WHEEL_UP}, {MOUSE_WHEEL_DOWN, PRESS_WHEEL_DOWN}, {0}};
    if (x < 1 || y < 1)
        return (Press){0};
    button &= ~MOUSE_MODIFIERS;
    gunichar key = button == MOUSE_LEFT ? PRESS_CLICK : bound_key(wheel, (wint_t)button, 0);
    return (Press){.key = key, .x = x - 1, .y = y - 1};
}

/* Terminals without the SGR form send three bytes, each offset by a space. */
static Press read_old_mouse(void)
{
    int button = next_byte() - ' ';
    int x = next_byte() - ' ';
    return mouse_press(button, x, next_byte() - ' ');
}

/* Reads what follows "ESC [" to its end, so that an unknown key is not taken for typing. */
static Press read_sequence(void)
{
    int byte = next_byte();
    if (byte == 'M')
        return read_old_mouse();
    bool mouse = byte == '<';
    int numbers[3] = {0};
    size_t field = 0;
    for (int length = 0; byte >= ' ' && byte < '@' && length < SEQUENCE_MAX; length++) {
        if (byte == ';')
            field++;
        else if (g_ascii_isdigit(byte) && field < G_N_ELEMENTS(numbers))
            numbers[field] = MIN(numbers[field] * 10 + byte - '0', G_MAXINT16);
        byte = next_byte();
    }
    return mouse && byte == 'M' ? mouse_press(numbers[0], numbers[1], numbers[2]) : (Press){0};
}

static Press read_escape(void)
{
    int byte = getch();
    if (byte == '[')
        return read_sequence();
    if (byte != ERR)
        ungetch(byte);
    return (Press){.key = PRESS_ESCAPE};
}

bool tty_read(Press *press)
{
    do {
        wint_t code;
        int kind = get_wch(&code);
        if (kind == ERR)
            return false;
        if (kind == KEY_CODE_YES)
            *press =
                (Press){.key = bound_key(function_keys, code, code > KEYPAD ? code - KEYPAD : 0)};
        else if (code == ESCAPE)
            *press = read_escape();
        else
            *press = (Press){.key = bound_key(control_keys, code, code)};
    } while (!press->key);
    if (press->key == PRESS_RESIZE)
        tty_show_forget();
    return true;
}
