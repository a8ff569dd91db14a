/* The subcommand that imports a file. */
#include "auction/import.h"
#include "base/text.h"
#include "files/upload.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/pins.h"

#include <stdio.h>

static gboolean dry_run, allow_repeats;
static char *ends_at, *bidding, *increments, *date_order, *decimal_mark;
static gint64 soft_close = INT_NONE, soft_close_cap = INT_NONE;

/* Each is the argument of the same name. */
static const GOptionEntry options[] = {
    {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Check everything and change nothing", NULL},
    {"allow-repeats", 0, 0, G_OPTION_ARG_NONE, &allow_repeats,
     "Take a row without a number even if its title or name is there already", NULL},
    {"ends-at", 0, 0, G_OPTION_ARG_STRING, &ends_at, "The default end of a lot", "TIME"},
    {"bidding", 0, 0, G_OPTION_ARG_STRING, &bidding, "The default bidding", "straight|proxy"},
    {"increments", 0, 0, G_OPTION_ARG_STRING, &increments, "The default ladder", "none|standard"},
    {"soft-close-seconds", 0, 0, G_OPTION_ARG_INT64, &soft_close, "The default soft close", "N"},
    {"soft-close-cap-seconds", 0, 0, G_OPTION_ARG_INT64, &soft_close_cap, "Its default cap", "N"},
    {"date-order", 0, 0, G_OPTION_ARG_STRING, &date_order, "How to read 3/5/2027", "dmy|mdy"},
    {"decimal-mark", 0, 0, G_OPTION_ARG_STRING, &decimal_mark, "How to read 1,200", "point|comma"},
    {0},
};

/* NULL when it was not given. */
static json_t *option_value(const GOptionEntry *option)
{
    if (option->arg == G_OPTION_ARG_NONE)
        return json_boolean(*(gboolean *)option->arg_data);
    if (option->arg == G_OPTION_ARG_STRING)
        return json_string(*(char **)option->arg_data);
    gint64 number = *(gint64 *)option->arg_data;
    return number == INT_NONE ? NULL : json_integer(number);
}

static bool add_options(json_t *args, const Shape *shape, GError **error)
{
    for (const GOptionEntry *option = options; option->long_name; option++) {
        g_autofree char *name = g_strdelimit(g_strdup(option->long_name), "-", '_');
        if (json_object_set_new(args, name, option_value(option)) == 0 && !shape_field(shape, name))
            return error_set(error, ERROR_USAGE, "--%s is only for lots", option->long_name);
    }
    return true;
}

static bool add_file(json_t *args, const MutationType *type, const char *path, GError **error)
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
    return was_read && upload_reader(type)("text/csv", bytes, size, args, error);
}

static void print_imported(const Imported *imported, const char *noun)
{
    for (size_t i = 0; i < imported->preview.count; i++)
        puts(imported->preview.items[i]);
    for (size_t i = 0; i < imported->ignored_columns.count; i++)
        printf("The column \"%s\" is not used.\n",
               (const char *)imported->ignored_columns.items[i]);
    printf("%s %d %s%s: %s.\n", dry_run ? "Would import" : "Imported", (int)imported->count, noun,
           text_plural(imported->count), imported->numbers);
}

static bool import(const char *folder, char **operands, GError **error)
{
    bool of_lots = g_str_equal(operands[0], "lots");
    if (!of_lots && !g_str_equal(operands[0], "bidders"))
        return error_set(error, ERROR_USAGE, "import \"lots\" or \"bidders\", not \"%s\"",
                         operands[0]);
    const MutationType *type = of_lots ? &lot_import : &bidder_import;
    g_autoptr(json_t) members = json_object();
    if (!add_options(members, type->action.args, error))
        return false;
    g_autoptr(Identity) identity = identity_load(folder, error);
    if (!identity || !add_file(members, type, operands[1], error))
        return false;
    Pool *pool = identity->pool;
    const void *args = json_read(type->action.args, members, JSON_CHECKED, pool, error);
    const char *result = args ? errand_run(identity, type, args, pool, error) : NULL;
    const Imported *imported =
        result ? json_read_text(&imported_shape, result, JSON_LENIENT, pool, error) : NULL;
    if (imported)
        print_imported(imported, of_lots ? "lot" : "bidder");
    return imported;
}

const Command import_command = {
    .name = "import",
    .operands = "lots|bidders FILE",
    .summary = "Import CSV, all of it or none",
    .min_operands = 2,
    .max_operands = 2,
    .options = options,
    .more_options = pins_options,
    .run = import,
};
