/* Every kind of caller against every action, on the real server, held to tests/access/actions.txt.
 * Runs from the top of the source tree. */
#include "base/folder.h"
#include "kiosk/envelope.h"
#include "model/json.h"
#include "site/guest.h"
#include "sync/engine.h"
#include "sync/registry.h"
#include "tests/support/actions.h"
#include "tests/support/contract.h"
#include "tests/support/database.h"
#include "tests/support/openapi.h"
#include "tests/support/pulls.h"
#include "tests/support/scene.h"
#include "tests/support/tour.h"

typedef struct {
    const char *role; /* as the table has it, or NULL for a token that is good for nothing */
    const char *kind;
    const char *token;
    json_t *terminal;
} Caller;

enum { MAX_CALLERS = 32 };

static Caller staff_caller(Tour *tour, const char *role, bool is_terminal)
{
    json_t *made = is_terminal ? tour_hire(tour, role) : scene_token(tour->venue, role);
    return (Caller){role, is_terminal ? "terminal" : "API token", venue_string(made, "token"),
                    is_terminal ? made : NULL};
}

static const char *expired_pass(Tour *tour)
{
    g_autoptr(Pool) pool = pool_new();
    Key key;
    assert_true(folder_read_key(tour->venue->data, "server.key", &key, NULL));
    Guest guest = {.role = ROLE_VISITOR, .id = {{1}}, .expires_at = clock_now() - 1};
    return venue_text(tour->venue, "%s", guest_token(&key, "kino", guest, pool));
}

/* Ends in one without a kind. */
static void cast(Tour *tour, Caller *callers)
{
    Venue *venue = tour->venue;
    const Caller others[] = {
        {"owner", "token", venue->owner_token, NULL},
        {"anyone", "without a token", "", NULL},
        {"invited", "link", venue_string(tour_hire(tour, "manager"), "invitation"), NULL},
        {"bidder", "token", tour_value(tour, "bidder.token"), NULL},
        {"bidder", "link", strchr(tour_value(tour, "page.link"), '#') + 1, NULL},
        {"visitor", "pass", tour_value(tour, "visitor.pass"), NULL},
        {"buyer", "link", tour_value(tour, "buyer.token"), NULL},
        {"diner", "link", tour_value(tour, "diner.token"), NULL},
        {NULL, "revoked token", tour_value(tour, "revoked.token"), NULL},
        {NULL, "expired token", tour_value(tour, "expired.token"), NULL},
        {NULL, "revoked terminal", tour_value(tour, "spare.token"), NULL},
        {NULL, "retired bidder", tour_value(tour, "retired.token"), NULL},
        {NULL, "expired pass", expired_pass(tour), NULL},
        {0}};
    for (const char *const *role = role_names; *role; role++) {
        *callers++ = staff_caller(tour, *role, false);
        *callers++ = staff_caller(tour, *role, true);
    }
    memcpy(callers, others, sizeof others);
}

/* The least that the shape accepts. Its ids name nothing, so that few calls change anything. */
static json_t *sample_of(const Shape *shape)
{
    json_t *args = shape && shape->base ? sample_of(shape->base) : json_object();
    for (size_t i = 0; shape && i < shape->count; i++) {
        const Field *field = &shape->fields[i];
        if (!field->required)
            continue;
        size_t least = (size_t)CLAMP(field->min, 1, 1000);
        g_autofree char *text =
            g_strnfill(field->kind == FIELD_BYTES ? (4 * least + 2) / 3 : least, 'A');
        json_t *value = field->kind == FIELD_INT    ? json_integer(field->min)
                        : field->kind == FIELD_BOOL ? json_true()
                        : field->kind == FIELD_TIME ? json_string("2020-01-01T00:00:00Z")
                        : field->kind == FIELD_ID   ? json_string(SCENE_NO_SUCH_ID)
                        : field->kind == FIELD_ENUM ? json_string(field->names[!field->names[0][0]])
                        : field->shape              ? json_pack("[o]", sample_of(field->shape))
                                                    : json_string(text);
        json_object_set_new(args, field->name, value);
    }
    return args;
}

static const char *sample_text(Venue *venue, const Action *action)
{
    g_autoptr(json_t) args = sample_of(action->args);
    return venue_keep(venue, json_dumps(args, JSON_COMPACT));
}

/* A rule's own refusals, which only a caller who was let in can get, are worded otherwise. */
static bool is_turned_away(Reply reply)
{
    assert_true(reply.status && reply.status != 429 && reply.status < 500);
    if (reply.status != 403)
        return reply.status == 401;
    const char *detail = venue_string(reply.json, "detail");
    return strstr(detail, " may not use ") || g_str_has_prefix(detail, "The token is for ") ||
           g_str_has_prefix(detail, "Only an enrolled terminal");
}

