#include "setup/task.h"

#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

List task_terms(Job job, Pool *pool)
{
    return term_list(job.topic, job.task->type->action.args, job.task->terms, pool);
}

bool task_needs_row(Job job)
{
    return job.task->subject || job.topic->is_single;
}

bool task_is_edit(Job job)
{
    const char *method = job.task->type->action.method;
    return job.chosen && (g_str_equal(method, "PATCH") || g_str_equal(method, "PUT"));
}

const char *task_text(Txn *txn, Job job, const Term *term)
{
    if (job.chosen && term->column)
        return term->column(txn, job.chosen);
    if (task_is_edit(job)) {
        Term stored = *term;
        stored.field = shape_field(topic_shape(job.topic), term->name);
        return term_text(txn, &stored, job.chosen);
    }
    return term->field && term->field->fallback
               ? pool_printf(txn_pool(txn), "%" PRId64, term->field->fallback)
               : "";
}

/* An edit sends only what was typed, so that another manager's change stands. It repeats only what
 * cannot be left out. */
static void repeat_stored(Txn *txn, Job job, json_t *args)
{
    const Action *action = &job.task->type->action;
    const char *text = json_text(topic_shape(job.topic), job.chosen, ROLE_MANAGER, txn_pool(txn));
    g_autoptr(json_t) stored = json_parse(text, strlen(text), NULL);
    for (void *at = json_object_iter(stored); at; at = json_object_iter_next(stored, at)) {
        const Field *field = shape_field(action->args, json_object_iter_key(at));
        if (field &&
            (g_str_equal(action->method, "PUT") || field->required || field->kind == FIELD_BOOL))
            json_object_set(args, field->name, json_object_iter_value(at));
    }
}

static bool read_nothing(Job job, const Typing *typing, GError **error)
{
    const Field *field = typing->term->field;
    if (!field || !(task_is_edit(job) || typing->term->column))
        return true;
    if (field->kind == FIELD_TEXT)
        return notation_set(typing, json_string(""));
    return g_str_equal(typing->type->action.method, "PUT")
               ? notation_set(typing, json_null())
               : error_set(error, ERROR_INPUT, "It can be changed, but not taken away.");
}

static bool read_term(Job job, const Typing *typing, const char *typed, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    if (!g_utf8_validate(text, -1, NULL))
        return error_set(error, ERROR_INPUT, "It is not UTF-8.");
    if (!text[0])
        return read_nothing(job, typing, error);
    g_autoptr(GError) fault = NULL;
    if (typing->term->notation->read(typing, text, &fault))
        return true;
    if (fault->message[0] == '"')
        return error_set(error, ERROR_INPUT, "%s", fault->message);
    return error_set(error, ERROR_INPUT, "\"%s\" %s.", text, fault->message);
}

/* Turns `"starts_at" is missing.` into a fault of that term. */
static void blame(List terms, const char *message, int *wrong, GError **error)
{
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        g_autofree char *quoted =
            g_strdup_printf("\"%s\" ", term->makes ? term->makes : term->name);
        if (g_str_has_prefix(message, quoted)) {
            *wrong = (int)i;
            error_set(error, ERROR_INPUT, "It %s%s%s", message + strlen(quoted),
                      term->hint[0] ? " " : "", term->hint);
            return;
        }
    }
    error_set(error, ERROR_INPUT, "%s", message);
}

static bool name_is_free(Txn *txn, Job job, const char *name, GError **error)
{
    List rows = name && job.topic->has_unique_names ? topic_rows(txn, job.topic, false) : (List){0};
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = rows.items[i];
        if (id_equal(id_of_name(topic_name(txn, job.topic, row)), id_of_name(name)) &&
            !(job.task->subject && id_equal(row->id, ((const Row *)job.chosen)->id)))
            return error_set(error, ERROR_INPUT, "A %s called \"%s\" is there already.",
                             job.topic->noun, name);
    }
    return true;
}

