/* The verdict in large letters, the shows with their counts, and the last scans. */
#include "ui/frame.h"
#include "ui/till/door.h"
#include "ui/widgets/digits.h"

#include <inttypes.h>
#include <string.h>

enum { DETAIL_LINES = 3, LONGEST_SHOWN = 24 };

/* After this a verdict must not pass for the next guest's. */
static const Time admitted_shown_for = SECONDS(4), refused_shown_for = SECONDS(20);

static const char *const words[] = {
    [FINDING_VALID] = "Valid",
    [FINDING_UNSEEN] = "Valid",
    [FINDING_ALREADY_IN] = "Already in",
    [FINDING_REFUNDED] = "Refunded",
    [FINDING_WRONG_SHOW] = "Wrong show",
    [FINDING_CANCELLED] = "Cancelled",
    [FINDING_REPLACED] = "Replaced",
    [FINDING_CLASH] = "Clash",
    [FINDING_NOT_A_TICKET] = "No ticket",
    [FINDING_UNKNOWN_CODE] = "Unknown",
};

static bool was_overruled(const Sighting *sighting)
{
    return sighting->admitted && !judge_admits(sighting->scanned.verdict);
}

static const char *word_for(const Sighting *sighting)
{
    return sighting->failed          ? "Scan again"
           : was_overruled(sighting) ? "Let in"
                                     : words[sighting->scanned.verdict];
}

static const char *place_of(App *app, const Scanned *scanned)
{
    return scanned->label ? APP_TEXT(app, "%s, %s", scanned->label, scanned->type)
           : scanned->verdict == FINDING_UNSEEN ? "Not seen before"
                                                : "";
}

static void draw_verdict(App *app, const Sighting *last, Canvas *canvas, Rect banner)
{
    Rect letters = {banner.x + 1, banner.y + 1, banner.width - 2, banner.height - 2};
    Rect line = {2, banner.y + banner.height, banner.width - 4, 1};
    if (!last->pool ||
        txn_now(app->txn) - last->at > (last->admitted ? admitted_shown_for : refused_shown_for)) {
        digits_draw_word(canvas, letters, STYLE_DIM, "Scan");
        return;
    }
    Style style = !last->admitted       ? STYLE_BADGE_BAD
                  : was_overruled(last) ? STYLE_BADGE_WARNING
                                        : STYLE_BADGE_GOOD;
    canvas_fill(canvas, banner, style, " ");
    digits_draw_word(canvas, letters, style, word_for(last));
    frame_text_centre(canvas, line, STYLE_STRONG, place_of(app, &last->scanned));
    line.y += *place_of(app, &last->scanned) != 0;
    const char *more = last->why ? last->why : last->scanned.show_name;
    if (more && canvas_text_width(more) <= line.width)
        frame_text_centre(canvas, line, STYLE_PLAIN, more);
    else if (more)
        canvas_paragraph(canvas, (Rect){line.x, line.y, line.width, 2}, STYLE_PLAIN, more);
    if (last->scanned.verdict == FINDING_UNSEEN)
        frame_text_centre(canvas, (Rect){line.x, line.y + 1, line.width, 1}, STYLE_WARNING,
                          "The signature is good. Read the seat from the ticket.");
}

static List open_shows(App *app, const Door *door)
{
    if (!door->chosen->len)
        return door_shows_near(app, JUDGE_DOORS_OPEN, JUDGE_DOORS_OPEN);
    List shows = {POOL_NEW(txn_pool(app->txn), const void *, door->chosen->len), 0};
    for (guint i = 0; i < door->chosen->len; i++) {
        const Show *show = txn_get(app->txn, &show_table, g_array_index(door->chosen, Id, i));
        if (show)
            shows.items[shows.count++] = show;
    }
    return shows;
}

static void draw_shows(App *app, const Door *door, Canvas *canvas, Rect area)
{
    List shows = open_shows(app, door);
    size_t shown = MIN(shows.count, (size_t)area.height - 1);
    int right = area.x + area.width;
    canvas_text(canvas, area.x, area.y, area.width, STYLE_DIM,
                door->chosen->len ? "Admitting, as chosen" : "Admitting, by the clock");
    if (shown < shows.count)
        frame_text_right(canvas, right, area.y, STYLE_DIM,
                         APP_TEXT(app, "%zu more", shows.count - shown));
    if (!shows.count)
        canvas_paragraph(canvas, (Rect){area.x, area.y + 1, area.width, 2}, STYLE_WARNING,
                         "No show starts within two hours of now. F2 chooses one.");
    for (size_t i = 0; i < shown; i++) {
        const Show *show = shows.items[i];
        int y = area.y + 1 + (int)i;
        int end = frame_text_right(
            canvas, right, y, STYLE_STRONG,
            show->cancelled_at ? "cancelled"
                               : APP_TEXT(app, "%" PRId64 " in of %" PRId64,
                                          scan_turnout(app->txn, show->row.id), show->sold));
        canvas_printf(canvas, area.x, y, end - area.x - 1, STYLE_PLAIN, "%s %s",
                      app_time(app, show->starts_at, "%H:%M"), show->title);
    }
}

static void draw_recent(App *app, const Door *door, Canvas *canvas, Rect area)
{
    canvas_text(canvas, area.x, area.y, area.width, STYLE_DIM, "Last scans");
    for (int i = 0; i < MIN(area.height - 1, DOOR_HISTORY) && door->recent[i].pool; i++) {
        const Sighting *sighting = &door->recent[i];
        int y = area.y + 1 + i;
        canvas_text(canvas, area.x, y, 5, STYLE_DIM, app_time(app, sighting->at, "%H:%M"));
        canvas_text(canvas, area.x + 6, y, 10, sighting->admitted ? STYLE_GOOD : STYLE_BAD,
                    word_for(sighting));
        canvas_text(canvas, area.x + 17, y, area.width - 17, STYLE_PLAIN,
                    place_of(app, &sighting->scanned));
    }
}

static void draw_entry(App *app, const Door *door, Canvas *canvas, int y)
{
    int x = 2 + canvas_text(canvas, 2, y, canvas->width, STYLE_DIM, "Code: ");
    if (strlen(door->line.text) > LONGEST_SHOWN)
        canvas_text(canvas, x, y, LONGEST_SHOWN, STYLE_DIM, "reading");
    else
        line_draw(&door->line, canvas, x, y, LONGEST_SHOWN + 1);
    if (!app_is_online(app))
        frame_text_right(canvas, canvas->width - 2, y, STYLE_BADGE_WARNING,
                         app->status.synced_at
                             ? APP_TEXT(app, " Offline: judging by data %s ", frame_age(app))
                             : " No data yet ");
}

void door_view_draw(App *app, Door *door, Canvas *canvas, Rect area)
{
    int scale = CLAMP((area.height - 12) / DIGITS_HEIGHT, 1, MAX(1, area.width / 50));
    Rect banner = {0, area.y, area.width, DIGITS_HEIGHT * MIN(scale, 3) + 2};
    draw_verdict(app, door->recent, canvas, banner);
    int y = banner.y + banner.height + DETAIL_LINES, half = area.width / 2;
    draw_entry(app, door, canvas, y++);
    int height = area.y + area.height - y;
    y += height > 6;
    height -= height > 6;
    draw_shows(app, door, canvas, (Rect){2, y, half - 5, height});
    draw_recent(app, door, canvas, (Rect){half, y, half - 1, height});
}
