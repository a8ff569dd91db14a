#include "ui/stand/party_list.h"

#include "ui/frame.h"
#include "ui/stand/party_text.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { NUMBER_WIDTH = 4, NEXT_WIDTH = 12 };

NextStep party_list_next_step(const Board *board, const BoardParty *party)
{
    if (party->standing.party.state == PARTY_PAGED)
        return NEXT_SEAT;
    if (!party->offer)
        return NEXT_NOTHING;
    /* One that has only just joined is still at the stand. */
    bool is_here = board->made_at - party->standing.party.joined_at < MINUTES(1);
    return is_here ? NEXT_SEAT : NEXT_PAGE;
}

/* Writes at the start of the line, and takes that off it. */
static void add_remark(Canvas *canvas, Rect *line, Style style, const char *text)
{
    if (!text || line->width < 4)
        return;
    int used = canvas_text(canvas, line->x, line->y, line->width, style, text) + 2;
    line->x += used;
    line->width -= used;
}

static void draw_remarks(App *app, Canvas *canvas, Rect line, const Party *party)
{
    if (party->state == PARTY_PAGED) {
        Remark page = party_text_page(app, (const Standing *)party);
        add_remark(canvas, &line, page.style, page.text);
    } else if (!party_is_queued(party)) {
        add_remark(canvas, &line, party->state == PARTY_SEATED ? STYLE_DIM : STYLE_WARNING,
                   party_text_fate(app, party));
    } else if (((const Standing *)party)->problem == PROBLEM_AFTER_CLOSING) {
        add_remark(canvas, &line, STYLE_BAD, "after closing");
    }
    add_remark(canvas, &line, STYLE_PLAIN, party_text_timer(app, party));
    add_remark(canvas, &line, STYLE_WARNING, party_text_is_pending(app, party) ? "pending" : NULL);
    add_remark(canvas, &line, STYLE_WARNING,
               party->said ? APP_TEXT(app, "\"%s\"", party->said) : NULL);
    add_remark(canvas, &line, STYLE_ACCENT,
               party->pager && party_is_queued(party) ? APP_TEXT(app, "#%s", party->pager) : NULL);
    add_remark(canvas, &line, STYLE_EDGE_CYAN, party->wish);
    add_remark(canvas, &line, STYLE_DIM, party->notes);
}

static Time promised(const Party *party)
{
    return MINUTES(MAX(party->quote_high, ESTIMATE_LEAST_QUOTE));
}

static Style wait_style(const Party *party, Time waited)
{
    if (party->walk_in || party->quote_high == INT_NONE || waited < MINUTES(party->quote_low + 1))
        return STYLE_PLAIN;
    return waited < promised(party) + MINUTES(1) ? STYLE_WARNING : STYLE_BAD;
}

/* Full when the party has waited as long as it was told it might. */
static void draw_gauge(Canvas *canvas, Rect line, const Party *party, Time waited)
{
    Style style = wait_style(party, waited);
    Time whole = promised(party);
    canvas_fill(canvas, line, STYLE_DIM, canvas_sign(canvas, "┄", "."));
    line.width = (int)(line.width * CLAMP(waited, 0, whole) / whole);
    canvas_fill(canvas, line, style == STYLE_PLAIN ? STYLE_EDGE_GREEN : style,
                canvas_sign(canvas, "━", "="));
}

static void draw_next(App *app, const Board *board, Canvas *canvas, Rect area,
                      const BoardParty *party)
{
    const Standing *standing = &party->standing;
    NextStep next = board ? party_list_next_step(board, party) : NEXT_NOTHING;
    const char *tables = standing->party.table_names ? standing->party.table_names : party->offer;
    const char *range = estimate_text(standing->estimate, txn_pool(app->txn));
    if (next == NEXT_NOTHING) {
        frame_text_right(canvas, area.x + area.width - 1, area.y, range ? STYLE_PLAIN : STYLE_BAD,
                         standing->party.state == PARTY_PAGED ? "paged"
                         : range                              ? range
                                                              : "no table");
        return;
    }
    tile_draw(app, canvas, area, next == NEXT_SEAT ? STYLE_BADGE_GOOD : STYLE_BADGE_WARNING,
              APP_TEXT(app, "%s %s", next == NEXT_SEAT ? "Seat" : "Page", tables ? tables : "them"),
              PRESS_NEXT_STEP);
    app_button_for(app, area, PRESS_NEXT_STEP, standing->party.row.id);
}