static int misjudged(Reply reply, bool may, const Caller *caller, const char *name, const char *how)
{
    if (is_turned_away(reply) != may)
        return 0;
    print_error("%s (%s) %s use %s %s, but got %ld: %.200s\n",
                caller->role ? caller->role : "nobody", caller->kind, may ? "may" : "may not", name,
                how, reply.status, reply.text);
    return 1;
}

/* Of all the actions that share its method and path. */
static bool route_is_for(const Ruling *rulings, const Action *action, const char *who)
{
    ACTIONS_EACH(other)
        if (!g_strcmp0(other->action->route, action->route) &&
            g_str_equal(other->action->method, action->method) &&
            actions_names(actions_ruling(rulings, other->action->name), who))
            return true;
    return false;
}

/* A kiosk that has been refused too often must wait, so another takes over. */
#define UNTIL_HEARD(tour, caller, reply, call)                                                     \
    while (((reply) = (call)).status == 429 && !g_strcmp0((caller)->role, "kiosk"))                \
    *(caller) = staff_caller(tour, "kiosk", (caller)->terminal)

static int try_route(Tour *tour, const Ruling *rulings, const Route *route, const char *site,
                     Caller *callers)
{
    const Action *action = route->action;
    g_autofree char *pattern = actions_path(action);
    g_autoptr(GString) path = g_string_new(pattern);
    bool is_home = g_string_replace(path, "{site}", site, 1) && g_str_equal(site, "kino");
    for (char *open; (open = strchr(path->str, '{'));) {
        gssize at = open - path->str;
        g_string_insert(g_string_erase(path, at, (gssize)strcspn(open, "}") + 1), at,
                        SCENE_NO_SUCH_ID);
    }
    Request request = {.method = action->method, .path = path->str};
    if (!g_str_equal(action->method, "GET"))
        request.body = sample_text(tour->venue, action);
    bool is_public = route_is_for(rulings, action, "public");
    bool is_sync = route->kind == ROUTE_PUSH || route->kind == ROUTE_PULL;
    int wrong = 0;
    for (Caller *caller = callers; caller->kind; caller++) {
        bool is_owner = !g_strcmp0(caller->role, "owner");
        bool counts = caller->role && (is_home || is_owner || !caller->token[0]);
        /* A token that does not count is refused or ignored there, and either will do. */
        if (is_public && !counts)
            continue;
        bool may = counts &&
                   (is_public || is_owner || route_is_for(rulings, action, caller->role)) &&
                   (!is_sync || caller->terminal);
        Reply reply;
        UNTIL_HEARD(tour, caller, reply, (request.token = caller->token, tour_call(tour, request)));
        wrong += misjudged(reply, may, caller, action->name, site);
    }
    return wrong;
}

static const Ruling *read_rulings(Pool *pool)
{
    const Ruling *rulings = actions_read_rulings("actions.txt", pool);
    guint count = 0;
    while (rulings[count].name)
        count++;
    ACTIONS_EACH(route)
        if (!actions_ruling(rulings, route->action->name))
            fail_msg("decide who may use %s, in tests/access/actions.txt", route->action->name);
    assert_int_equal(count, actions_all()->len);
    return rulings;
}

static void each_caller_reaches_just_its_routes_at_just_its_site(void **state)
{
    Tour *tour = *state;
    g_autoptr(Pool) pool = pool_new();
    const Ruling *rulings = read_rulings(pool);
    Caller callers[MAX_CALLERS];
    cast(tour, callers);
    int wrong = 0;
    ACTIONS_EACH(route)
        if (route->action->method)
            wrong += try_route(tour, rulings, route, "kino", callers) +
                     try_route(tour, rulings, route, "opera", callers);
    assert_int_equal(wrong, 0);
}

static const char *sealed(Tour *tour, const Caller *caller, const char *id, const Action *action)
{
    g_autoptr(Pool) pool = pool_new();
    Bytes key;
    assert_true(secret_decode(tour_value(tour, "pulled.tables.0.rows.0.ticket_key"), pool, &key));
    const char *text = pool_printf(pool, "%s %s %s %s", venue_string(caller->terminal, "id"), id,
                                   action->name, sample_text(tour->venue, action));
    return scene_json(tour->venue, "{'sealed':'%s'}", envelope_seal(text, key, &(Key){{1}}, pool));
}

