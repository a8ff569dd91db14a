/* Moves drawn seats into the cells of the grid. */
#pragma once

#include "files/plan_draft.h"
#include "files/plan_drawing.h"

/* Sets the stage and every seat's place and neighbours, and uses the drawing up. One that makes no
 * sense gives a warning and plan_layout()'s result. */
bool plan_grid(PlanDraft *draft, PlanDrawing *drawing, GError **error);
