/* The subcommand that imports a file. */
#include "auction/import.h"
#include "base/text.h"
#include "catalogue/catalogue.h"
#include "files/upload.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/pins.h"
#include "terminal/progress.h"
#include "tickets/hall.h"

#include <stdio.h>
#include <string.h>

static gboolean dry_run, allow_repeats;
static char *ends_at, *bidding, *increments, *date_order, *decimal_mark;
static char *screen, *price, *hall_name, *replace;
static gint64 soft_close = INT_NONE, soft_close_cap = INT_NONE, standing = INT_NONE;

/* Each but the last is the argument of the same name. */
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
    {"screen", 0, 0, G_OPTION_ARG_STRING, &screen, "The default hall of a show", "NAME"},
    {"price", 0, 0, G_OPTION_ARG_STRING, &price, "The default price of a show", "AMOUNT"},
    {"name", 0, 0, G_OPTION_ARG_STRING, &hall_name, "A new hall's name, if not the file's", "NAME"},
    {"standing", 0, 0, G_OPTION_ARG_INT64, &standing, "A hall's standing places", "N"},
    {"replace", 0, 0, G_OPTION_ARG_STRING, &replace, "Make it the new plan of this hall", "NAME"},
    {0},
};

/* NULL when it was not given. */
static json_t *option_value(const GOptionEntry *option)
{
    if (option->arg == G_OPTION_ARG_NONE)
        return *(gboolean *)option->arg_data ? json_true() : NULL;
    if (option->arg == G_OPTION_ARG_STRING)
        return json_string(*(char **)option->arg_data);
    gint64 number = *(gint64 *)option->arg_data;
    return number == INT_NONE ? NULL : json_integer(number);
}

static void print_lines(const char *before, List lines, const char *after)
{
    for (size_t i = 0; i < lines.count; i++) {
        g_autofree char *line = text_printable(lines.items[i]);
        printf("%s%s%s\n", before, line, after);
    }
}

static void print_rows(const void *result, const char *noun)
{
    const Imported *imported = result;
    print_lines("", imported->preview, "");
    print_lines("The column \"", imported->ignored_columns, "\" is not used.");
    print_lines("Warning: ", imported->warnings, "");
    if (imported->skipped > 0)
        printf("Left out %d that %s there already.\n", (int)imported->skipped,
               imported->skipped == 1 ? "is" : "are");
    printf("%s %d %s%s: %s.\n", dry_run ? "Would import" : "Imported", (int)imported->count, noun,
           text_plural(imported->count), imported->numbers);
}

static void print_hall(const void *result, const char *noun)
{
    const HallMade *made = result;
    const Hall *hall = &made->hall;
    print_lines("", made->warnings, "");
    printf("%s %s: %d %s%s (%zu wheelchair, %zu companion, %zu house) and %d standing.\n",
           dry_run ? "Would import" : "Imported", hall->name, (int)hall->seat_count, noun,
           text_plural(hall->seat_count), hall->wheelchair.count, hall->companion.count,
           hall->house.count, (int)hall->standing);
}

typedef struct {
    const char *word, *noun;
    const MutationType *type;
    void (*print)(const void *result, const char *noun);
} Kind;

static const Kind kinds[] = {
    {"lots", "lot", &lot_import, print_rows},
    {"bidders", "bidder", &bidder_import, print_rows},
    {"schedule", "show", &schedule_import, print_rows},
    {"hall", "seat", &hall_create, print_hall},
};

static bool takes(const Kind *kind, const char *argument)
{
    return g_str_equal(argument, "replace")
               ? kind->type == &hall_create
               : shape_field(kind->type->action.args, argument) != NULL;
}

