/* Adding a party, or editing one. */
#include "base/text.h"
#include "ui/form_view.h"

#include <string.h>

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
        set_wish(self, wishes, form_view_wish(self, wishes) + (more ? 1 : wishes.count));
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
                           {&party_undo, &(UndoArgs){.party = args.id, .step = STEP_JOIN}},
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

static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    form_view_draw(app, self, canvas, area, bindings);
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
