#include "tests/support/openapi.h"

#include "base/command.h"
#include "files/upload.h"
#include "room/spot.h"
#include "sync/registry.h"
#include "tests/support/actions.h"
#include "tests/support/schema.h"
#include "tickets/hall.h"

#include <string.h>

typedef struct {
    json_t *document;
    Schemas schemas;
    const Ruling *rulings;
    Pool *pool;
} Writer;

static json_t *component(const char *kind, const char *name)
{
    return json_pack("{s:s+++}", "$ref", "#/components/", kind, "/", name);
}

static json_t *content(const char *media_type, json_t *schema)
{
    return json_pack("{s:{s:o}}", media_type, "schema", schema);
}

static json_t *text_schema(void)
{
    return json_pack("{s:s}", "type", "string");
}

static json_t *result_of(Writer *writer, const Route *route, const Shape *shape)
{
    const char *name = pool_printf(writer->pool, "%s.result", route->action->name);
    Reveals reveals = route->mutation ? route->mutation->reveals : REVEALS_NOTHING;
    if (route->kind == ROUTE_DESK && route->action->needs_proof)
        reveals = REVEALS_TOKEN;
    if (!reveals)
        return schema_shared(&writer->schemas, shape, false, name);
    json_t *object = schema_object(&writer->schemas, shape, false, name);
    /* The owner gets no guest's token. */
    schema_add(object, reveals == REVEALS_LINK ? "link" : "token", text_schema(),
               reveals != REVEALS_PARTY);
    return object;
}

static json_t *dry_run_of(Writer *writer, const Action *action)
{
    json_t *object = schema_object(&writer->schemas, action->result, false,
                                   pool_printf(writer->pool, "%s.result", action->name));
    for (size_t i = 0; i < refusal_shape.count; i++) {
        const Field *field = &refusal_shape.fields[i];
        schema_add(object, field->name, schema_field(&writer->schemas, field, false, ""), true);
    }
    return json_pack("{s:s,s:o}", "description", "A dry run: what it would do.", "content",
                     content("application/json", object));
}

static json_t *csv_of(const Shape *shape)
{
    g_autoptr(GString) words = g_string_new("");
    for (; shape; shape = shape->base)
        for (size_t i = shape->count; i-- > 0;)
            g_string_prepend(g_string_prepend(words, shape->fields[i].name), ", ");
    return json_pack("{s:s+,s:o}", "description", "CSV with the columns", words->str + 1, "content",
                     content("text/csv", text_schema()));
}

static json_t *success_of(Writer *writer, const Route *route)
{
    const Action *action = route->action;
    if (action->is_csv)
        return csv_of(action->result);
    if (route->stream)
        return json_pack("{s:s,s:{s:{s:o,s:o}}}", "description",
                         "Server-sent events. The data of each but `reset` is as `x-data` says.",
                         "content", "text/event-stream", "schema", text_schema(), "x-data",
                         schema_shared(&writer->schemas, route->stream->data, false,
                                       pool_printf(writer->pool, "%s.data", action->name)));
    const Shape *shape = g_str_has_prefix(action->name, "queue.") ? &turn_shape : action->result;
    json_t *schema = shape ? result_of(writer, route, shape) : schema_reference(action->name);
    return json_pack("{s:s,s:o}", "description", "Done.", "content",
                     content("application/json", schema));
}

static json_t *responses_of(Writer *writer, const Route *route)
{
    static const char *const problems[] = {"400", "401", "403", "404", "409",
                                           "413", "422", "429", "503"};
    const Action *action = route->action;
    bool creates = route->mutation ? route->mutation->creates : action->needs_proof;
    json_t *responses = json_pack("{s:o}", creates ? "201" : "200", success_of(writer, route));
    if (creates && shape_field(action->args, "dry_run"))
        json_object_set_new(responses, "200", dry_run_of(writer, action));
    if (route->stream && action == &route->stream->of_row)
        json_object_set_new(responses, "204", component("responses", "204"));
    if (route->kind == ROUTE_DESK && g_str_has_prefix(action->name, "show."))
        json_object_set_new(responses, "304", component("responses", "304"));
    for (size_t i = 0; i < G_N_ELEMENTS(problems); i++)
        json_object_set_new(responses, problems[i], component("responses", problems[i]));
    return responses;
}

