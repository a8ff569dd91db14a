#include "files/upload.h"

#include "auction/import.h"
#include "base/error.h"
#include "catalogue/catalogue.h"
#include "files/auction_csv.h"
#include "files/plan_file.h"
#include "files/schedule_csv.h"
#include "files/table.h"
#include "tickets/hall.h"

#include <stdio.h>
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
    if (type == &schedule_import)
        return schedule_csv_read;
    return type == &hall_create || type == &hall_replan ? read_hall : NULL;
}

bool upload_add_file(json_t *args, const MutationType *type, const char *path, GError **error)
{
    g_autofree char *bytes = g_malloc(UPLOAD_MAX_BYTES + 1);
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set_errno(error, "cannot open %s", path);
    size_t size = fread(bytes, 1, UPLOAD_MAX_BYTES + 1, file);
    bool was_read = !ferror(file) || error_set_errno(error, "cannot read %s", path);
    fclose(file);
    if (size > UPLOAD_MAX_BYTES)
        return error_set(error, ERROR_TOO_LARGE, "%s is larger than %d MiB", path,
                         UPLOAD_MAX_BYTES >> 20);
    bytes[size] = '\0';
    const char *start = bytes + table_mark_size(bytes, size);
    bool is_json = start[strspn(start, " \t\r\n")] == '{';
    return was_read &&
           upload_reader(type)(is_json ? "application/json" : "text/csv", bytes, size, args, error);
}
