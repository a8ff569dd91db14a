/* The subcommands that the topics describe, such as "usher show add". */
#include "base/text.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/listing.h"
#include "terminal/pins.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    Command command;
    Job job; /* without a task for a list */
    List terms;
    const char **texts; /* the value of each term's option */
} Verb;

static gboolean as_json, with_past, is_dry, is_sure;

typedef struct {
    Identity *identity;
    Replica replica;
} Copy;

static void copy_close(Copy *copy)
{
    g_clear_pointer(&copy->replica.store, store_free);
    g_clear_pointer(&copy->identity, identity_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, copy_close)

/* Names must mean what the server has, so only a list makes do with the last copy. */
static bool copy_open(Copy *copy, const char *path, const Verb *verb, GError **error)
{
    const Action *action = verb->job.task ? &verb->job.task->type->action : verb->job.topic->query;
    copy->identity = identity_load(path, error);
    if (!copy->identity)
        return false;
    Role role = copy->identity->actor.role;
    if (!role_in(role, action->roles))
        return error_set(error, ERROR_INPUT, "this needs a manager's terminal, not a %s one",
                         role_name(role));
    if (!errand_sync(copy->identity, verb->job.task ? error : NULL)) {
        if (verb->job.task)
            return false;
        fprintf(stderr, "The server did not answer, so this is from the last copy.\n");
    }
    return identity_open_replica(copy->identity, DB_OPEN_WRITER, &copy->replica, error);
}

static bool list(const Command *command, const char *path, char **operands G_GNUC_UNUSED,
                 GError **error)
{
    const Verb *verb = (const Verb *)command;
    const Topic *topic = verb->job.topic;
    g_auto(Copy) copy = {0};
    if (!copy_open(&copy, path, verb, error))
        return false;
    Txn *txn = replica_begin(&copy.replica, DB_READ);
    List rows = topic_rows(txn, topic, with_past);
    g_autoptr(GString) json = g_string_new(NULL);
    json_write_list(json, topic_shape(topic), rows, txn_actor(txn)->role);
    if (as_json)
        printf("{\"items\":%s}\n", json->str);
    else
        listing_print_rows(txn, topic, rows);
    return store_end(copy.replica.store, error) && listing_flush(error);
}

static bool choose(Txn *txn, Job *job, const char *typed, GError **error)
{
    if (job->task->subject)
        return (job->chosen = topic_find(txn, job->topic,
                                         pool_adopt(txn_pool(txn), text_printable(typed)), error));
    List rows = job->topic->is_single ? topic_rows(txn, job->topic, false) : (List){0};
    job->chosen = rows.count ? rows.items[0] : NULL;
    return true;
}

/* Gives the arguments. They and the chosen row outlive the snapshot, in the pool. */
static void *prepare(Txn *txn, const Verb *verb, Job *job, char **operands, Pool *pool,
                     GError **error)
{
    int wrong;
    if (!choose(txn, job, operands[0], error))
        return NULL;
    void *args = task_read(txn, *job, verb->texts, pool, &wrong, error);
    if (!args && wrong >= 0)
        g_prefix_error(error, "--%s: ", ((const Term *)verb->terms.items[wrong])->option);
    task_set_dry(job->task, args, is_dry);
    if (job->chosen)
        job->chosen = shape_copy(topic_shape(job->topic), job->chosen, pool);
    return args;
}

static bool confirm(const Task *task, const char *name, GError **error)
{
    char answer[8];
    if (!task->warning || is_sure || is_dry)
        return true;
    if (!isatty(STDIN_FILENO))
        return error_set(error, ERROR_USAGE, "%s: %s Add --yes to go on.", name, task->warning);
    fprintf(stderr, "%s: %s Go on? [y/N] ", name, task->warning);
    return (fgets(answer, sizeof answer, stdin) && g_ascii_tolower(answer[0]) == 'y') ||
           error_set(error, ERROR_INPUT, "nothing was changed");
}

/* The first term may come as the operand, and a PIN comes from the keyboard. */
static bool gather(const Verb *verb, char **operands, Pool *pool, GError **error)
{
    const Task *task = verb->job.task;
    if (!task->subject && operands[0]) {
        if (verb->texts[0])
            return error_set(error, ERROR_USAGE, "--%s is given twice",
                             ((const Term *)verb->terms.items[0])->option);
        verb->texts[0] = operands[0];
    }
    g_autoptr(json_t) secrets = json_object();
    if (!pins_add_new(task->type, secrets, error))
        return false;
    for (size_t i = 0; i < verb->terms.count; i++) {
        const Term *term = verb->terms.items[i];
        if (term->is_secret)
            verb->texts[i] =
                pool_text(pool, json_string_value(json_object_get(secrets, term->name)));
    }
    return true;
}

static bool perform(const Command *command, const char *path, char **operands, GError **error)
{
    const Verb *verb = (const Verb *)command;
    g_autoptr(Pool) options = pool_new();
    for (size_t i = 0; i < verb->terms.count; i++)
        pool_adopt(options, (char *)verb->texts[i]);
    Job job = verb->job;
    g_auto(Copy) copy = {0};
    if (!copy_open(&copy, path, verb, error) || !gather(verb, operands, copy.identity->pool, error))
        return false;
    Pool *pool = copy.identity->pool;
    Txn *txn = replica_begin(&copy.replica, DB_READ);
    const void *args = prepare(txn, verb, &job, operands, pool, error);
    g_autofree char *name =
        text_printable(job.chosen ? topic_name(txn, job.topic, job.chosen) : "");
    if (!store_end(copy.replica.store, args ? error : NULL) || !args ||
        !confirm(job.task, name, error))
        return false;
    const char *body = errand_run(copy.identity, job.task->type, args, pool, error);
    if (body && as_json)
        puts(body);
    if (!body || as_json)
        return body;
    listing_print_outcome(task_outcome(replica_begin(&copy.replica, DB_READ), job, body, is_dry));
    return store_end(copy.replica.store, error);
}

static GOptionEntry flag(const char *name, gboolean *value, const char *help)
{
    return (GOptionEntry){name, 0, 0, G_OPTION_ARG_NONE, value, help, NULL};
}

static GOptionEntry option_of(const Term *term, const char **text, Pool *pool)
{
    const Field *field = term->field;
    const char *placeholder =
        field && field->kind == FIELD_ENUM
            ? pool_adopt(pool, g_strjoinv("|", (char **)field->names + !field->names[0][0]))
            : term->notation->placeholder;
    return (GOptionEntry){
        term->option, 0, 0, G_OPTION_ARG_FILENAME, text, term->hint[0] ? term->hint : term->label,
        placeholder};
}

static Verb *task_verb(Job job, Pool *pool)
{
    const Task *task = job.task;
    Verb *verb = POOL_NEW(pool, Verb, 1);
    *verb = (Verb){.job = job, .terms = task_terms(job, pool)};
    verb->texts = POOL_NEW(pool, const char *, verb->terms.count);
    GOptionEntry *options = POOL_NEW(pool, GOptionEntry, verb->terms.count + 4), *next = options;
    for (size_t i = 0; i < verb->terms.count; i++)
        if (!((const Term *)verb->terms.items[i])->is_secret)
            *next++ = option_of(verb->terms.items[i], &verb->texts[i], pool);
    if (task_set_dry(task, NULL, false))
        *next++ = flag("dry-run", &is_dry, "Check everything and change nothing");
    if (task->warning)
        *next++ = flag("yes", &is_sure, "Do not ask first");
    *next = flag("json", &as_json, "Print the result as JSON");
    bool takes_first = !task_needs_row(job) && verb->terms.count;
    const char *operand = task->subject ? job.topic->noun
                          : takes_first ? pool_printf(pool, "[%s]", options[0].long_name)
                                        : "";
    verb->command = (Command){
        .name = pool_printf(pool, "%s %s", job.topic->noun, task->verb),
        .operands = pool_adopt(pool, g_ascii_strup(operand, -1)),
        .summary = task->summary,
        .min_operands = task->subject != NULL,
        .max_operands = operand[0] != '\0',
        .options = options,
        .more_options = pins_options,
        .run_as = perform,
    };
    return verb;
}

static Verb *list_verb(const Topic *topic, Pool *pool)
{
    GOptionEntry *options = POOL_NEW(pool, GOptionEntry, 3);
    options[0] = flag("json", &as_json, "Print JSON");
    if (topic->is_past || topic->present)
        options[1] = flag("all", &with_past, "With those that are over or gone");
    Verb verb = {.command = {.name = pool_printf(pool, "%s %s", topic->noun,
                                                 topic->is_single ? "show" : "list"),
                             .operands = "",
                             .summary = topic->is_single ? "Print its details" : "List them",
                             .options = options,
                             .run_as = list},
                 .job.topic = topic};
    return pool_copy(pool, &verb, sizeof verb);
}

static const Command *const *ended(GPtrArray *commands, Pool *pool)
{
    g_ptr_array_add(commands, NULL);
    return (const Command *const *)shape_list(commands, pool).items;
}

static Command *topic_command(const Topic *topic, Pool *pool)
{
    static const Command *const of_owner[] = {&site_add_command, &site_list_command,
                                              &site_link_command};
    GPtrArray *verbs = g_ptr_array_new();
    for (size_t i = 0; topic == &site_topic && i < G_N_ELEMENTS(of_owner); i++)
        g_ptr_array_add(verbs, (void *)of_owner[i]);
    Verb *listing = list_verb(topic, pool);
    g_ptr_array_add(verbs, listing);
    for (const Task *task = topic->tasks; task->verb; task++)
        g_ptr_array_add(verbs, task_verb((Job){topic, task, NULL}, pool));
    Command command = {.name = topic->noun,
                       .operands = "VERB",
                       .summary = topic->summary,
                       .verbs = ended(verbs, pool),
                       .usual = &listing->command};
    return pool_copy(pool, &command, sizeof command);
}

const Command *const *commands_with_setup(const Command *const *others, Pool *pool)
{
    GPtrArray *commands = g_ptr_array_new();
    for (; *others; others++)
        g_ptr_array_add(commands, (void *)*others);
    for (const Topic *const *topic = topics; *topic; topic++)
        g_ptr_array_add(commands, topic_command(*topic, pool));
    return ended(commands, pool);
}