static void draw_row(App *app, PartyList list, Canvas *canvas, Rect row, size_t index)
{
    const Party *party = list.parties.items[index];
    bool queued = party_is_queued(party), chosen = index == list.selection->index;
    bool lit = chosen && list.has_focus;
    Rect line = {row.x + NUMBER_WIDTH, row.y,
                 row.width - NUMBER_WIDTH - (queued ? NEXT_WIDTH : 0) - 1, 1};
    Time waited = party_text_waited(app, party);
    const char *quote = party_text_quote(app, party);

    app_button_for(app, row, PRESS_PARTY, party->row.id);
    canvas_fill(canvas, (Rect){row.x, row.y, lit ? NUMBER_WIDTH + line.width : 0, 1},
                STYLE_SELECTED, " ");
    canvas_text(canvas, row.x, row.y, chosen, lit ? STYLE_SELECTED : STYLE_DIM,
                canvas_sign(canvas, "▸", ">"));
    if (queued)
        frame_text_right(canvas, line.x - 1, row.y, lit ? STYLE_SELECTED : STYLE_DIM,
                         APP_TEXT(app, "%zu", index + 1));
    int end = frame_text_right(
        canvas, line.x + line.width, row.y, lit ? STYLE_SELECTED : wait_style(party, waited),
        party->walk_in ? "walk-in"
                       : APP_TEXT(app, "%s%s%s", party_text_span(app, waited), quote ? "/" : "",
                                  quote ? quote : ""));
    const char *size = APP_TEXT(app, " %s%" PRId64, canvas_sign(canvas, "×", "x"), party->size);
    int x = line.x + canvas_text(canvas, line.x, row.y, end - line.x - canvas_text_width(size) - 1,
                                 lit ? STYLE_SELECTED : STYLE_STRONG, party->name);
    canvas_text(canvas, x, row.y, end - x, lit ? STYLE_SELECTED : STYLE_ACCENT, size);

    bool has_tile =
        queued && list.board && party_list_next_step(list.board, list.parties.items[index]);
    draw_remarks(app, canvas,
                 (Rect){line.x, row.y + 1, has_tile ? line.width : row.width - NUMBER_WIDTH - 1, 1},
                 party);
    if (row.height > 2 && queued && quote)
        draw_gauge(canvas, (Rect){line.x, row.y + 2, line.width, 1}, party, waited);
    if (queued)
        draw_next(app, list.board, canvas,
                  (Rect){row.x + row.width - NEXT_WIDTH, row.y, NEXT_WIDTH, row.height},
                  list.parties.items[index]);
}

/* A party that has been paged must not be missed for being out of sight. */
static void draw_more(App *app, Canvas *canvas, Rect area, const char *arrow, List hidden,
                      gunichar key)
{
    size_t paged = 0;
    for (size_t i = 0; i < hidden.count; i++)
        paged += ((const Party *)hidden.items[i])->state == PARTY_PAGED;
    const char *text = hidden.count ? APP_TEXT(app, "%s %zu more", arrow, hidden.count) : arrow;
    tile_draw(app, canvas, area,
              paged          ? STYLE_BADGE_WARNING
              : hidden.count ? STYLE_KEY
                             : STYLE_DIM,
              paged ? APP_TEXT(app, "%s, %zu paged", text, paged) : text, key);
}

void party_list_draw(App *app, PartyList list, Canvas *canvas, Rect area)
{
    size_t count = list.parties.count, shown = (size_t)(area.height / list.row_height);
    bool overflows = count > shown;
    shown -= overflows;
    size_t end = selection_reveal(list.selection, list.parties, shown);
    size_t top = list.selection->top;
    for (size_t i = top; i < end; i++)
        draw_row(
            app, list, canvas,
            (Rect){area.x, area.y + (int)(i - top) * list.row_height, area.width, list.row_height},
            i);
    if (!overflows)
        return;
    Rect foot = {area.x + 1, area.y + area.height - list.row_height, area.width - 1,
                 list.row_height};
    draw_more(app, canvas, tile_part(foot, 0, 2), canvas_sign(canvas, "▲", "^"),
              (List){list.parties.items, top}, PRESS_LIST_UP);
    draw_more(app, canvas, tile_part(foot, 1, 2), canvas_sign(canvas, "▼", "v"),
              (List){list.parties.items + end, count - end}, PRESS_LIST_DOWN);
}

void party_list_scroll(Selection *selection, List parties, Press press)
{
    size_t shown = selection->shown, top = selection->top;
    if (press.key == PRESS_LIST_UP)
        selection_choose(selection, parties, top - MIN(top, shown));
    else if (press.key == PRESS_LIST_DOWN)
        selection_choose(selection, parties, top + 2 * shown - 1);
    else
        selection_move(selection, parties, press);
}
