#include "files/upload.h"

#include "auction/import.h"
#include "files/auction_csv.h"
#include "files/plan_file.h"
#include "tickets/hall.h"

#include <string.h>

static bool read_hall(const char *media_type, const char *bytes, size_t size, json_t *args,
                      GError **error)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    PlanFileFormat format = strcasestr(media_type, "json") ? PLAN_FILE_PRETIX : PLAN_FILE_CSV;
    g_autofree char *plan = plan_file_read(format, bytes, size, warnings, error);
    if (!plan)
        return false;
    json_t *texts = json_array();
    for (guint i = 0; i < warnings->len; i++)
        json_array_append_new(texts, json_string(warnings->pdata[i]));
    json_object_set_new(args, "warnings", texts);
    json_object_set_new(args, "plan", json_string(plan));
    return true;
}

UploadReader *upload_reader(const MutationType *type)
{
    if (type == &lot_import)
        return auction_csv_read_lots;
    if (type == &bidder_import)
        return auction_csv_read_bidders;
    return type == &hall_create ? read_hall : NULL;
}