static bool add_options(json_t *args, const Kind *kind, GError **error)
{
    for (const GOptionEntry *option = options; option->long_name; option++) {
        g_autofree char *name = g_strdelimit(g_strdup(option->long_name), "-", '_');
        if (json_object_set_new(args, name, option_value(option)) != 0 || takes(kind, name))
            continue;
        g_autoptr(GString) words = g_string_new(NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
            if (takes(&kinds[i], name))
                g_string_append_printf(words, "%s%s", words->len ? " and " : "", kinds[i].word);
        return error_set(error, ERROR_USAGE, "--%s is only for %s", option->long_name, words->str);
    }
    json_object_del(args, "replace");
    return !(replace && hall_name) ||
           error_set(error, ERROR_USAGE, "give --name for a new hall, or --replace for a new plan");
}

/* Counts the halls of this name, as the server has them now, and gives the last. */
static bool find_halls(const Identity *identity, const char *name, size_t *count, Id *id,
                       GError **error)
{
    Replica replica;
    if (!errand_sync(identity, error) ||
        !identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    List halls = txn_list(replica_begin(&replica, DB_READ), (Scan){.index = &halls_current});
    for (size_t i = 0; i < halls.count; i++) {
        const Hall *hall = halls.items[i];
        if (id_equal(id_of_name(hall->name), id_of_name(name)) && ++*count)
            *id = hall->row.id;
    }
    return store_end(store, error);
}

/* Says which hall the plan is for: one that is there, or a new one. */
static bool add_hall(json_t *args, const Identity *identity, const char *path, GError **error)
{
    g_autofree char *stem = g_filename_display_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    const char *name = replace ? replace : hall_name ? hall_name : stem;
    size_t count = 0;
    Id id = ID_NONE;
    if (!find_halls(identity, name, &count, &id, error))
        return false;
    if (replace && count != 1)
        return error_set(error, ERROR_INPUT, "%s hall is called \"%s\"",
                         count ? "more than one" : "no", name);
    if (!replace && count)
        return error_set(
            error, ERROR_INPUT,
            "\"%s\" is there already; give --replace to change its plan, or another --name", name);
    json_object_set_new(args, replace ? "id" : "name",
                        json_string(replace ? id_text(id).text : name));
    return true;
}

static const void *send_file(const Identity *identity, const MutationType *type, const char *path,
                             json_t *members, GError **error)
{
    Pool *pool = identity->pool;
    g_autoptr(Progress) progress = progress_start();
    progress_say(progress, "Reading the file");
    const void *args = upload_add_file(members, type, path, error)
                           ? json_read(type->action.args, members, JSON_CHECKED, pool, error)
                           : NULL;
    if (!args)
        return NULL;
    size_t rows = json_array_size(json_object_get(members, "rows"));
    progress_say(progress, "The server is %s %s", dry_run ? "checking" : "importing",
                 rows ? pool_printf(pool, "%zu row%s", rows, text_plural((gint64)rows))
                      : "the plan");
    const char *result = errand_run(identity, type, args, pool, error);
    return result ? json_read_text(type->action.result, result, JSON_LENIENT, pool, error) : NULL;
}

static bool import(const char *folder, char **operands, GError **error)
{
    const Kind *kind = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        kind = g_str_equal(operands[0], kinds[i].word) ? &kinds[i] : kind;
    if (!kind)
        return error_set(error, ERROR_USAGE, "import schedule, hall, lots or bidders, not \"%s\"",
                         operands[0]);
    g_autoptr(json_t) members = json_object();
    if (!add_options(members, kind, error))
        return false;
    g_autoptr(Identity) identity = identity_load(folder, error);
    if (!identity ||
        (kind->type == &hall_create && !add_hall(members, identity, operands[1], error)))
        return false;
    const void *result =
        send_file(identity, replace ? &hall_replan : kind->type, operands[1], members, error);
    if (result)
        kind->print(result, kind->noun);
    return result;
}

const Command import_command = {
    .name = "import",
    .operands = "schedule|hall|lots|bidders FILE",
    .summary = "Import a file, all of it or none",
    .min_operands = 2,
    .max_operands = 2,
    .options = options,
    .more_options = pins_options,
    .run = import,
};