static void add_path_parameters(const char *path, json_t *parameters, json_t *args)
{
    g_auto(GStrv) parts = g_strsplit_set(path, "{}", 0);
    bool is_first = true;
    for (char **name = parts + 1; *name; name += 2) {
        if (g_str_equal(*name, "site")) {
            json_array_append_new(parameters, component("parameters", "site"));
            continue;
        }
        json_array_append_new(parameters,
                              json_pack("{s:s,s:s,s:b,s:{s:s,s:s*}}", "name", *name, "in", "path",
                                        "required", true, "schema", "type", "string", "format",
                                        is_first ? "uuid" : NULL));
        schema_remove(args, *name);
        is_first = false;
    }
}

static void add_query_parameters(const Shape *shape, json_t *parameters, json_t *args)
{
    const char *name;
    json_t *schema;
    json_object_foreach(json_object_get(args, "properties"), name, schema)
        json_array_append_new(
            parameters, json_pack("{s:s,s:s,s:b,s:O}", "name", name, "in", "query", "required",
                                  shape_field(shape, name)->required, "schema", schema));
}

/* Takes out of the arguments those that the file gives. */
static json_t *upload_of(const MutationType *type, json_t *args)
{
    static const char *const of_file[] = {"plan", "warnings", "rows", "ignored_columns"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_file); i++)
        schema_remove(args, of_file[i]);
    json_t *types = content("text/csv", text_schema());
    if (upload_reader(type) == upload_reader(&hall_create))
        json_object_update_new(types, content("application/json", schema_reference("pretix-plan")));
    return json_pack("{s:b,s:o}", "required", true, "content", types);
}

static void add_input(Writer *writer, const Route *route, const char *path, json_t *operation)
{
    const Action *action = route->action;
    const Shape *shape = action->args ? action->args : &shape_empty;
    g_autoptr(json_t) args = schema_object(&writer->schemas, shape, true,
                                           pool_printf(writer->pool, "%s.args", action->name));
    json_t *parameters = json_object_get(operation, "parameters"), *body = NULL;
    add_path_parameters(path, parameters, args);
    if (route->mutation || action->needs_proof) {
        json_array_append_new(parameters, component("parameters", "idempotency-key"));
    } else if (route->stream) {
        json_array_append_new(parameters, component("parameters", "last-event-id"));
    }
    if (action->needs_proof)
        schema_add(args, "proof", schema_reference("proof"), false);
    if (upload_reader(route->mutation))
        body = upload_of(route->mutation, args);
    if (body || g_str_equal(action->method, "GET") || g_str_equal(action->method, "DELETE"))
        add_query_parameters(shape, parameters, args);
    else if (route->kind == ROUTE_PUSH)
        body = component("requestBodies", "push");
    else if (json_object_size(json_object_get(args, "properties")))
        body = json_pack("{s:b,s:o}", "required",
                         json_array_size(json_object_get(args, "required")) > 0, "content",
                         content("application/json", json_incref(args)));
    if (body)
        json_object_set_new(operation, "requestBody", body);
}

/* Each entry is one way to be let in. */
static json_t *security_of(const Route *route)
{
    json_t *ways = json_array();
    if (route->action->is_public)
        return ways;
    bool is_sync = route->kind == ROUTE_PUSH || route->kind == ROUTE_PULL;
    for (Role role = 0; role <= ROLE_OWNER; role++) {
        if (!role_in(role, route->action->roles) || (is_sync && role == ROLE_OWNER))
            continue;
        json_array_append_new(
            ways, role > ROLE_MANAGER
                      ? json_pack("{s:[]}", role_name(role))
                      : json_pack("{s:[s]}", is_sync ? "terminal" : "staff", role_name(role)));
    }
    return ways;
}

static void allow_either(json_t *holder, json_t *other)
{
    json_t *own = json_object_get(json_object_get(holder, "content"), "application/json");
    json_t *its = json_object_get(json_object_get(other, "content"), "application/json");
    json_object_set_new(own, "schema",
                        json_pack("{s:[OO]}", "anyOf", json_object_get(own, "schema"),
                                  json_object_get(its, "schema")));
}

/* Mutations that share a route are told apart by the caller's role. */
static void share(json_t *first, json_t *second, const char *status)
{
    json_array_extend(json_object_get(first, "security"), json_object_get(second, "security"));
    json_object_set_new(first, "description",
                        json_pack("s++", "Or, with the second of the schemas: ",
                                  json_string_value(json_object_get(second, "summary")), "."));
    allow_either(json_object_get(first, "requestBody"), json_object_get(second, "requestBody"));
    allow_either(json_object_get(json_object_get(first, "responses"), status),
                 json_object_get(json_object_get(second, "responses"), status));
}

