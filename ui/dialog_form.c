/* Adding a party, or editing one. */
#include "base/text.h"
#include "ui/frame.h"
#include "ui/host.h"
#include "ui/keyboard.h"
#include "ui/line.h"
#include "ui/party_text.h"
#include "ui/tile.h"

#include <inttypes.h>
#include <string.h>

typedef enum { NAME, PHONE, SIZE, WISH, NOTES, PAGER, BLANKS } Blank;

enum { SIZE_TILES = 8, FORM_ROWS = 5, LABEL_WIDTH = 7, WISH_WIDTH = 11 };
enum {
    PRESS_BLANK = PRESS_OWN,
    PRESS_SIZE = PRESS_BLANK + BLANKS,
    PRESS_WISH = PRESS_SIZE + PARTY_MAX_SIZE + 1
};

static const char *const labels[BLANKS] = {"Name", "Phone", "Size", "Wish", "Notes", "Buzzer"};

typedef struct {
    Host *host;
    Id party; /* none for a new one */
    Line lines[BLANKS], before[BLANKS];
    int64_t size, size_before;
    bool size_is_typed;
    Blank focus;
    Keyboard keyboard;
    Estimate quote;
    Time quoted_board; /* when the board was made that the quote goes with; 0 for no quote */
} Form;

/* From 1; 0 for none, or for one that no table has. */
static size_t wish_number(const Form *self, List wishes)
{
    for (size_t i = 0; i < wishes.count; i++)
        if (g_ascii_strcasecmp(wishes.items[i], self->lines[WISH].text) == 0)
            return i + 1;
    return 0;
}

static void set_wish(Form *self, List wishes, size_t number)
{
    number %= wishes.count + 1;
    line_set(&self->lines[WISH], number ? wishes.items[number - 1] : NULL);
    self->quoted_board = 0;
}

static void set_size(Form *self, int64_t size, bool is_typed)
{
    self->size = CLAMP(size, 1, PARTY_MAX_SIZE);
    self->size_is_typed = is_typed;
    self->quoted_board = 0;
}

static bool type(App *app, void *state, Press press)
{
    Form *self = state;
    gunichar key = press.key;
    List wishes = host_board(app, self->host)->wishes;
    if (keyboard_type(&self->keyboard, press))
        return true;
    if (key >= PRESS_WISH)
        set_wish(self, wishes, key - PRESS_WISH);
    else if (key >= PRESS_SIZE)
        set_size(self, key - PRESS_SIZE, false);
    else if (key >= PRESS_BLANK)
        self->focus = key - PRESS_BLANK;
    else if (self->focus == SIZE && key >= '0' && key <= '9')
        set_size(self, (self->size_is_typed ? self->size * 10 : 0) + key - '0', true);
    else if (self->focus == SIZE && key == PRESS_BACKSPACE)
        set_size(self, self->size / 10, self->size >= 10);
    else
        return self->focus != SIZE && self->focus != WISH &&
               line_type(&self->lines[self->focus], press, NULL);
    return true;
}

static void change(App *app, void *state, Press press)
{
    Form *self = state;
    List wishes = host_board(app, self->host)->wishes;
    bool more = press.key == PRESS_RIGHT;
    if (self->focus == WISH)
        set_wish(self, wishes, wish_number(self, wishes) + (more ? 1 : wishes.count));
    else
        set_size(self, self->size + (more ? 1 : -1), false);
}

static void go_on(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Form *self = state;
    self->focus =
        (self->focus + (press.key == PRESS_TAB || press.key == PRESS_DOWN ? 1 : BLANKS - 1)) %
        BLANKS;
    self->size_is_typed = false;
}

static unsigned join(App *app, Form *self)
{
    JoinArgs args = {.id = store_new_id(app->setup.replica->store),
                     .name = self->lines[NAME].text,
                     .size = self->size,
                     .phone = text_or_null(self->lines[PHONE].text),
                     .pager = text_or_null(self->lines[PAGER].text),
                     .notes = text_or_null(self->lines[NOTES].text),
                     .wish = text_or_null(self->lines[WISH].text),
                     .quote_minutes = INT_NONE,
                     .quote_low = INT_NONE,
                     .quote_high = INT_NONE};
    self->host->arriving = args.id;
    return deeds_do(app, &self->host->deeds,
                    (Deed){{&party_join, &args},
                           {&party_undo, &(UndoArgs){args.id, STEP_JOIN}},
                           APP_TEXT(app, "Added %s", args.name)});
}

