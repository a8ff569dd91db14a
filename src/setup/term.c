#include "setup/term.h"

#include "site/site.h"

static const Term *look_up(const char *name)
{
    const Term *term = glossary;
    while (term->name && !g_str_equal(term->name, name))
        term++;
    return term->name ? term : NULL;
}

static Term *settle(const Topic *topic, const Shape *shape, const char *name, Pool *pool)
{
    const Term *own = look_up(pool_printf(pool, "%s.%s", topic->noun, name));
    const Term *known = own ? own : look_up(name);
    Term *term = pool_copy(pool, known ? known : &(Term){0}, sizeof *term);
    term->name = pool_text(pool, name);
    term->field = shape_field(shape, name);
    g_assert(term->field || term->notation || term->column);
    if (!term->option)
        term->option = g_strdelimit(pool_text(pool, name), "_", '-');
    if (!term->label) {
        char *label = g_strdelimit(pool_text(pool, name), "_", ' ');
        label[0] = g_ascii_toupper(label[0]);
        term->label = label;
    }
    term->hint = term->hint ? term->hint : "";
    term->notation = notation_for(term);
    return term;
}

List term_list(const Topic *topic, const Shape *shape, const char *names, Pool *pool)
{
    g_auto(GStrv) words = g_strsplit(names ? names : "", " ", -1);
    GPtrArray *terms = g_ptr_array_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(terms, settle(topic, shape, *word, pool));
    return shape_list(terms, pool);
}

const char *term_text(Txn *txn, const Term *term, const void *row)
{
    bool is_there = term->field && term->notation->write && !shape_is_null(term->field, row);
    return is_there ? term->notation->write(txn, term, row) : "";
}

const char *term_cell(Txn *txn, const Term *term, const void *row)
{
    if (term->column)
        return term->column(txn, row);
    if (term->field->kind == FIELD_BOOL)
        return FIELD_AT(bool, row, term->field) ? "yes" : "";
    Time time = term->field->kind == FIELD_TIME ? FIELD_AT(Time, row, term->field) : 0;
    if (!time)
        return term_text(txn, term, row);
    const char *format = ABS(time - txn_now(txn)) < DAYS(300) ? "%a %-d %b %H:%M" : "%F %H:%M";
    return pool_adopt(txn_pool(txn), clock_local(time, site_zone(txn), format));
}

const char **term_choices(Txn *txn, const Term *term)
{
    static const char *const answers[] = {"no", "yes", NULL};
    const Field *field = term->field;
    if (field && field->kind == FIELD_BOOL)
        return (const char **)answers;
    if (field && field->kind == FIELD_ENUM)
        return (const char **)field->names;
    if (!term->refers_to)
        return NULL;
    const char **names = topic_names(txn, term->refers_to);
    size_t count = g_strv_length((char **)names);
    const char **choices = POOL_NEW(txn_pool(txn), const char *, count + 2);
    choices[0] = "";
    for (size_t i = 0; i < count; i++)
        choices[i + 1] = names[i];
    return choices;
}
