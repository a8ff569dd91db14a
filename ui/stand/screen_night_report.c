/* The report of a night, and its export. */
#include "ui/export.h"
#include "ui/frame.h"
#include "ui/screens.h"
#include "ui/widgets/tile.h"
#include "waitlist/report.h"

#include <inttypes.h>

enum { CARD_HEIGHT = 6, CHART_LABEL_WIDTH = 10, WIDEST_BAR = 10 };

typedef struct {
    int day;     /* 0 for this one, -1 for the one before */
    Study study; /* of a Report */
} Night;

static const char *day_text(App *app, const Night *self, const char *format)
{
    return app_time(app, site_day_start(app->site, txn_now(app->txn), self->day), format);
}

static const void *add_up(Txn *txn, const void *start, Pool *pool)
{
    g_autofree char *date = clock_local(*(const Time *)start, site_zone(txn), "%F");
    const Report *report = report_query.run(txn, &(ReportArgs){date});
    return report ? shape_copy(report_query.result, report, pool) : NULL;
}

static const Report *report_of(App *app, Night *self)
{
    Time start = site_day_start(app->site, txn_now(app->txn), self->day);
    return study_follow(app, &self->study, QUESTION(add_up, Time, start));
}

static const char *figure(App *app, int64_t number, const char *unit)
{
    return number == INT_NONE ? "-" : APP_TEXT(app, "%" PRId64 "%s", number, unit);
}

static void draw_cards(App *app, Canvas *canvas, Rect row, const Report *report)
{
    const struct {
        const char *title;
        struct {
            const char *label;
            int64_t number;
            const char *unit;
        } lines[CARD_HEIGHT - 2];
    } cards[] = {
        {"Guests",
         {{"covers", report->covers, ""},
          {"parties sat", report->seated, ""},
          {"walk-ins", report->walk_ins, ""},
          {"mean stay", report->mean_stay_minutes, "m"}}},
        {"Waits",
         {{"mean", report->mean_wait_minutes, "m"},
          {"median", report->median_wait_minutes, "m"},
          {"longest", report->longest_wait_minutes, "m"},
          {"waiting now", report->waiting, ""}}},
        {"Lost",
         {{"walk-aways", report->walk_aways, ""},
          {"no-shows", report->no_shows, ""},
          {"expired", report->expired, ""},
          {"of parties", report->parties, ""}}},
        {"Quotes",
         {{"in range", report->quotes ? 100 * report->quotes_within / report->quotes : INT_NONE,
           "%"},
          {"sat sooner", report->quotes_early, ""},
          {"sat later", report->quotes_late, ""},
          {"mean error", report->quote_error_minutes, "m"}}},
    };
    for (int i = 0; i < (int)G_N_ELEMENTS(cards); i++) {
        Rect box = tile_part(row, i, G_N_ELEMENTS(cards));
        canvas_box(canvas, box, STYLE_DIM, cards[i].title);
        for (int line = 0; line < CARD_HEIGHT - 2; line++) {
            int y = box.y + 1 + line;
            canvas_text(canvas, box.x + 2, y, box.width - 4, line ? STYLE_PLAIN : STYLE_ACCENT,
                        cards[i].lines[line].label);
            frame_text_right(canvas, box.x + box.width - 2, y, line ? STYLE_STRONG : STYLE_ACCENT,
                             figure(app, cards[i].lines[line].number, cards[i].lines[line].unit));
        }
    }
}

static void draw_chart(App *app, Canvas *canvas, Rect area, List hours)
{
    static const char *const labels[] = {"hour", "covers", "mean wait"};
    int width = MIN((area.width - CHART_LABEL_WIDTH) / (int)hours.count, WIDEST_BAR);
    int height = area.height - (int)G_N_ELEMENTS(labels), base = area.y + height;
    int64_t most = 1;
    for (size_t i = 0; i < hours.count; i++)
        most = MAX(most, ((const ReportHour *)hours.items[i])->covers);
    for (int line = 0; line < (int)G_N_ELEMENTS(labels); line++)
        canvas_text(canvas, area.x, base + line, CHART_LABEL_WIDTH, STYLE_DIM, labels[line]);
    for (size_t i = 0; i < hours.count; i++) {
        const ReportHour *hour = hours.items[i];
        Rect bar = {area.x + CHART_LABEL_WIDTH + (int)i * width, area.y, width - 1, height};
        const char *texts[] = {figure(app, hour->hour, width > 5 ? ":00" : ""),
                               figure(app, hour->covers, ""),
                               figure(app, hour->mean_wait_minutes, width > 4 ? "m" : "")};
        canvas_bar(canvas, bar, (int)(hour->covers * height * 8 / most));
        for (int line = 0; line < (int)G_N_ELEMENTS(texts); line++)
            canvas_text(canvas, bar.x + MAX(0, bar.width - canvas_text_width(texts[line])) / 2,
                        base + line, width, line == 1 ? STYLE_STRONG : STYLE_PLAIN, texts[line]);
    }
}

static void export(App *app, void *self, Press press G_GNUC_UNUSED)
{
    const char *date = day_text(app, self, "%F");
    export_csv(app, &report_csv_query, &(ReportArgs){date}, date);
}

static void turn_day(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Night *self = state;
    self->day += press.key == PRESS_LEFT ? -1 : 1;
    study_clear(&self->study);
}

static const char *when_today(App *app G_GNUC_UNUSED, void *self)
{
    return ((Night *)self)->day ? NULL : "This is the latest day.";
}

static const Binding bindings[] = {
    {.keys = {'e'},
     .label = "e",
     .tile = "Export CSV",
     .help = "Save a line for each party, in the working folder",
     .run = export},
    {.keys = {PRESS_LEFT},
     .label = "Left",
     .tile = "Day before",
     .help = "Show the day before",
     .run = turn_day},
    {.keys = {PRESS_RIGHT},
     .label = "Right",
     .tile = "Day after",
     .help = "Show the day after",
     .run = turn_day,
     .unavailable = when_today},
    TILE_BACK,
    {.keys = {0}},
};

static void draw(App *app, void *self, Canvas *canvas, Rect area)
{
    const Report *report = report_of(app, self);
    Rect above = tile_bar(app, canvas, area, bindings, self);
    canvas_text(canvas, 2, above.y, above.width, STYLE_STRONG, day_text(app, self, "%A %-d %B %Y"));
    if (!app_is_online(app))
        frame_text_right(canvas, area.width - 2, above.y, STYLE_WARNING,
                         "as far as this stand knows");
    if (!report || !report->parties) {
        const Study *study = &((const Night *)self)->study;
        canvas_paragraph(canvas, (Rect){2, above.y + 2, above.width - 4, above.height - 2},
                         STYLE_DIM,
                         study->refusal ? study->refusal
                         : report       ? "No parties on this day."
                                        : "Adding up...");
        return;
    }
    draw_cards(app, canvas, (Rect){0, above.y + 1, above.width, CARD_HEIGHT}, report);
    if (report->hours.count)
        draw_chart(
            app, canvas,
            (Rect){2, above.y + CARD_HEIGHT + 1, above.width - 3, above.height - CARD_HEIGHT - 2},
            report->hours);
}

static void close_report(App *app G_GNUC_UNUSED, void *self)
{
    study_clear(&((Night *)self)->study);
}

static const Screen screen = {
    .title = "Report",
    .bindings = bindings,
    .advice = "Walk-ins count in no wait or quote. The export has no phone numbers.",
    .draw = draw,
    .close = close_report};

void night_report_screen_open(App *app)
{
    app_open(app, &screen, g_new0(Night, 1));
}