/* Only what differs, so that another host's edit of the rest stands. */
static EditArgs difference(Id party, const Line *lines, int64_t size, const Line *others,
                           int64_t other_size)
{
    const char *texts[BLANKS];
    for (Blank blank = 0; blank < BLANKS; blank++)
        texts[blank] =
            strcmp(lines[blank].text, others[blank].text) != 0 ? lines[blank].text : NULL;
    return (EditArgs){.row.id = party,
                      .name = texts[NAME],
                      .size = size != other_size ? size : INT_NONE,
                      .phone = texts[PHONE],
                      .pager = texts[PAGER],
                      .notes = texts[NOTES],
                      .wish = texts[WISH],
                      .quote_minutes = INT_NONE,
                      .quote_low = INT_NONE,
                      .quote_high = INT_NONE};
}

static unsigned edit(App *app, Form *self)
{
    EditArgs there =
        difference(self->party, self->lines, self->size, self->before, self->size_before);
    EditArgs back =
        difference(self->party, self->before, self->size_before, self->lines, self->size);
    return deeds_do(app, &self->host->deeds,
                    (Deed){{&party_edit, &there},
                           {&party_edit, &back},
                           APP_TEXT(app, "Changed %s", self->lines[NAME].text)});
}

static void save(App *app, void *state, Press press)
{
    Form *self = state;
    g_strstrip(self->lines[NAME].text);
    self->host->draft_request = id_is_none(self->party) ? join(app, self) : edit(app, self);
    g_free(self->host->draft);
    self->host->draft = g_memdup2(self, sizeof *self);
    app_close(app, self, press);
}

static const char *without_name(App *app G_GNUC_UNUSED, void *self)
{
    return text_or_null(((Form *)self)->lines[NAME].text) ? NULL : "Type a name to call them by.";
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .name = "Save",
     .tile = "Save",
     .run = save,
     .unavailable = without_name},
    {.keys = {PRESS_TAB, PRESS_BACK_TAB, PRESS_UP, PRESS_DOWN},
     .label = "Tab",
     .name = "Next field",
     .run = go_on},
    {.keys = {PRESS_RIGHT, PRESS_LEFT},
     .label = "Right Left",
     .name = "Size or wish",
     .run = change},
    {.keys = {PRESS_ESCAPE}, .label = "Esc", .name = "Cancel", .tile = "Cancel", .run = app_close},
    {.keys = {0}},
};

/* Returns the room beside it. */
static Rect draw_label(const Form *self, Canvas *canvas, Rect row, Blank blank)
{
    canvas_text(canvas, row.x, row.y + row.height - 2, LABEL_WIDTH,
                self->focus == blank ? STYLE_SELECTED : STYLE_DIM, labels[blank]);
    return (Rect){row.x + LABEL_WIDTH, row.y, row.width - LABEL_WIDTH, row.height};
}

static void draw_text(App *app, const Form *self, Canvas *canvas, Rect row, Blank blank)
{
    Rect room = draw_label(self, canvas, row, blank);
    int y = row.y + row.height - 2, width = room.width - 2;
    bool focused = self->focus == blank;
    if (focused)
        line_draw(&self->lines[blank], canvas, room.x, y, width);
    else
        canvas_text(canvas, room.x, y, width, STYLE_STRONG, self->lines[blank].text);
    canvas_fill(canvas, (Rect){room.x, y + 1, width, 1}, focused ? STYLE_ACCENT : STYLE_DIM,
                focused ? canvas_sign(canvas, "━", "=") : canvas_sign(canvas, "─", "-"));
    app_button(app, row, PRESS_BLANK + blank);
}

static void draw_choice(App *app, Canvas *canvas, Rect area, const char *text, bool chosen,
                        gunichar key)
{
    tile_draw(app, canvas, area, chosen ? STYLE_SELECTED : STYLE_KEY,
              chosen ? APP_TEXT(app, "[%s]", text) : text, key);
}

/* The last tile shows a size that has none of its own. */
static void draw_sizes(App *app, const Form *self, Canvas *canvas, Rect row)
{
    for (int i = 0; i < SIZE_TILES; i++) {
        int64_t size = i + 1 < SIZE_TILES ? i + 1 : MAX(self->size, SIZE_TILES);
        draw_choice(app, canvas, tile_part(row, i, SIZE_TILES + 2), APP_TEXT(app, "%" PRId64, size),
                    size == self->size, PRESS_SIZE + (gunichar)size);
    }
    tile_draw(app, canvas, tile_part(row, SIZE_TILES, SIZE_TILES + 2), STYLE_KEY, "less",
              PRESS_SIZE + (gunichar)self->size - 1);
    tile_draw(app, canvas, tile_part(row, SIZE_TILES + 1, SIZE_TILES + 2), STYLE_KEY, "more",
              PRESS_SIZE + (gunichar)MIN(self->size + 1, PARTY_MAX_SIZE));
}

