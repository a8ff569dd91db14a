/* A hall as it was drawn, in pixels or any other unit, and what can be told from that. */
#pragma once

#include "tickets/plan.h"

typedef struct {
    double x, y;
} PlanPoint;

typedef struct {
    PlanPoint low, high;
    const char *text;
} PlanArea;

/* Borrows its arrays. */
typedef struct {
    PlanPoint *points; /* one for each seat */
    PlanArea *areas;
    size_t area_count;
} PlanDrawing;

void plan_area_widen(PlanArea *area, PlanPoint point);

/* Parts neighbours that have an aisle between them, and rescales the drawing so that seats and rows
 * are about 1 apart. False when the seats are not drawn apart at all. */
bool plan_drawing_scale(PlanDrawing *drawing, Plan *plan);

/* The area that is the stage or the pitch, or NULL. If it lies below all seats, the drawing is
 * turned round. */
const PlanArea *plan_drawing_face_stage(PlanDrawing *drawing, size_t seat_count);
