#include "base/error.h"
#include "files/plan_formats.h"

bool plan_pretix_read(PlanDraft *draft G_GNUC_UNUSED, const char *bytes G_GNUC_UNUSED,
                      size_t size G_GNUC_UNUSED, GError **error)
{
    return error_set(error, ERROR_INPUT, "pretix plans cannot be read yet");
}
