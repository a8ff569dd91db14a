#include "ui/paint/theme.h"

static const Look looks[STYLE_COUNT] = {
    [STYLE_DIM] = {.dim = true},
    [STYLE_STRONG] = {.bold = true},
    [STYLE_ACCENT] = {.ink = INK_CYAN, .bold = true},
    [STYLE_GOOD] = {.ink = INK_GREEN, .bold = true},
    [STYLE_WARNING] = {.ink = INK_YELLOW, .bold = true},
    [STYLE_BAD] = {.ink = INK_RED, .bold = true},
    [STYLE_BAR] = {.ink = INK_WHITE, .paper = INK_BLUE, .bold = true},
    [STYLE_KEY] = {.ink = INK_BLACK, .paper = INK_WHITE, .edge = STYLE_EDGE_WHITE},
    [STYLE_SELECTED] = {.ink = INK_BLACK, .paper = INK_CYAN, .edge = STYLE_EDGE_CYAN},
    [STYLE_BADGE_GOOD] = {.ink = INK_BLACK, .paper = INK_GREEN, .edge = STYLE_EDGE_GREEN},
    [STYLE_BADGE_WARNING] = {.ink = INK_BLACK, .paper = INK_YELLOW, .edge = STYLE_EDGE_YELLOW},
    [STYLE_BADGE_BAD] = {.ink = INK_WHITE, .paper = INK_RED, .bold = true},
    [STYLE_STAGE] = {.bold = true},
    [STYLE_SEAT_FREE] = {.ink = INK_GREEN},
    [STYLE_SEAT_HELD] = {.ink = INK_YELLOW},
    [STYLE_SEAT_SOLD] = {.dim = true},
    [STYLE_SEAT_ALLOTTED] = {.ink = INK_MAGENTA},
    [STYLE_SEAT_OURS] = {.ink = INK_CYAN, .bold = true},
    [STYLE_SEAT_CHOSEN] = {.ink = INK_BLACK, .paper = INK_YELLOW, .underline = true},
    [STYLE_CURSOR] = {.ink = INK_WHITE, .paper = INK_RED, .bold = true},
    [STYLE_TABLE_FREE] = {.ink = INK_GREEN, .bold = true},
    [STYLE_TABLE_KEPT] = {.ink = INK_YELLOW, .bold = true},
    [STYLE_TABLE_CLEANING] = {.ink = INK_MAGENTA},
    [STYLE_EDGE_WHITE] = {.ink = INK_WHITE},
    [STYLE_EDGE_CYAN] = {.ink = INK_CYAN},
    [STYLE_EDGE_GREEN] = {.ink = INK_GREEN},
    [STYLE_EDGE_YELLOW] = {.ink = INK_YELLOW},
};

const Look *theme_look(Style style)
{
    return &looks[style];
}
