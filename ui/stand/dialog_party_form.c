/* Adding a party, or editing one. */
#include "base/text.h"
#include "ui/stand/host.h"
#include "ui/stand/party_text.h"
#include "ui/stand/roll.h"
#include "ui/widgets/form.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { NAME, PHONE, SIZE, WISH, NOTES, PAGER, COUNT };
enum { SIZE_TILES = 8, WISH_WIDTH = 11, QUOTE_COLUMN = 7 };

/* What taps press: each is the first of a range. */
enum { PRESS_SIZE = FORM_PRESS_OWN, PRESS_WISH = PRESS_SIZE + PARTY_MAX_SIZE + 1 };

static int64_t size_in(const Line *lines)
{
    return g_ascii_strtoll(lines[SIZE].text, NULL, 10);
}

static void set_size(App *app, Form *form, int64_t size)
{
    line_set(&form->lines[SIZE], APP_TEXT(app, "%" PRId64, CLAMP(size, 1, PARTY_MAX_SIZE)));
    ((Host *)form->owner)->quoted_board = 0;
}

/* Its wish among the board's, from 1; 0 for none, or for one that no table has. */
static size_t wish_number(App *app, const Form *form)
{
    List wishes = host_board(app, form->owner)->wishes;
    for (size_t i = 0; i < wishes.count; i++)
        if (g_ascii_strcasecmp(wishes.items[i], form->lines[WISH].text) == 0)
            return i + 1;
    return 0;
}

static void set_wish(App *app, Form *form, size_t number)
{
    List wishes = host_board(app, form->owner)->wishes;
    number %= wishes.count + 1;
    line_set(&form->lines[WISH], number ? wishes.items[number - 1] : NULL);
    ((Host *)form->owner)->quoted_board = 0;
}

/* The first digit replaces the size, and the next add to it. */
static bool take(App *app, Form *form, Press press)
{
    gunichar key = press.key;
    int64_t size = size_in(form->lines);
    if (key >= PRESS_WISH) {
        set_wish(app, form, key - PRESS_WISH);
    } else if (key >= PRESS_SIZE) {
        set_size(app, form, key - PRESS_SIZE);
        form->is_touched = false;
    } else if (form->focus == SIZE && key >= '0' && key <= '9') {
        set_size(app, form, (form->is_touched ? size * 10 : 0) + key - '0');
        form->is_touched = true;
    } else if (form->focus == SIZE && key == PRESS_BACKSPACE) {
        set_size(app, form, size / 10);
        form->is_touched = size >= 10;
    } else {
        return false;
    }
    return true;
}

static void turn(App *app, Form *form, bool backward)
{
    size_t wishes = host_board(app, form->owner)->wishes.count;
    if (form->focus == WISH)
        set_wish(app, form, wish_number(app, form) + (backward ? wishes : 1));
    else
        set_size(app, form, size_in(form->lines) + (backward ? -1 : 1));
}

static void draw_choice(App *app, Canvas *canvas, Rect area, const char *text, bool chosen,
                        gunichar key)
{
    tile_draw(app, canvas, area, chosen ? STYLE_SELECTED : STYLE_KEY,
              chosen ? APP_TEXT(app, "[%s]", text) : text, key);
}

/* The last tile shows a size that has none of its own. */
static void draw_sizes(App *app, Form *form, Canvas *canvas, Rect row)
{
    int64_t chosen = size_in(form->lines);
    for (int i = 0; i < SIZE_TILES; i++) {
        int64_t size = i + 1 < SIZE_TILES ? i + 1 : MAX(chosen, SIZE_TILES);
        draw_choice(app, canvas, tile_part(row, i, SIZE_TILES + 2), APP_TEXT(app, "%" PRId64, size),
                    size == chosen, PRESS_SIZE + (gunichar)size);
    }
    tile_draw(app, canvas, tile_part(row, SIZE_TILES, SIZE_TILES + 2), STYLE_KEY, "less",
              PRESS_SIZE + (gunichar)chosen - 1);
    tile_draw(app, canvas, tile_part(row, SIZE_TILES + 1, SIZE_TILES + 2), STYLE_KEY, "more",
              PRESS_SIZE + (gunichar)MIN(chosen + 1, PARTY_MAX_SIZE));
}

