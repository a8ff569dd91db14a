#include "model/json.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    const char *name;
    int64_t size;
    bool paid;
    Time at;
    Id id;
    Role role;
    Seats seats;
    Bytes key;
    List parts;
} Sample;

static const Field sample_fields[] = {
    FIELD(Sample, name, TEXT, .required = true, .min = 1, .max = 4),
    FIELD(Sample, size, INT, .min = 1, .max = 9, .fallback = 2),
    FIELD(Sample, paid, BOOL),
    FIELD(Sample, at, TIME),
    FIELD(Sample, id, ID),
    FIELD(Sample, role, ENUM, .names = role_names),
    FIELD(Sample, seats, SEATS, .max = 2),
    FIELD(Sample, key, BYTES, .max = 3, .hidden_from = ROLE_SET(ROLE_DOOR)),
    FIELD(Sample, parts, LIST, .shape = &shape_by_id, .max = 1),
};
static const Shape sample_shape = SHAPE(Sample, sample_fields);

static const char *quoted(const char *text, Pool *pool)
{
    return g_strdelimit(pool_text(pool, text), "'", '"');
}

static void
what_is_read_is_written_the_same_less_what_the_role_may_not_see(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pool) pool = pool_new();
    const char *text =
        quoted("{'name':'日本語\\'','size':9,'paid':true,'at':'2027-03-01T12:00:00.001Z',"
               "'id':null,'role':'door','seats':[7,0],'key':'AQID',"
               "'parts':[{'id':'01234567-89ab-7fff-bfff-ffffffffffff'}]}",
               pool);
    const Sample *sample = json_read_text(&sample_shape, text, JSON_CHECKED, pool, NULL);
    assert_non_null(sample);
    assert_string_equal(json_text(&sample_shape, sample, ROLE_OWNER, pool), text);
    assert_null(strstr(json_text(&sample_shape, sample, ROLE_DOOR, pool), "key"));
}

static void bad_input_is_refused_with_its_cause(void **state G_GNUC_UNUSED)
{
    const char *cases[][2] = {
        {"{'name':\n}", "line 2"},
        {"[]", "must be an object"},
        {"{'name':'a','name':'b'}", "duplicate"},
        {"", "'name' is missing"},
        {"{'name':null}", "'name' is missing"},
        {"{'name':'a','colour':1}", "no field 'colour'"},
        {"{'name':1}", "'name' must be text"},
        {"{'name':'  '}", "from 1 to 4 characters"},
        {"{'name':'abcde'}", "from 1 to 4 characters"},
        {"{'name':'\\u001b'}", "control characters"},
        {"{'name':'a','size':10}", "'size' must be from 1 to 9"},
        {"{'name':'a','size':1.5}", "whole number"},
        {"{'name':'a','paid':1}", "true or false"},
        {"{'name':'a','at':'noon'}", "'at' must be a time"},
        {"{'name':'a','id':'7'}", "UUID"},
        {"{'name':'a','role':'king'}", "one of: box-office"},
        {"{'name':'a','seats':[-1]}", "whole number from 0"},
        {"{'name':'a','seats':[4294967296]}", "whole number from 0"},
        {"{'name':'a','seats':[1,2,3]}", "2 seats"},
        {"{'name':'a','seats':[3,3]}", "Seat 3 is listed twice"},
        {"{'name':'a','key':'!'}", "base64url"},
        {"{'name':'a','parts':[{}]}", "'id' is missing"},
        {"{'name':'a','parts':[{'id':'00000000-0000-0000-0000-000000000000'}]}", "zero value"},
    };
    g_autoptr(Pool) pool = pool_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(
            json_read_text(&sample_shape, quoted(cases[i][0], pool), JSON_CHECKED, pool, &error));
        if (!strstr(error->message, quoted(cases[i][1], pool)))
            fail_msg("%s gave: %s", cases[i][0], error->message);
    }
}

static void lenient_reading_takes_what_a_newer_program_may_send(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pool) pool = pool_new();
    const Sample *sample = json_read_text(
        &sample_shape, quoted("{'name':'longer','colour':1}", pool), JSON_LENIENT, pool, NULL);
    assert_non_null(sample);
    assert_string_equal(sample->name, "longer");
    assert_int_equal(sample->size, 2);
}

static void a_series_has_only_what_changes_and_reads_back_whole(void **state G_GNUC_UNUSED)
{
    static const char first[] =
        "{'name':'a','size':1,'paid':true,'at':'2027-03-01T12:00:00.001Z','id':null,'role':'door',"
        "'seats':[7,0],'key':'AQID','parts':[{'id':'01234567-89ab-7fff-bfff-ffffffffffff'}]}";
    const char *steps[] = {
        first, "{}",
        "{'name':'b','seats':[7,1],'parts':[{'id':'11234567-89ab-7fff-bfff-ffffffffffff'}]}",
        "{'paid':false,'at':null,'seats':[],'key':null,'parts':[]}",
        "{'size':-9223372036854775807,'id':'01234567-89ab-7fff-bfff-ffffffffffff','role':'host'}"};
    g_autoptr(Pool) pool = pool_new();
    const Sample *before = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autoptr(json_t) json = json_loads(quoted(steps[i], pool), 0, NULL);
        const Sample *sample = json_read_next(&sample_shape, json, before, pool, NULL);
        g_autoptr(GString) text = g_string_new(NULL);
        json_write_next(text, &sample_shape, shape_copy(&sample_shape, sample, pool), before,
                        ROLE_OWNER);
        assert_string_equal(text->str, quoted(steps[i], pool));
        before = sample;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_read_is_written_the_same_less_what_the_role_may_not_see),
        cmocka_unit_test(bad_input_is_refused_with_its_cause),
        cmocka_unit_test(lenient_reading_takes_what_a_newer_program_may_send),
        cmocka_unit_test(a_series_has_only_what_changes_and_reads_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