static char *tag_of(const Action *action)
{
    const char *path = action->route + (g_str_has_prefix(action->route, "/v1") ? 3 : 0);
    return *path ? g_strndup(path + 1, strcspn(path + 1, "/.")) : g_strdup("sites");
}

static void add_operation(Writer *writer, const Route *route)
{
    const Action *action = route->action;
    const Ruling *ruling = actions_ruling(writer->rulings, action->name);
    if (!ruling)
        g_error("tests/access/actions.txt needs a line for %s", action->name);
    g_autofree char *path = actions_path(action), *method = g_ascii_strdown(action->method, -1),
                    *tag = tag_of(action);
    g_autoptr(json_t) operation =
        json_pack("{s:s,s:s,s:[s],s:o,s:[]}", "operationId", action->name, "summary", ruling->rest,
                  "tags", tag, "security", security_of(route), "parameters");
    add_input(writer, route, path, operation);
    json_object_set_new(operation, "responses", responses_of(writer, route));
    json_t *paths = json_object_get(writer->document, "paths");
    if (!json_object_get(paths, path))
        json_object_set_new(paths, path, json_object());
    json_t *item = json_object_get(paths, path), *first = json_object_get(item, method);
    if (first)
        share(first, operation, route->mutation->creates ? "201" : "200");
    else
        json_object_set(item, method, operation);
}

/* A row has the columns that the puller's role may see. */
static json_t *pulled_table(Writer *writer, const Table *table)
{
    const char *name = pool_printf(writer->pool, "%s.row", table->name);
    json_t *row = schema_object(&writer->schemas, table->shape, false, name);
    for (const Shape *shape = table->shape; shape; shape = shape->base)
        for (size_t i = 0; i < shape->count; i++)
            if (!(table->pulled_by & ~ROLES_OWNER & ~shape->fields[i].hidden_from))
                schema_remove(row, shape->fields[i].name);
    json_array_clear(json_object_get(row, "required"));
    json_object_set_new(row, "description",
                        json_string("What it leaves out is as in the row before."));
    json_object_set_new(writer->schemas.named, name, row);
    json_t *object = schema_object(&writer->schemas, &shape_empty, false, name);
    schema_add(object, "name", json_pack("{s:[s]}", "enum", table->name), true);
    schema_add(object, "rows",
               json_pack("{s:s,s:o}", "type", "array", "items", schema_reference(name)), true);
    schema_add(object, "drops", schema_reference("drops"), true);
    return object;
}

/* Ten thousand lines of brackets would hide a change, so what fits a line gets one. */
static void write_json(GString *out, json_t *value, int depth)
{
    enum { WIDTH = 130 };
    g_autofree char *flat = json_dumps(value, JSON_ENCODE_ANY);
    bool is_object = json_is_object(value);
    if (strlen(flat) <= WIDTH || (!is_object && !json_is_object(json_array_get(value, 0)))) {
        g_string_append(out, flat);
        return;
    }
    size_t count = is_object ? json_object_size(value) : json_array_size(value);
    void *member = json_object_iter(value);
    g_string_append_c(out, is_object ? '{' : '[');
    for (size_t i = 0; i < count; i++, member = json_object_iter_next(value, member)) {
        g_string_append_printf(out, "%s\n%*s", i ? "," : "", depth + 1, "");
        if (is_object)
            g_string_append_printf(out, "\"%s\": ", json_object_iter_key(member));
        write_json(out, is_object ? json_object_iter_value(member) : json_array_get(value, i),
                   depth + 1);
    }
    g_string_append_printf(out, "\n%*s%c", depth, "", is_object ? '}' : ']');
}

char *openapi_text(void)
{
    json_error_t fault;
    g_autoptr(json_t) document = json_load_file("tests/access/openapi-base.json", 0, &fault);
    if (!document)
        g_error("tests/access/openapi-base.json: line %d: %s", fault.line, fault.text);
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Writer writer = {document,
                     {json_object_get(json_object_get(document, "components"), "schemas"), by_key},
                     actions_read_rulings("actions.txt", pool),
                     pool};
    json_object_set_new(json_object_get(document, "info"), "version", json_string(USHER_VERSION));
    ACTIONS_EACH(route)
        if (route->action->method)
            add_operation(&writer, route);
    json_t *tables = json_array();
    for (const Table *const *table = registry_pulled_tables(); *table; table++)
        json_array_append_new(tables, pulled_table(&writer, *table));
    json_object_set_new(writer.schemas.named, "pulled-table", json_pack("{s:o}", "anyOf", tables));
    GString *out = g_string_new(NULL);
    write_json(out, document, 0);
    return g_string_free(g_string_append_c(out, '\n'), FALSE);
}
