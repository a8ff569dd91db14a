/* All that is known of a party, and what can be done with it. The buttons stay those of the state
 * that it opened in, so that another host's step cannot change one under a finger. */
#include "site/terminal.h"
#include "ui/frame.h"
#include "ui/stand/host.h"
#include "ui/stand/party_text.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { WIDTH = 70, COLUMNS = 4, LABEL_WIDTH = 9, MOST_TEXT_LINES = 11 };

typedef struct {
    Host *host;
    Id party;
    Step step;
    const Binding *bindings;
    int rows, text_lines;
} Card;

static const Party *party_of(App *app, const Card *self)
{
    return txn_get(app->txn, &party_table, self->party);
}

static void place(App *app, Host *host, const Party *party, int64_t position)
{
    const BoardParty *queued = board_party(host_board(app, host), party->row.id);
    PlaceArgs back = {party->row.id, queued ? queued->standing.position : INT_NONE};
    deeds_do(app, &host->deeds,
             (Deed){{&party_place, &(PlaceArgs){party->row.id, position}},
                    {&party_place, &back},
                    APP_TEXT(app, "Moved %s up", party->name)});
}

static void finish(App *app, Host *host, const Party *party, DiningState state)
{
    List tables = floor_tables_of(app->txn, party->row.id);
    if (tables.count && party->state == PARTY_SEATED)
        host_turn(app, host, tables.items[0], state);
    else
        app_notice(app, STYLE_WARNING, "%s has no table now.", party->name);
}

/* Without a way back. */
static void ask(App *app, Host *host, const Party *party, const char *verb, Move move)
{
    deeds_do(app, &host->deeds,
             (Deed){.forward = move, .done = APP_TEXT(app, "%s %s", verb, party->name)});
}

static void act(App *app, void *state, Press press)
{
    const Card *self = state;
    Host *host = self->host;
    const Party *party = party_of(app, self);
    PartyArgs args = {self->party};
    app_close(app, state, press);
    switch (party ? press.key : 0) {
    case 's':
        pick_screen_open(app, host, party, (TableUse){"Seat", host_seat});
        break;
    case 'p':
        host_page(app, host, party, (TableArgs){0});
        break;
    case 't':
        pick_screen_open(app, host, party, (TableUse){"Page", host_page});
        break;
    case 'm':
        pick_screen_open(app, host, party, (TableUse){"Move", host_move});
        break;
    case 'e':
        party_form_open(app, host, party);
        break;
    case '+':
    case 'h':
        place(app, host, party, press.key == 'h' ? 1 : INT_NONE);
        break;
    case 'l':
        host_step(app, host, party, STEP_LEAVE, "Took off the list:", (Move){&party_leave, &args});
        break;
    case 'n':
        host_step(app, host, party, STEP_NO_SHOW, "No-show:", (Move){&party_no_show, &args});
        break;
    case 'c':
    case 'f':
        finish(app, host, party, press.key == 'c' ? DINING_CLEANING : DINING_FREE);
        break;
    case 'y':
        ask(app, host, party, "Expecting",
            (Move){&party_answer, &(AnswerArgs){self->party, REPLY_COMING}});
        break;
    case 'u':
        ask(app, host, party, "Undid the last step of",
            (Move){&party_undo, &(UndoArgs){.party = self->party, .step = self->step}});
        break;
    default:
        app_notice(app, STYLE_WARNING, "That party is gone.");
    }
}

static void page_again(App *app, void *state, Press press)
{
    const Card *self = state;
    app_close(app, state, press);
    if (party_of(app, self))
        ask(app, self->host, party_of(app, self),
            "Paged again:", (Move){&party_page_again, &(PartyArgs){self->party}});
}

/* One that was given up on has turned up, or another stand took it off while it was being seated.
 */
static void seat_after_all(App *app, void *state, Press press G_GNUC_UNUSED)
{
    const Card *self = state;
    act(app, state, (Press){.key = 'u'});
    if (party_of(app, self))
        pick_screen_open(app, self->host, party_of(app, self), (TableUse){"Seat", host_seat});
}

static const char *unless_given_up(App *app G_GNUC_UNUSED, void *self)
{
    Step step = ((Card *)self)->step;
    return step == STEP_LEAVE || step == STEP_NO_SHOW ? NULL
                                                      : "That is for one who left or did not show.";
}

static const char *unless_no_show(App *app, void *self)
{
    const Party *party = party_of(app, self);
    return party && party->state == PARTY_NO_SHOW ? NULL : "Only a no-show returns at the head.";
}

static const char *without_tables(App *app, void *self)
{
    return host_board(app, ((Card *)self)->host)->tables.count ? NULL : "This site has no tables.";
}

#define ACT(key, text, ...)                                                                        \
    {                                                                                              \
        .keys = {(gunichar)(key)[0]}, .label = key, .tile = text, .run = act, __VA_ARGS__          \
    }

