/* The seat map widget: draws a hall, and keeps a cursor, a zoom level and a scroll position. */
#pragma once

#include "tickets/plan.h"
#include "ui/hall/hall_signs.h"

typedef struct HallView HallView;

/* The view keeps no pointer to the plan: each call that needs it is given the same plan again. */
HallView *hall_view_new(const Plan *plan);
void hall_view_free(HallView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HallView, hall_view_free)

/* Draws with the cursor in sight. The first call picks the zoom level that suits the area. */
void hall_view_draw(HallView *view, const Plan *plan, const uint8_t *paint, Canvas *canvas,
                    Rect area);

/* One line that explains the signs of the present zoom level. */
void hall_view_draw_legend(const HallView *view, Canvas *canvas, Rect area);

/* The whole hall and its legend as lines of text, without a cursor, at the closest zoom level that
 * fits `width` columns. The caller frees it. */
char *hall_view_text(const Plan *plan, const uint8_t *paint, int width, bool ascii);

int32_t hall_view_cursor(const HallView *view);

/* Ignores a seat that the plan lacks, such as -1. */
void hall_view_go_to(HallView *view, int32_t seat);

/* Moves the cursor by `dx` or `dy` steps as the eye sees them, across aisles and sections. */
void hall_view_move(HallView *view, const Plan *plan, int dx, int dy);

/* Moves the cursor to the middle of the next (+1) or the previous (-1) section. */
void hall_view_next_section(HallView *view, const Plan *plan, int direction);

/* Zooms in (+1) or out (-1) round the cursor. False when there is no further level. */
bool hall_view_zoom(HallView *view, int direction);

/* Whether a cell stands for several seats, so that a single one cannot be chosen. */
bool hall_view_is_overview(const HallView *view);

/* The seat drawn at this cell of the canvas (in an overview, one of them), or -1. */
int32_t hall_view_seat_at(const HallView *view, int x, int y);
