#include "files/plan_file.h"

#include "base/error.h"
#include "files/plan_formats.h"

enum { MAX_MEGABYTES = 64 };

char *plan_file_read(PlanFileFormat format, const char *bytes, size_t size, GPtrArray *warnings,
                     GError **error)
{
    if (size == 0) {
        error_set(error, ERROR_INPUT, "the file is empty");
        return NULL;
    }
    if (size > (size_t)MAX_MEGABYTES << 20) {
        error_set(error, ERROR_TOO_LARGE, "the file is larger than %d MiB", MAX_MEGABYTES);
        return NULL;
    }
    g_autoptr(PlanDraft) draft = plan_draft_new(warnings);
    if (!(format == PLAN_FILE_CSV ? plan_csv_read : plan_pretix_read)(draft, bytes, size, error))
        return NULL;
    plan_draft_end_warnings(draft);
    return plan_pack(&draft->plan);
}