static const Binding waiting_bindings[] = {
    ACT("s", "Seat"),
    ACT("p", "Page"),
    ACT("t", "Page to table", .unavailable = without_tables),
    ACT("e", "Edit"),
    ACT("+", "Move up"),
    ACT("h", "To the head"),
    ACT("l", "Has left"),
    ACT("n", "No-show"),
    TILE_BACK,
    {.keys = {0}},
};
static const Binding paged_bindings[] = {
    ACT("s", "Seat"),
    {.keys = {'p'}, .label = "p", .tile = "Page again", .run = page_again},
    ACT("y", "Is coming"),
    ACT("e", "Edit"),
    ACT("+", "Move up"),
    ACT("u", "Undo page"),
    ACT("l", "Has left"),
    ACT("n", "No-show"),
    TILE_BACK,
    {.keys = {0}},
};
static const Binding seated_bindings[] = {
    ACT("c", "Done: clean", .unavailable = without_tables),
    ACT("f", "Done: free", .unavailable = without_tables),
    ACT("m", "Move", .unavailable = without_tables),
    ACT("e", "Edit"),
    ACT("u", "Undo seating"),
    TILE_BACK,
    {.keys = {0}},
};
static const Binding ended_bindings[] = {
    {.keys = {'s'},
     .label = "s",
     .tile = "Seat anyway",
     .run = seat_after_all,
     .unavailable = unless_given_up},
    ACT("y", "Came late", .unavailable = unless_no_show),
    ACT("u", "Undo that"),
    TILE_BACK,
    {.keys = {0}},
};

static void draw_fact(Canvas *canvas, Rect *room, const char *label, Style style, const char *text)
{
    if (!text || room->height <= 0)
        return;
    canvas_text(canvas, room->x, room->y, LABEL_WIDTH, STYLE_DIM, label);
    int lines = canvas_paragraph(
        canvas,
        (Rect){room->x + LABEL_WIDTH, room->y, room->width - LABEL_WIDTH, MIN(room->height, 2)},
        style, text);
    room->y += MIN(lines, 2);
    room->height -= MIN(lines, 2);
}

static Remark state_of(App *app, const BoardParty *queued, const Party *party)
{
    if (!queued)
        return (Remark){party_text_fate(app, party), STYLE_STRONG};
    const Standing *standing = &queued->standing;
    if (party->state == PARTY_WAITING)
        return (Remark){APP_TEXT(app, "waiting%s", party_text_outcome(app, standing)),
                        standing->problem ? STYLE_BAD : STYLE_STRONG};
    Remark page = party_text_page(app, standing);
    const char *timer = party_text_timer(app, party);
    page.text = APP_TEXT(app, "paged at %s%s; %s%s%s", app_time(app, party->paged_at, "%H:%M"),
                         party_text_outcome(app, standing), page.text, timer ? "; " : "",
                         timer ? timer : "");
    return page;
}

static void draw_facts(App *app, const Card *self, Canvas *canvas, Rect room, const Party *party)
{
    const BoardParty *queued = board_party(host_board(app, self->host), self->party);
    Remark now = state_of(app, queued, party);
    const char *quote = party_text_quote(app, party);
    draw_fact(canvas, &room, party_text_is_pending(app, party) ? "Pending" : "Now", now.style,
              now.text);
    draw_fact(canvas, &room, "Message", STYLE_WARNING,
              queued ? queued->standing.message_trouble : NULL);
    draw_fact(canvas, &room, "Joined", STYLE_PLAIN,
              party->walk_in
                  ? "as a walk-in"
                  : APP_TEXT(app, "%s, waited %s%s", app_time(app, party->joined_at, "%H:%M"),
                             party_text_span(app, party_text_waited(app, party)),
                             quote ? APP_TEXT(app, ", quoted %s min", quote) : ""));
    draw_fact(canvas, &room, "Wrote", STYLE_WARNING, party->said);
    draw_fact(canvas, &room, "Phone", STYLE_PLAIN, party->phone);
    draw_fact(canvas, &room, "Buzzer", STYLE_PLAIN, party->pager);
    draw_fact(canvas, &room, "Wish", STYLE_PLAIN, party->wish);
    draw_fact(canvas, &room, "Notes", STYLE_PLAIN, party->notes);
    if (!party->automatic && !id_is_none(party->stepped_by))
        draw_fact(canvas, &room, "Last by", STYLE_DIM, terminal_name(app->txn, party->stepped_by));
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Card *self = state;
    const Party *party = party_of(app, self);
    int unit = tile_height(area);
    Rect inside =
        frame_dialog(canvas, area, WIDTH, self->text_lines + 1 + self->rows * unit,
                     party ? APP_TEXT(app, "%s, party of %" PRId64, party->name, party->size)
                           : "This party is gone");
    if (party)
        draw_facts(app, self, canvas,
                   (Rect){inside.x, inside.y + 1, inside.width, self->text_lines - 1}, party);
    tile_grid(app, canvas,
              (Rect){inside.x, inside.y + self->text_lines + 1, inside.width + 1, unit}, COLUMNS,
              self->bindings, self);
}

void party_dialog_open(App *app, Host *host, const Party *party)
{
    static const Screen dialogs[] = {
        {.is_dialog = true, .bindings = waiting_bindings, .draw = draw},
        {.is_dialog = true, .bindings = paged_bindings, .draw = draw},
        {.is_dialog = true, .bindings = seated_bindings, .draw = draw},
        {.is_dialog = true, .bindings = ended_bindings, .draw = draw},
    };
    const Screen *dialog = &dialogs[party->ended_at ? PARTY_LEFT : MIN(party->state, PARTY_LEFT)];
    int tiles = 0;
    while (dialog->bindings[tiles].tile)
        tiles++;
    int facts =
        3 + !!party->said + !!party->phone + !!party->pager + !!party->wish + 2 * !!party->notes;
    Card card = {host,
                 party->row.id,
                 party->step,
                 dialog->bindings,
                 (tiles + COLUMNS - 1) / COLUMNS,
                 MIN(facts + 2, MOST_TEXT_LINES)};
    app_open(app, dialog, g_memdup2(&card, sizeof card));
}
