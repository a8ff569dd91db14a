#include "ui/till/counter_view.h"

#include "ui/frame.h"
#include "ui/hall/hall_signs.h"

#include <inttypes.h>

enum { WIDTH = 60, HEIGHT = 13 };

void counter_view_draw(App *app, House house, Canvas *canvas, Rect area)
{
    SeatCounts counts = seatmap_counts(house, txn_now(app->txn));
    int64_t ours = seatmap_stock(house.map, txn_actor(app->txn)->id);
    const struct {
        const char *name;
        SeatState state;
        int64_t count;
    } parts[] = {
        {"sold", SEAT_SOLD, house.show->sold},
        {"held", SEAT_HELD, counts.held},
        {"on other tills", SEAT_ALLOTTED, counts.allotted - ours},
        {"on this till", SEAT_OURS, ours},
        {"free", SEAT_FREE, counts.available},
    };
    int x = area.x + (area.width - WIDTH) / 2, y = area.y + (area.height - HEIGHT) / 2;
    canvas_printf(canvas, x, y, WIDTH, STYLE_STRONG, "General admission for %" PRId64,
                  house.show->capacity);
    int64_t before = 0;
    for (int i = 0; i < (int)G_N_ELEMENTS(parts); i++) {
        const HallSign *look = hall_signs_seat((uint8_t)parts[i].state);
        const char *sign = canvas_sign(canvas, look->unicode, look->ascii);
        int from = (int)(before * WIDTH / house.show->capacity);
        before = MIN(before + parts[i].count, house.show->capacity);
        canvas_fill(canvas,
                    (Rect){x + from, y + 2, (int)(before * WIDTH / house.show->capacity) - from, 2},
                    look->style, sign);
        canvas_text(canvas, x, y + 5 + i, 1, look->style, sign);
        canvas_printf(canvas, x + 2, y + 5 + i, WIDTH, STYLE_PLAIN, "%8" PRId64 " %s",
                      parts[i].count, parts[i].name);
    }
    for (gunichar key = '1'; key <= '9'; key++)
        x += frame_button(app, canvas, x, y + 12, (char[]){' ', (char)key, ' ', '\0'}, key) + 1;
    frame_button(app, canvas, x, y + 12, "More", '0');
}