/* Pushes from the mutation at `from` on, each plainly and then sealed. Returns the verdicts. */
static json_t *push_from(Tour *tour, const Caller *caller, const MutationType *const *types,
                         size_t from, size_t count)
{
    Venue *venue = tour->venue;
    GString *body = g_string_new(NULL);
    g_string_printf(body, "{\"terminal\":\"%s\",\"mutations\":[",
                    venue_string(caller->terminal, "id"));
    for (size_t i = from; i < from + count && types[i / 2]; i++) {
        const Action *action = &types[i / 2]->action;
        g_autofree char *id = g_uuid_string_random();
        g_string_append_printf(
            body, "%s{\"id\":\"%s\",\"name\":\"%s\",\"args\":%s}", i > from ? "," : "", id,
            action->name, i % 2 ? sealed(tour, caller, id, action) : sample_text(venue, action));
    }
    Request push = {.path = "/push",
                    .token = caller->token,
                    .body = venue_keep(venue, g_string_free(g_string_append(body, "]}"), FALSE))};
    return json_object_get(tour_call(tour, push).json, "verdicts");
}

static void each_terminal_pushes_just_its_mutations_plain_or_sealed(void **state)
{
    Tour *tour = *state;
    g_autoptr(Pool) pool = pool_new();
    const Ruling *rulings = read_rulings(pool);
    const MutationType *const *types = registry_mutations();
    int wrong = 0;
    for (const char *const *role = role_names; *role; role++)
        for (size_t next = 0; types[next / 2];) {
            Caller caller = staff_caller(tour, *role, true);
            json_t *verdicts =
                push_from(tour, &caller, types, next,
                          g_str_equal(*role, "kiosk") ? ENGINE_GUESSES_IN_PUSH : 1000);
            assert_true(json_array_size(verdicts) > 0);
            for (size_t i = 0; i < json_array_size(verdicts); i++, next++) {
                json_t *verdict = json_array_get(verdicts, i),
                       *body = json_object_get(verdict, "body");
                Reply reply = {(long)venue_number(verdict, "status"), "", .json = body};
                const MutationType *type = types[next / 2];
                if (type->founds)
                    assert_int_equal(reply.status, 422);
                else
                    wrong += misjudged(
                        reply, actions_names(actions_ruling(rulings, type->action.name), *role),
                        &caller, type->action.name, next % 2 ? "sealed" : "by push");
            }
        }
    assert_int_equal(wrong, 0);
}

static void each_pull_has_just_the_columns_of_its_role(void **state)
{
    assert_int_equal(pulls_check_columns(*state), 0);
}

static void a_pull_has_a_secret_only_for_the_roles_that_work_with_it(void **state)
{
    Tour *tour = *state;
    const struct {
        const char *value, *who;
    } secrets[] = {
        {"Buyername", "manager box-office"},
        {"buyer@kino.example", "manager box-office"},
        {tour_value(tour, "sale.id"), "manager box-office door"},
        {tour_value(tour, "sale.tickets.0.code"), "manager box-office door"},
        {tour_value(tour, "collection.code"), ""},
        {tour_value(tour, "pulled.tables.0.rows.0.code_key"), "manager box-office"},
        {scene_json(tour->venue, "'order_id':'%s'", tour_value(tour, "charged.id")),
         "manager box-office"},
        {"\"channel\":\"cards\"", "manager"},
        {"Dinername", "manager host"},
        {"+358401234567", "manager host"},
        {"Biddername", "manager auction"},
        {"bidder@kino.example", "manager auction"},
        {tour_value(tour, "paddle.code"), "manager auction"},
        {":7654321", "manager auction"},
        {tour_value(tour, "push_url"), ""},
    };
    for (const char *const *role = role_names; *role; role++) {
        const char *text = pulls_whole(tour, json_object_get(tour->kept, *role)).text;
        for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
            if (!strstr(text, secrets[i].value) != !strstr(secrets[i].who, *role))
                fail_msg("\"%s\" is for \"%s\"; see the pull of %s", secrets[i].value,
                         secrets[i].who, *role);
    }
}

static void a_forbidden_push_tells_its_terminal_nothing_of_the_row(void **state)
{
    Tour *tour = *state;
    const char *args = scene_json(tour->venue, "{'party':'%s'}", tour_value(tour, "first.id"));
    json_t *door = tour_hire(tour, "door");
    assert_int_equal(tour_push(tour, door, NULL, "party.leave", args, "").status, 403);
    assert_int_equal(tour_push(tour, door, NULL, "party.leave", args, "\"in_doubt\":true,").status,
                     403);
    const char *text = pulls_whole(tour, door).text;
    assert_contains(text, "party.leave");
    assert_null(strstr(text, "Dinername"));
}

static void the_id_of_anothers_mutation_does_not_reveal_its_token(void **state)
{
    Tour *tour = *state;
    g_autofree char *id = g_uuid_string_random();
    Reply made = tour_push(tour, tour_hire(tour, "manager"), id, "token.create",
                           "{\"name\":\"Shop\",\"role\":\"manager\"}", "");
    Reply again =
        tour_push(tour, tour_hire(tour, "auction"), id, "bidder.create", "{\"name\":\"A\"}", "");
    assert_null(strstr(again.text, venue_string(made.json, "token")));
}