static bool read_terms(Txn *txn, Job job, const char *const *texts, json_t *args, int *wrong,
                       GError **error)
{
    List terms = task_terms(job, txn_pool(txn));
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        *wrong = (int)i;
        if (text_or_null(texts[i]) && term->makes && json_object_get(args, term->makes))
            return error_set(error, ERROR_INPUT, "The %s is given already.", term->makes);
        if (texts[i] &&
            !read_term(job, &(Typing){txn, term, job.task->type, args}, texts[i], error))
            return false;
        if (g_str_equal(term->name, "name") && !name_is_free(txn, job, texts[i], error))
            return false;
    }
    *wrong = -1;
    return true;
}

void *task_read(Txn *txn, Job job, const char *const *texts, Pool *pool, int *wrong, GError **error)
{
    const Task *task = job.task;
    g_autoptr(json_t) members = json_object();
    if (task_is_edit(job))
        repeat_stored(txn, job, members);
    if (!read_terms(txn, job, texts, members, wrong, error))
        return NULL;
    if (task->subject)
        json_object_set_new(members, task->subject,
                            json_string(id_text(((const Row *)job.chosen)->id).text));
    g_autoptr(GError) fault = NULL;
    void *args = json_read(task->type->action.args, members, JSON_CHECKED, pool, &fault);
    if (!args)
        blame(task_terms(job, pool), fault->message, wrong, error);
    return args;
}

bool task_set_dry(const Task *task, void *args, bool is_dry)
{
    const Field *field = shape_field(task->type->action.args, "dry_run");
    if (field && args)
        FIELD_AT(bool, args, field) = is_dry;
    return field;
}

/* Warnings come first, since a screen has room for only a few. */
static List notes_of(json_t *result, Pool *pool)
{
    static const struct {
        const char *member, *before;
    } lists[] = {{"warnings", "Warning: "},
                 {"ignored_columns", "This column is not used: "},
                 {"preview", ""}};
    GPtrArray *notes = g_ptr_array_new();
    json_int_t skipped = json_integer_value(json_object_get(result, "skipped"));
    if (skipped)
        g_ptr_array_add(notes, pool_printf(pool, "Left out %d that %s there already.", (int)skipped,
                                           skipped == 1 ? "is" : "are"));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        json_t *texts = json_object_get(result, lists[i].member);
        for (size_t k = 0; k < json_array_size(texts); k++)
            g_ptr_array_add(notes, pool_printf(pool, "%s%s", lists[i].before,
                                               json_string_value(json_array_get(texts, k))));
    }
    return shape_list(notes, pool);
}

/* What was made or changed: so many rows, the row that came back, or the chosen one. */
static const char *object_of(Txn *txn, Job job, json_t *result)
{
    json_int_t count = json_integer_value(json_object_get(result, "count"));
    if (json_object_get(result, "count"))
        return pool_printf(txn_pool(txn), "%" JSON_INTEGER_FORMAT " %s%s", count, job.topic->noun,
                           text_plural(count));
    const void *row = json_read(topic_shape(job.topic), result, JSON_LENIENT, txn_pool(txn), NULL);
    row = row ? row : job.chosen;
    return row ? topic_name(txn, job.topic, row) : job.topic->noun;
}

Outcome task_outcome(Txn *txn, Job job, const char *body, bool was_dry)
{
    Pool *pool = txn_pool(txn);
    g_autoptr(json_t) result = json_parse(body, strlen(body), NULL);
    const char *object = object_of(txn, job, result);
    json_int_t seats = json_integer_value(json_object_get(result, "seat_count"));
    if (seats)
        object = pool_printf(pool, "%s, with %" JSON_INTEGER_FORMAT " seat%s", object, seats,
                             text_plural(seats));
    const char *numbers = text_or_null(json_string_value(json_object_get(result, "numbers")));
    if (numbers)
        object = pool_printf(pool, "%s: %s", object, numbers);
    const char *link = json_string_value(json_object_get(result, "link"));
    return (Outcome){
        .headline =
            was_dry ? pool_printf(pool, "Would have %c%s %s.", g_ascii_tolower(job.task->done[0]),
                                  job.task->done + 1, object)
                    : pool_printf(pool, "%s %s.", job.task->done, object),
        .notes = notes_of(result, pool),
        .secret =
            pool_text(pool, link ? link : json_string_value(json_object_get(result, "token"))),
        .secret_use = link ? TASK_LINK_USE : "This is its token. It is not shown again.",
    };
}
