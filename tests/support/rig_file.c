#include "tests/support/rig_file.h"

#include "files/upload.h"
#include "site/site.h"

#include <string.h>

const void *rig_file_args(const MutationType *type, const char *options, const char *csv,
                          GError **error)
{
    char *text = g_strdelimit(pool_text(rig.pool, options), "'", '"');
    g_autoptr(json_t) args = json_parse(text, strlen(text), NULL);
    if (!upload_reader(type)("text/csv", csv, strlen(csv), args, error))
        return NULL;
    return json_read(type->action.args, args, JSON_CHECKED, rig.pool, error);
}

Answer rig_import(const MutationType *type, const char *options, const char *csv)
{
    g_autoptr(GError) error = NULL;
    Mutation *mutation = rig_mutation(&site_change, "{}");
    mutation->type = type;
    mutation->name = type->action.name;
    mutation->args = rig_file_args(type, options, csv, &error);
    if (error)
        return (Answer){.kind = ANSWER_FINAL, .verdict = verdict_of_error(error, rig.pool)};
    return rig_run(mutation);
}
