#include "ui/hall/hall_signs.h"

#include "ui/hall/hall_map.h"

#include <string.h>

enum { KEY_WORD_BYTES = 2, LEGEND_GAP = 2 };

static const HallSign seat_signs[HALL_PAINTS] = {
    [SEAT_FREE] = {"○", "o", "free", STYLE_SEAT_FREE},
    [SEAT_HELD] = {"◐", "h", "held", STYLE_SEAT_HELD},
    [SEAT_SOLD] = {"·", ".", "sold", STYLE_SEAT_SOLD},
    [SEAT_ALLOTTED] = {"×", "x", "other till", STYLE_SEAT_ALLOTTED},
    [SEAT_OURS] = {"◆", "+", "this till", STYLE_SEAT_OURS},
    [HALL_CHOSEN] = {"✓", "*", "basket", STYLE_SEAT_CHOSEN},
    [HALL_WHEELCHAIR] = {"W", "W", "wheelchair", STYLE_ACCENT},
    [HALL_COMPANION] = {"C", "C", "companion", STYLE_ACCENT},
    [HALL_HOUSE] = {"⌂", "^", "house", STYLE_WARNING},
};

/* From the freest. */
static const HallSign shades[] = {
    {"▓", "#", "free", STYLE_SEAT_FREE},
    {"▒", "=", "half", STYLE_SEAT_FREE},
    {"░", "-", "few", STYLE_SEAT_FREE},
};

static const HallSign free_number = {"number", "number", "free", STYLE_SEAT_FREE};

const HallSign *hall_signs_seat(uint8_t paint)
{
    g_assert(paint < HALL_PAINTS);
    return &seat_signs[paint];
}

/* One seat that the clerk has or could have outweighs any number that are gone. */
const HallSign *hall_signs_crowd(const HallTally *tally)
{
    const int32_t *seats = tally->seats;
    if (seats[HALL_CHOSEN] || seats[SEAT_OURS])
        return &seat_signs[seats[HALL_CHOSEN] ? HALL_CHOSEN : SEAT_OURS];
    int32_t gone = seats[SEAT_HELD] + seats[SEAT_SOLD] + seats[SEAT_ALLOTTED] + seats[HALL_HOUSE];
    if (seats[SEAT_FREE])
        return &shades[gone * (int32_t)G_N_ELEMENTS(shades) / (gone + seats[SEAT_FREE])];
    for (int paint = HALL_WHEELCHAIR; paint < HALL_PAINTS; paint++)
        if (seats[paint])
            return &seat_signs[paint];
    SeatState most = seats[SEAT_HELD] > seats[SEAT_SOLD] ? SEAT_HELD : SEAT_SOLD;
    return &seat_signs[seats[SEAT_ALLOTTED] > seats[most] ? SEAT_ALLOTTED : most];
}

const char *hall_signs_number(const char *number)
{
    const char *dash = strrchr(number, '-');
    return dash && dash > number && dash[1] ? dash + 1 : number;
}

const char *hall_signs_key_word(const char *name, char word[HALL_NAME_SIZE])
{
    word[0] = '\0';
    /* What stands in brackets is a remark, such as the floor. */
    for (const char *at = name; *at && *at != '('; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        bool numbered = strcspn(at, "0123456789") < length;
        if (numbered || (length <= KEY_WORD_BYTES && g_ascii_isupper(*at)))
            g_strlcpy(word, at, MIN(length + 1, HALL_NAME_SIZE));
        at += length;
    }
    return word;
}

const char *hall_signs_row_label(const char *label, char word[HALL_NAME_SIZE])
{
    bool fits = canvas_text_width(label) <= HALL_LABEL_WIDTH;
    return fits || !*hall_signs_key_word(label, word) ? label : word;
}

static void explain(const HallSign *sign, Canvas *canvas, Rect area, Point *at)
{
    const char *text = canvas_sign(canvas, sign->unicode, sign->ascii);
    int offset = canvas_text_width(text) + 1, width = offset + canvas_text_width(sign->meaning);
    if (at->x > 0 && at->x + width > area.width)
        *at = (Point){0, at->y + 1};
    if (at->y < area.height) {
        int x = area.x + at->x, y = area.y + at->y, room = area.width - at->x;
        canvas_text(canvas, x, y, room, sign->style, text);
        canvas_text(canvas, x + offset, y, room - offset, STYLE_DIM, sign->meaning);
    }
    at->x += width + LEGEND_GAP;
}

int hall_signs_legend(int level, Canvas *canvas, Rect area)
{
    Point at = {0};
    if (level >= HALL_OVERVIEW)
        for (size_t i = 0; i < G_N_ELEMENTS(shades); i++)
            explain(&shades[i], canvas, area, &at);
    else
        explain(level == HALL_NUMBERS ? &free_number : &seat_signs[SEAT_FREE], canvas, area, &at);
    for (int paint = SEAT_FREE + 1; paint <= HALL_CHOSEN; paint++)
        explain(&seat_signs[paint], canvas, area, &at);
    return at.y + 1;
}

int hall_signs_special_legend(const uint8_t *paint, size_t count, Canvas *canvas, Rect area)
{
    Point at = {0};
    for (int special = HALL_WHEELCHAIR; special < HALL_PAINTS; special++)
        if (memchr(paint, special, count))
            explain(&seat_signs[special], canvas, area, &at);
    return at.x ? at.y + 1 : 0;
}
