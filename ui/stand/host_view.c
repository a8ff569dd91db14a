#include "base/text.h"
#include "ui/frame.h"
#include "ui/stand/host.h"

#include <inttypes.h>

enum { NARROWEST_LIST = 43, WIDEST_LIST = 64, WIDEST_LONE_LIST = 100, NEXT_COLUMN = 13 };

static void draw_list(App *app, Host *host, Canvas *canvas, Rect area, int row_height,
                      bool is_picking)
{
    const Board *board = &host->board;
    int right = area.x + area.width;
    frame_text_right(canvas, right - 1, area.y, STYLE_DIM, "to go");
    int end = frame_text_right(canvas, right - NEXT_COLUMN, area.y, STYLE_DIM, "waited/quoted");
    int x =
        1 + canvas_printf(canvas, 1, area.y, end, STYLE_STRONG, "%zu waiting", board->queue.count);
    if (area.width > NARROWEST_LIST + 6)
        canvas_printf(canvas, x, area.y, end - x, STYLE_DIM, ", %" PRId64 " guest%s", board->guests,
                      text_plural(board->guests));
    area.y++;
    area.height--;
    party_list_draw(app,
                    (PartyList){board->queue, is_picking ? NULL : board, &host->selection,
                                !host->on_floor && !is_picking, row_height},
                    canvas, area);
    if (!board->queue.count)
        canvas_paragraph(
            canvas, (Rect){4, area.y + 2, area.width - 8, 4}, STYLE_DIM,
            !app->status.synced_at ? "Waiting for the first copy from the server."
            : board->tables.count
                ? "Nobody is waiting. For a walk-in, tap a free table and then the party's size."
                : "Nobody is waiting. This site has no tables, so this is a plain list.");
}

/* What differs from an ordinary night. */
static char *modes(App *app, const Board *board)
{
    return APP_TEXT(app, "%s%s%s",
                    board->pad_minutes ? APP_TEXT(app, "  pad %+" PRId64, board->pad_minutes) : "",
                    board->paging == PAGING_CONFIRM ? "  confirm" : "",
                    board->self_service_paused ? "  paused" : "");
}

void host_view_draw(App *app, Host *host, Canvas *canvas, Rect area, int row_height,
                    const GArray *picked)
{
    const Board *board = host_board(app, host);
    Rect list = area;
    host->on_floor &= board->tables.count > 0;
    list.width = board->tables.count ? CLAMP(area.width * 2 / 5, NARROWEST_LIST, WIDEST_LIST)
                                     : MIN(area.width, WIDEST_LONE_LIST);
    draw_list(app, host, canvas, list, row_height, picked);
    if (!board->tables.count) {
        frame_text_right(canvas, list.width / 2 + 12, area.y, STYLE_WARNING, modes(app, board));
        return;
    }
    host->floor.area =
        (Rect){list.width + 1, area.y + 1, area.width - list.width - 1, area.height - 1};
    canvas_fill(canvas, (Rect){list.width, area.y, 1, area.height}, STYLE_DIM,
                canvas_sign(canvas, "│", "|"));
    canvas_printf(canvas, list.width + 2, area.y, area.width, STYLE_STRONG,
                  "%" PRId64 " of %zu free", board->free_tables, board->tables.count);
    frame_text_right(canvas, area.width - 1, area.y, STYLE_WARNING, g_strchug(modes(app, board)));
    floor_view_draw(app, &host->floor, board, canvas, host->on_floor || picked, picked);
}
