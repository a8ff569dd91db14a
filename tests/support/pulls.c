#include "tests/support/pulls.h"

#include "model/json.h"
#include "sync/receipt.h"
#include "sync/registry.h"
#include "tests/support/actions.h"

Reply pulls_whole(Tour *tour, json_t *terminal)
{
    Reply reply = tour_call(
        tour, (Request){.path = "/pull", .body = "{}", .token = venue_string(terminal, "token")});
    assert_true(json_is_false(json_object_get(reply.json, "more")));
    return reply;
}

/* Sets of "TABLE.COLUMN" are the keys of objects. */
static void add(json_t *set, const char *table, const char *column)
{
    g_autofree char *key = g_strconcat(table, ".", column, NULL);
    json_object_set_new(set, key, json_true());
}

/* With NULL, all that are listed. */
static json_t *ruled_for(const Ruling *ruling, const char *role)
{
    json_t *set = json_object();
    for (; ruling->name; ruling++) {
        g_auto(GStrv) columns = g_strsplit(ruling->rest, " ", 0);
        if (!role && !*columns)
            add(set, ruling->name, "*");
        for (char **column = columns; *column && (!role || actions_names(ruling, role)); column++)
            add(set, ruling->name, *column);
    }
    return set;
}

static void add_untoured(json_t *set, const Ruling *ruling, const char *name)
{
    Role role = (Role)shape_enum_value(&(Field){.names = role_names}, name);
    for (; ruling->name; ruling++) {
        const Table *table = registry_pulled_table(ruling->name);
        if (!actions_names(ruling, "untoured") || !table || !role_in(role, table->pulled_by))
            continue;
        for (size_t i = 0; i < table->shape->count; i++)
            if (!role_in(role, table->shape->fields[i].hidden_from))
                add(set, table->name, table->shape->fields[i].name);
    }
}

static json_t *pulled_by(Tour *tour, const Ruling *rulings, const char *role)
{
    json_t *set = json_object(), *table, *row, *value;
    size_t i, j;
    const char *column;
    json_t *tables =
        json_object_get(pulls_whole(tour, json_object_get(tour->kept, role)).json, "tables");
    json_array_foreach(tables, i, table)
        json_array_foreach(json_object_get(table, "rows"), j, row)
            json_object_foreach(row, column, value)
                add(set, venue_string(table, "name"), column);
    add_untoured(set, rulings, role);
    return set;
}

static void add_table(json_t *set, const Table *table)
{
    if (!table->pulled_by)
        add(set, table->name, "*");
    for (const Shape *shape = table->shape; shape && table->pulled_by; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++)
            add(set, table->name, shape->fields[i].name);
}

static json_t *described(void)
{
    json_t *set = json_object();
    add_table(set, &receipt_table);
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        for (const Table *const *table = (*domain)->tables; *table; table++)
            add_table(set, *table);
    return set;
}

static int count_missing(json_t *wanted, json_t *found, const char *who, const char *fault)
{
    int count = 0;
    const char *key;
    json_t *value;
    json_object_foreach(wanted, key, value)
        if (!json_object_get(found, key)) {
            print_error("%s: %s %s\n", who, key, fault);
            count++;
        }
    return count;
}

/* Takes over the sets. */
static int count_differences(json_t *ruled, json_t *real, const char *who)
{
    int count = count_missing(real, ruled, who, "is not in tests/access/columns.txt") +
                count_missing(ruled, real, who, "is only in the file; has the tour made a row?");
    json_decref(ruled);
    json_decref(real);
    return count;
}

int pulls_check_columns(Tour *tour)
{
    g_autoptr(Pool) pool = pool_new();
    const Ruling *rulings = actions_read_rulings("columns.txt", pool);
    int count = count_differences(ruled_for(rulings, NULL), described(), "descriptors");
    for (const char *const *role = role_names; *role; role++)
        count +=
            count_differences(ruled_for(rulings, *role), pulled_by(tour, rulings, *role), *role);
    return count;
}
