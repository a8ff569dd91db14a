#include "auction/price.h"
#include "ui/desk/desk_entry.h"
#include "ui/desk/desk_text.h"
#include "ui/widgets/tile.h"

static Phrase echo_lot(App *app, const BidEntry *entry, const Lot *lot)
{
    if (!lot)
        return (Phrase){entry->lines[ENTRY_LOT].text[0] ? "no such lot" : "", STYLE_BAD};
    if (!desk_text_is_running(app, lot))
        return (Phrase){APP_TEXT(app, "%s: %s", desk_text_end(app, lot).text, lot->title),
                        STYLE_WARNING};
    return (Phrase){lot->title, entry->lines[ENTRY_LOT].text[0] ? STYLE_ACCENT : STYLE_DIM};
}

static Phrase echo_bidder(App *app, const BidEntry *entry, const Lot *lot, const Bidder *bidder)
{
    if (!bidder)
        return (Phrase){entry->lines[ENTRY_PADDLE].text[0] ? "no such paddle" : "", STYLE_BAD};
    if (lot && desk_text_is_running(app, lot) && id_equal(lot->leader, bidder->row.id))
        return (Phrase){APP_TEXT(app, "leads: %s", bidder->name), STYLE_WARNING};
    return (Phrase){bidder->name, STYLE_ACCENT};
}

static Phrase echo_amount(App *app, const BidEntry *entry, const Lot *lot)
{
    if (!lot || lot->state == LOT_CLOSED)
        return (Phrase){"", STYLE_DIM};
    if (!entry->offered_amount)
        return (Phrase){"a higher maximum", STYLE_DIM};
    return (Phrase){APP_TEXT(app, "%s or more", desk_text_amount(app, lot->minimum)), STYLE_DIM};
}

static void draw_field(App *app, const BidEntry *entry, Canvas *canvas, Rect area, EntryStep step,
                       const char *label, const char *offer)
{
    const Line *line = &entry->lines[step];
    bool focused = entry->step == step;
    int x = area.x + 1 +
            canvas_printf(canvas, area.x, area.y, area.width, focused ? STYLE_SELECTED : STYLE_KEY,
                          " %s ", label);
    int width = area.x + area.width - 1 - x;
    if (focused)
        line_draw(line, canvas, x, area.y, width);
    else
        canvas_text(canvas, x, area.y, width, STYLE_STRONG, line->text);
    if (focused && !line->text[0])
        canvas_text(canvas, x + 1, area.y, width - 1, STYLE_DIM, offer);
    app_button(app, area, PRESS_ENTRY + step);
}

static void draw_doubt(App *app, const Lot *lot, Canvas *canvas, Rect row)
{
    canvas_fill(canvas, row, STYLE_BADGE_WARNING, " ");
    canvas_printf(canvas, row.x + 1, row.y, row.width - 1, STYLE_BADGE_WARNING,
                  "Far above %s! + sends it, Backspace corrects",
                  desk_text_amount(app, lot->price));
}

void desk_entry_draw(App *app, BidEntry *entry, Canvas *canvas, Rect area)
{
    const Lot *lot = desk_entry_lot(app, entry);
    const Bidder *bidder = desk_entry_bidder(app, entry);
    /* The least that a proxy leader can bid would give their maximum away. */
    bool raises = lot && bidder && price_least(lot, bidder->row.id) != lot->minimum;
    entry->offered_amount = lot && !raises ? lot->minimum : 0;

    const char *labels[] = {"Lot", "Paddle",
                            lot && lot->bidding == BIDDING_PROXY ? "Maximum" : "Amount"};
    const char *offers[] = {lot ? desk_text_number(app, lot->number) : "", "",
                            entry->offered_amount ? desk_text_amount(app, entry->offered_amount)
                                                  : ""};
    Phrase echoes[] = {echo_lot(app, entry, lot), echo_bidder(app, entry, lot, bidder),
                       echo_amount(app, entry, lot)};
    int amount_width = MAX(area.width * 3 / 10, 20), paddle_width = MAX(area.width * 3 / 10, 16);
    int widths[] = {area.width - paddle_width - amount_width, paddle_width, amount_width};
    Rect field = area;
    for (EntryStep step = 0; step < ENTRY_STEPS; field.x += widths[step++]) {
        field.width = widths[step];
        draw_field(app, entry, canvas, field, step, labels[step], offers[step]);
        canvas_text(canvas, field.x + 1, field.y + 1, field.width - 2, echoes[step].style,
                    echoes[step].text);
    }
    if (entry->doubts && lot)
        draw_doubt(app, lot, canvas, (Rect){area.x, area.y + 1, area.width, 1});
}

void desk_entry_draw_pad(App *app, Canvas *canvas, int x, int y)
{
    static const struct {
        const char *text;
        gunichar key;
    } keys[] = {{"Esc", PRESS_ESCAPE}, {"-", '-'}, {"+", '+'}, {"Enter", PRESS_ENTER}};
    line_draw_pad(app, canvas, x, y, true);
    for (int i = 0; i < (int)G_N_ELEMENTS(keys); i++)
        tile_draw(
            app, canvas,
            (Rect){x + LINE_PAD_WIDTH + 1, y + 2 * i, ENTRY_PAD_WIDTH - LINE_PAD_WIDTH - 1, 2},
            keys[i].key == PRESS_ENTER ? STYLE_BADGE_GOOD : STYLE_KEY, keys[i].text, keys[i].key);
}
