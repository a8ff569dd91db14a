#include "base/text.h"
#include "ui/manage/manage.h"
#include "ui/screens.h"

enum { MOST_NOTES = 5 };

static void send_args(App *app, void *state)
{
    Doing *self = state;
    task_set_dry(self->job.task, self->args, self->is_dry);
    asking_send(app, &self->asking, self->job.task->type, self->args, NULL);
    self->sent_at = txn_now(app->txn);
}

const char *manage_progress(App *app, const Doing *doing)
{
    if (!doing->asking.awaited)
        return NULL;
    int seconds = (int)(MAX(0, txn_now(app->txn) - doing->sent_at) / SECONDS(1));
    return APP_TEXT(app, "%s: %s, %d s so far", doing->job.task->summary,
                    doing->is_dry ? "checking" : "saving", seconds);
}

/* Keeps the arguments, or returns what is wrong with that blank. */
static const char *read_texts(App *app, Doing *self, const char *const *texts, int *wrong)
{
    g_autoptr(GError) error = NULL;
    self->args = task_read(app->txn, self->job, texts, self->pool, wrong, &error);
    self->is_dry = task_set_dry(self->job.task, NULL, true);
    if (self->args)
        return NULL;
    return *wrong < 0 ? APP_TEXT(app, "%s", error->message)
                      : APP_TEXT(app, "%s: %s", self->form.blanks[*wrong].label, error->message);
}

/* Of a form that edits, only what was changed is read. */
static void send_form(App *app, Form *form)
{
    Doing *self = (Doing *)form->asking;
    const char *texts[FORM_MOST_BLANKS];
    for (int i = 0; i < form->type->count; i++)
        texts[i] = task_is_edit(self->job) ? form_text(form, i) : form->lines[i].text;
    for (int i = 0, last = form->type->count - 1; i < last; i++)
        if (form->type->blanks[i].is_secret &&
            !g_str_equal(form->lines[i].text, form->lines[last].text)) {
            form_object(form, last, "Type the same PIN in both places.");
            return;
        }
    int blank;
    const char *wrong = read_texts(app, self, texts, &blank);
    if (wrong)
        form_object(form, blank < 0 ? form->focus : blank, wrong);
    else
        send_args(app, self);
}

static const char *const *kept_choices(const char **choices, Pool *pool)
{
    size_t count = choices ? g_strv_length((char **)choices) : 0;
    const char **kept = count ? POOL_NEW(pool, const char *, count + 1) : NULL;
    for (size_t i = 0; i < count; i++)
        kept[i] = pool_text(pool, choices[i]);
    return kept;
}

static const char *title_of(App *app, const Doing *self)
{
    Job job = self->job;
    return job.task->subject ? pool_printf(self->pool, "%s: %s", job.task->summary,
                                           topic_name(app->txn, job.topic, job.chosen))
                             : job.task->summary;
}

static void open_form(App *app, void *state)
{
    Doing *self = state;
    List terms = task_terms(self->job, self->pool);
    g_assert(terms.count < FORM_MOST_BLANKS);
    FormBlank *blanks = POOL_NEW(self->pool, FormBlank, terms.count + 1);
    const char *texts[FORM_MOST_BLANKS] = {0};
    int count = (int)terms.count;
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        blanks[i] = (FormBlank){term->label,
                                term->hint,
                                .is_wide = term->is_wide,
                                .choices = kept_choices(term_choices(app->txn, term), self->pool),
                                .is_open = term->refers_to,
                                .is_secret = term->is_secret};
        texts[i] = text_or_null(task_text(app->txn, self->job, term));
        if (term->is_secret)
            blanks[count++] =
                (FormBlank){"PIN again", "A slip would lock them out.", .is_secret = true};
    }
    self->form = (FormType){blanks, count, .send = send_form};
    Id subject = self->job.chosen ? ((const Row *)self->job.chosen)->id : ID_NONE;
    form_open(app, form_new(&self->form, title_of(app, self), &self->asking, subject, texts));
}

void manage_start(App *app, Doing *doing, Job job)
{
    manage_end(doing);
    *doing = (Doing){.pool = pool_new(), .job = job};
    if (job.chosen)
        doing->job.chosen = shape_copy(topic_shape(job.topic), job.chosen, doing->pool);
    int blank;
    const char *wrong = job.task->terms ? NULL : read_texts(app, doing, NULL, &blank);
    void (*go_on)(App *, void *) = job.task->terms ? open_form : send_args;
    if (wrong)
        app_notice(app, STYLE_WARNING, "%s", wrong);
    else if (job.task->warning)
        confirm_open(app, title_of(app, doing), job.task->warning, go_on, doing);
    else
        go_on(app, doing);
}

static const char *in_full(App *app, Outcome outcome)
{
    GString *text = g_string_new(outcome.headline);
    for (size_t i = 0; i < MIN(outcome.notes.count, MOST_NOTES); i++)
        g_string_append_printf(text, "\n%s", (const char *)outcome.notes.items[i]);
    if (outcome.notes.count > MOST_NOTES)
        g_string_append_printf(text, "\nAnd %zu more.", outcome.notes.count - MOST_NOTES);
    return pool_adopt(txn_pool(app->txn), g_string_free(text, FALSE));
}

void manage_hear(App *app, Doing *doing, unsigned request, Answer answer)
{
    if (!asking_hear(app, &doing->asking, request, answer))
        return;
    bool was_dry = doing->is_dry, was_tried = task_set_dry(doing->job.task, NULL, true);
    Outcome outcome = task_outcome(app->txn, doing->job, answer.verdict.body, was_dry);
    doing->is_dry = false;
    g_clear_pointer(&app->notice, g_free);
    if (was_dry)
        confirm_open(app, "Nothing has changed yet. Go on?", in_full(app, outcome), send_args,
                     doing);
    else if (outcome.secret)
        manage_secret_open(app, outcome);
    else if (outcome.notes.count && !was_tried)
        confirm_open(app, "Done, with a warning", in_full(app, outcome), NULL, NULL);
    else
        app_notice(app, STYLE_GOOD, "%s", outcome.headline);
}

void manage_end(Doing *doing)
{
    asking_end(&doing->asking);
    g_clear_pointer(&doing->pool, pool_free);
}