/* When they do not all fit, the last tile goes on to the next few. */
static void draw_wishes(App *app, Form *form, Canvas *canvas, Rect row)
{
    List wishes = host_board(app, form->owner)->wishes;
    int count = (int)wishes.count + 1, chosen = (int)wish_number(app, form);
    int places = MAX(row.width / WISH_WIDTH, 2), shown = count > places ? places - 1 : places;
    int first = chosen / shown * shown, end = MIN(first + shown, count);
    for (int i = first; i < end; i++)
        draw_choice(app, canvas, tile_part(row, i - first, places),
                    i                                      ? wishes.items[i - 1]
                    : form->lines[WISH].text[0] && !chosen ? form->lines[WISH].text
                                                           : "Anywhere",
                    i == chosen, PRESS_WISH + (gunichar)i);
    if (count > places)
        tile_draw(app, canvas, tile_part(row, shown, places), STYLE_KEY, "others",
                  PRESS_WISH + (gunichar)end);
}

static void draw_quote(App *app, Form *form, Canvas *canvas, Rect row)
{
    if (!id_is_none(form->subject))
        return;
    Host *host = form->owner;
    const Board *board = host_board(app, host);
    if (host->quoted_board != board->made_at) {
        floor_take_parties(app->txn, roll_parties(app->txn));
        host->quote =
            estimate_newcomer(app->txn, size_in(form->lines), text_or_null(form->lines[WISH].text));
    }
    host->quoted_board = board->made_at;
    int y = row.y + row.height - 2;
    canvas_text(canvas, row.x, y, QUOTE_COLUMN, STYLE_DIM, "Quote");
    canvas_text(canvas, row.x + QUOTE_COLUMN, y, row.width - QUOTE_COLUMN,
                host->quote.minutes == INT_NONE ? STYLE_BAD : STYLE_GOOD,
                party_text_wait(app, host->quote, PROBLEM_NONE));
}

static unsigned join(App *app, Form *form)
{
    Host *host = form->owner;
    JoinArgs args = {.id = store_new_id(app->setup.replica->store),
                     .name = form->lines[NAME].text,
                     .size = size_in(form->lines),
                     .phone = text_or_null(form_text(form, PHONE)),
                     .pager = text_or_null(form_text(form, PAGER)),
                     .notes = text_or_null(form_text(form, NOTES)),
                     .wish = text_or_null(form_text(form, WISH)),
                     .quote_minutes = INT_NONE,
                     .quote_low = INT_NONE,
                     .quote_high = INT_NONE};
    host->arriving = args.id;
    return deeds_do(app, &host->deeds,
                    (Deed){{&party_join, &args},
                           {&party_undo, &(UndoArgs){.party = args.id, .step = STEP_JOIN}},
                           APP_TEXT(app, "Added %s", args.name)});
}

/* Of these lines, only those that were changed, so that another host's edit of the rest stands. */
static EditArgs difference(Form *form, const Line *lines)
{
    const char *texts[COUNT];
    for (int blank = 0; blank < COUNT; blank++)
        texts[blank] = form_text(form, blank) ? lines[blank].text : NULL;
    return (EditArgs){.row.id = form->subject,
                      .name = texts[NAME],
                      .size = texts[SIZE] ? size_in(lines) : INT_NONE,
                      .phone = texts[PHONE],
                      .pager = texts[PAGER],
                      .notes = texts[NOTES],
                      .wish = texts[WISH],
                      .quote_minutes = INT_NONE,
                      .quote_low = INT_NONE,
                      .quote_high = INT_NONE};
}

static unsigned edit(App *app, Form *form)
{
    EditArgs there = difference(form, form->lines), back = difference(form, form->before);
    return deeds_do(app, &((Host *)form->owner)->deeds,
                    (Deed){{&party_edit, &there},
                           {&party_edit, &back},
                           APP_TEXT(app, "Changed %s", form->lines[NAME].text)});
}

static void send_party(App *app, Form *form)
{
    form_require(app, form, NAME);
    if (!form->wrong)
        form->asking->awaited = id_is_none(form->subject) ? join(app, form) : edit(app, form);
}

static const FormBlank blanks[COUNT] = {
    {"Name", .is_name = true},
    {"Phone", .is_wide = false},
    {"Size", .is_wide = true, .draw = draw_sizes},
    {"Wish", .is_wide = true, .draw = draw_wishes},
    {"Notes", .is_wide = false},
    {"Buzzer", .is_wide = false},
};

static const FormType form_type = {blanks,
                                   COUNT,
                                   send_party,
                                   .works_offline = true,
                                   .take = take,
                                   .turn = turn,
                                   .draw_foot = draw_quote};

void party_form_open(App *app, Host *host, const Party *given)
{
    Party party = given ? *given : (Party){.size = 2};
    const char *texts[COUNT] = {party.name, party.phone, APP_TEXT(app, "%" PRId64, party.size),
                                party.wish, party.notes, party.pager};
    Form *form = form_new(&form_type, given ? "Edit the party" : "Add a party", &host->asking,
                          party.row.id, texts);
    form->owner = host;
    host->quoted_board = 0;
    form_open(app, form);
}