/* When they do not all fit, the last tile goes on to the next few. */
static void draw_wishes(App *app, const Form *self, Canvas *canvas, Rect row, List wishes)
{
    int count = (int)wishes.count + 1, chosen = (int)wish_number(self, wishes);
    int places = MAX(row.width / WISH_WIDTH, 2), shown = count > places ? places - 1 : places;
    int first = chosen / shown * shown, end = MIN(first + shown, count);
    for (int i = first; i < end; i++)
        draw_choice(app, canvas, tile_part(row, i - first, places),
                    i                                      ? wishes.items[i - 1]
                    : self->lines[WISH].text[0] && !chosen ? self->lines[WISH].text
                                                           : "Anywhere",
                    i == chosen, PRESS_WISH + (gunichar)i);
    if (count > places)
        tile_draw(app, canvas, tile_part(row, shown, places), STYLE_KEY, "others",
                  PRESS_WISH + (gunichar)end);
}

static void draw_quote(App *app, Form *self, Canvas *canvas, Rect row)
{
    const Board *board = host_board(app, self->host);
    if (self->quoted_board != board->made_at)
        self->quote = estimate_newcomer(app->txn, self->size, text_or_null(self->lines[WISH].text));
    self->quoted_board = board->made_at;
    int y = row.y + row.height - 2;
    canvas_text(canvas, row.x, y, LABEL_WIDTH, STYLE_DIM, "Quote");
    canvas_text(canvas, row.x + LABEL_WIDTH, y, row.width - LABEL_WIDTH,
                self->quote.minutes == INT_NONE ? STYLE_BAD : STYLE_GOOD,
                party_text_wait(app, self->quote, PROBLEM_NONE));
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Form *self = state;
    int unit = tile_height(area);
    Rect inside =
        frame_dialog(canvas, area, KEYBOARD_WIDTH(unit), (FORM_ROWS + KEYBOARD_ROWS) * unit,
                     id_is_none(self->party) ? "Add a party" : "Edit the party");
    Rect row = {inside.x - 1, inside.y, inside.width + 3, unit};
    draw_text(app, self, canvas, tile_part(row, 0, 2), NAME);
    draw_text(app, self, canvas, tile_part(row, 1, 2), PHONE);
    row.y += unit;
    draw_sizes(app, self, canvas, draw_label(self, canvas, row, SIZE));
    row.y += unit;
    draw_wishes(app, self, canvas, draw_label(self, canvas, row, WISH),
                host_board(app, self->host)->wishes);
    row.y += unit;
    draw_text(app, self, canvas, tile_part(row, 0, 2), NOTES);
    draw_text(app, self, canvas, tile_part(row, 1, 2), PAGER);
    row.y += unit;
    const char *name = self->lines[NAME].text;
    keyboard_draw(app, &self->keyboard, canvas,
                  (Rect){row.x, row.y, row.width - 1, KEYBOARD_ROWS * unit},
                  self->focus == NAME && (!name[0] || g_str_has_suffix(name, " ")));
    row.y += KEYBOARD_ROWS * unit;
    if (id_is_none(self->party))
        draw_quote(app, self, canvas, tile_part(row, 0, 2));
    tile_grid(app, canvas, tile_part(row, 1, 2), 0, bindings, self);
}

static const Screen dialog = {.is_dialog = true, .bindings = bindings, .draw = draw, .type = type};

void party_form_open(App *app, Host *host, const Party *party)
{
    party = party ? party : &(Party){.size = 2};
    const char *texts[BLANKS] = {[NAME] = party->name,
                                 [PHONE] = party->phone,
                                 [WISH] = party->wish,
                                 [NOTES] = party->notes,
                                 [PAGER] = party->pager};
    Form *self = g_new(Form, 1);
    *self = (Form){
        .host = host, .party = party->row.id, .size = party->size, .size_before = party->size};
    for (Blank blank = 0; blank < BLANKS; blank++) {
        line_set(&self->lines[blank], texts[blank]);
        line_set(&self->before[blank], texts[blank]);
    }
    app_open(app, &dialog, self);
}

void party_form_reopen(App *app, Host *host)
{
    app_open(app, &dialog, g_steal_pointer(&host->draft));
}
