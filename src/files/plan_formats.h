/* The formats behind plan_file_read(). Each fills the draft and gives its seats their places. */
#pragma once

#include "files/plan_draft.h"

bool plan_csv_read(PlanDraft *draft, const char *bytes, size_t size, GError **error);
bool plan_pretix_read(PlanDraft *draft, const char *bytes, size_t size, GError **error);
