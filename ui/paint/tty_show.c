#include "ui/paint/tty_show.h"

#include "ui/paint/slide.h"
#include "ui/paint/tty.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { WIDEST_BRIDGE = 4 };

static struct {
    Canvas *shown; /* what stdscr holds, or NULL */
    bool colour;
    short pairs[STYLE_COUNT];
} tty;

/* Styles of the same colours share a pair, or ncurses would not see that lines match. */
static short pair_of(Style style)
{
    const Look *look = theme_look(style);
    Style first = STYLE_PLAIN;
    while (theme_look(first)->ink != look->ink || theme_look(first)->paper != look->paper)
        first++;
    return (short)first;
}

static bool start_colours(void)
{
    const char *unwanted = getenv("NO_COLOR");
    if ((unwanted && *unwanted) || !has_colors() || start_color() == ERR)
        return false;
    bool defaults = use_default_colors() == OK;
    for (int style = 1; style < STYLE_COUNT; style++) {
        const Look *look = theme_look((Style)style);
        Ink ink = look->ink || defaults ? look->ink : INK_WHITE;
        Ink paper = look->paper || defaults ? look->paper : INK_BLACK;
        tty.pairs[style] = pair_of((Style)style);
        init_pair((short)style, (short)((int)ink - INK_BLACK), (short)((int)paper - INK_BLACK));
    }
    return true;
}

void tty_show_start(void)
{
    memset(tty.pairs, 0, sizeof tty.pairs);
    tty.colour = start_colours();
    idlok(stdscr, TRUE);
}

void tty_show_forget(void)
{
    g_clear_pointer(&tty.shown, canvas_free);
}

static attr_t attributes(Style style)
{
    const Look *look = theme_look(style);
    attr_t paper = look->underline ? A_UNDERLINE | A_BOLD : A_REVERSE;
    return (look->bold ? A_BOLD : 0) | (look->dim ? A_DIM : 0) |
           (look->paper && !tty.colour ? paper : 0);
}

static void show_cell(const Cell *cell, int x, int y, int width)
{
    wchar_t text[CELL_CHARACTERS + 1] = {(wchar_t)cell->text[0]};
    /* What the locale lacks, or measures otherwise than the canvas did, would shift the line. */
    if (wcwidth(text[0]) != width)
        text[0] = L'?';
    for (size_t i = 1; i < CELL_CHARACTERS && wcwidth((wchar_t)cell->text[i]) == 0; i++)
        text[i] = (wchar_t)cell->text[i];
    cchar_t shown;
    setcchar(&shown, text, attributes(cell->style), tty.pairs[cell->style], NULL);
    mvadd_wch(y, x, &shown);
}

static bool is_blank(const Cell *cell)
{
    return cell->text[0] == ' ' && !cell->text[1] && cell->style == STYLE_PLAIN;
}

static void show_line(const Cell *line, int y, int width)
{
    move(y, 0);
    clrtoeol();
    for (int x = 0; x < width; x++) {
        const Cell *cell = &line[x];
        if (cell->text[0] && !is_blank(cell))
            show_cell(cell, x, y, x + 1 < width && !cell[1].text[0] ? 2 : 1);
    }
}

/* A few spaces between signs take the style of the first, which saves changing it twice. */
static void bridge_gaps(Canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        Cell *line = &canvas->cells[(ptrdiff_t)y * canvas->width];
        for (int x = 0, last = -1; x < canvas->width; x++) {
            if (is_blank(&line[x]))
                continue;
            if (last >= 0 && x - last <= WIDEST_BRIDGE + 1 && !theme_look(line[last].style)->paper)
                for (int gap = last + 1; gap < x; gap++)
                    line[gap].style = line[last].style;
            last = x;
        }
    }
}

/* Takes over the canvas. */
static void show_changes(Canvas *canvas)
{
    bool has_changed = false;
    for (int y = 0; y < canvas->height; y++) {
        const Cell *line = canvas_cell(canvas, 0, y);
        if (tty.shown &&
            memcmp(line, canvas_cell(tty.shown, 0, y), (size_t)canvas->width * sizeof *line) == 0)
            continue;
        show_line(line, y, canvas->width);
        has_changed = true;
    }
    if (has_changed)
        refresh();
    tty_show_forget();
    tty.shown = canvas;
}

/* With whole lines moved in a picture of their own, ncurses scrolls them. */
static void slide_up(Slide slide)
{
    setscrreg(slide.area.y, slide.area.y + slide.area.height - 1);
    scrollok(stdscr, TRUE);
    scrl(slide.up);
    scrollok(stdscr, FALSE);
    setscrreg(0, LINES - 1);
    refresh();
}

/* Sends "dch" or "ich" for each line of a strip, and does the same to ncurses' record. */
static void edit_strip(Rect strip, bool inserts)
{
    putp(tiparm(tigetstr("cup"), strip.y, strip.x));
    for (int y = strip.y; y < strip.y + strip.height; y++) {
        if (y > strip.y)
            putp(tiparm(tigetstr("cud"), 1));
        putp(tiparm(tigetstr(inserts ? "ich" : "dch"), strip.width));
        for (int i = 0; i < strip.width; i++)
            if (inserts)
                mvwinsch(curscr, y, strip.x, ' ');
            else
                mvwdelch(curscr, y, strip.x);
    }
}

/* ncurses never inserts characters before the end of a line. */
static void slide_left(Slide slide)
{
    static const char *const needed[] = {"sc", "rc", "cud", "dch", "ich"};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        if (!tigetstr(needed[i]))
            return;
    Rect left = {slide.area.x, slide.area.y, ABS(slide.left), slide.area.height}, right = left;
    right.x += slide.area.width - right.width;
    int y = getcury(curscr), x = getcurx(curscr);
    putp(tigetstr("sc"));
    edit_strip(slide.left > 0 ? left : right, false);
    edit_strip(slide.left > 0 ? right : left, true);
    putp(tigetstr("rc"));
    fflush(stdout);
    wmove(curscr, y, x);
}

void tty_show(Canvas *canvas)
{
    if (tty.shown && (tty.shown->width != canvas->width || tty.shown->height != canvas->height))
        tty_show_forget();
    bridge_gaps(canvas);
    Slide slide = tty.shown ? slide_find(tty.shown, canvas) : (Slide){0};
    if (slide.up || slide.left) {
        (slide.up ? slide_up : slide_left)(slide);
        tty_show_forget();
    }
    show_changes(canvas);
}
