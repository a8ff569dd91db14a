/* What things look like. Each meaning has a sign of its own, so colour is never the only signal. */
#pragma once

#include <stdbool.h>

typedef enum {
    STYLE_PLAIN,
    STYLE_DIM,
    STYLE_STRONG,
    STYLE_ACCENT,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_BAD,
    STYLE_BAR,
    STYLE_KEY,
    STYLE_SELECTED,
    STYLE_BADGE_GOOD,
    STYLE_BADGE_WARNING,
    STYLE_BADGE_BAD,
    STYLE_STAGE,
    STYLE_SEAT_FREE,
    STYLE_SEAT_HELD,
    STYLE_SEAT_SOLD,
    STYLE_SEAT_ALLOTTED,
    STYLE_SEAT_OURS,
    STYLE_SEAT_CHOSEN,
    STYLE_CURSOR,
    STYLE_TABLE_FREE,
    STYLE_TABLE_KEPT,
    STYLE_TABLE_CLEANING,
    STYLE_EDGE_WHITE,
    STYLE_EDGE_CYAN,
    STYLE_EDGE_GREEN,
    STYLE_EDGE_YELLOW,
    STYLE_COUNT,
} Style;

/* In the order of the terminal's own eight colours. */
typedef enum {
    INK_DEFAULT,
    INK_BLACK,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_BLUE,
    INK_MAGENTA,
    INK_CYAN,
    INK_WHITE
} Ink;

typedef struct {
    Ink ink, paper; /* without colour, any paper shows as reverse video */
    bool bold, dim;
    bool underline; /* stands in for the paper instead, where reverse would pass for the cursor */
    Style edge;     /* has the paper as its ink, for the half lines round a tile */
} Look;

const Look *theme_look(Style style);