static void a_kiosks_push_stops_after_ten_wrong_codes_and_soon_must_wait(void **state)
{
    Tour *tour = *state;
    enum { GUESSES = 40 };
    const MutationType *guesses[GUESSES + 1] = {0};
    for (size_t i = 0; i < GUESSES; i++)
        guesses[i] = registry_mutation("kiosk.collect");
    Caller kiosk = staff_caller(tour, "kiosk", true);
    size_t answered = json_array_size(push_from(tour, &kiosk, guesses, 0, GUESSES));
    assert_int_equal(answered, 10);
    for (int i = 0; i < 9; i++)
        answered += json_array_size(push_from(tour, &kiosk, guesses, 0, GUESSES));
    assert_in_range(answered, 30, 40);
}

static void a_kiosk_and_an_enrolment_link_must_prove_work_as_guests_do(void **state)
{
    Tour *tour = *state;
    json_t *kiosk = tour_hire(tour, "kiosk");
    const char *const tokens[] = {"token", "invitation"};
    for (size_t i = 0; i < G_N_ELEMENTS(tokens); i++)
        assert_problem(VENUE_CALL(tour->venue, .path = "/shows/" SCENE_NO_SUCH_ID "/queue",
                                  .body = "{}", .token = venue_string(kiosk, tokens[i])),
                       403, "proof_needed", "");
}

static void the_openapi_file_is_what_the_descriptors_give(void **state)
{
    const Tour *tour = *state;
    g_autofree char *text = openapi_text();
    if (!g_str_equal(text, venue_read(tour->venue, "share/openapi.json")))
        fail_msg("share/openapi.json is stale; run make openapi");
}

/* The venue checks each reply, so this shows that the checks have met every route. The callbacks
 * need their providers' signatures, and have tests of their own. */
static void the_tour_has_had_an_accepting_reply_from_every_operation(void **state G_GNUC_UNUSED)
{
    size_t total;
    g_autofree char *unseen = contract_unseen(&total);
    assert_string_equal(unseen, " stripe.event twilio.inbound twilio.status");
}

static void a_reply_that_the_openapi_file_does_not_allow_is_noticed(void **state G_GNUC_UNUSED)
{
    static const struct {
        long status;
        const char *path, *text, *fault;
    } cases[] = {
        {200, "/healthz", "{\"status\":\"ready\",\"more\":1}", ".more is not declared"},
        {200, "/healthz", "{}", ".status is missing"},
        {201, "/healthz", "{\"status\":\"ready\"}", "status that is not declared"},
        {200, "/v1/unknown", "{}", "status that is not declared"},
        {200, "/v1/sites/a/readers", "{\"items\":[{\"id\":\"7\"}]}", ".id has another format"},
        {200, "/v1/sites/a/readers", "{\"items\":7}", ".items has another type"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) json = json_loads(cases[i].text, 0, NULL);
        g_autofree char *fault = contract_check_reply((Exchange){
            "GET", cases[i].path, cases[i].status, "application/json", cases[i].text, json});
        assert_contains(fault ? fault : "", cases[i].fault);
    }
}

int main(void)
{
    /* Those that need the site as the tour left it come first. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_openapi_file_is_what_the_descriptors_give),
        cmocka_unit_test(the_tour_has_had_an_accepting_reply_from_every_operation),
        cmocka_unit_test(a_reply_that_the_openapi_file_does_not_allow_is_noticed),
        cmocka_unit_test(each_pull_has_just_the_columns_of_its_role),
        cmocka_unit_test(a_pull_has_a_secret_only_for_the_roles_that_work_with_it),
        cmocka_unit_test(a_forbidden_push_tells_its_terminal_nothing_of_the_row),
        cmocka_unit_test(the_id_of_anothers_mutation_does_not_reveal_its_token),
        cmocka_unit_test(a_kiosks_push_stops_after_ten_wrong_codes_and_soon_must_wait),
        cmocka_unit_test(a_kiosk_and_an_enrolment_link_must_prove_work_as_guests_do),
        cmocka_unit_test(each_caller_reaches_just_its_routes_at_just_its_site),
        cmocka_unit_test(each_terminal_pushes_just_its_mutations_plain_or_sealed),
    };
    /* No store has a say in what a role may use, so the two long tests run on one. */
    if (database_shared_cluster())
        cmocka_set_skip_filter("each_*_just_its_*");
    return cmocka_run_group_tests(tests, tour_open, tour_close);
}
