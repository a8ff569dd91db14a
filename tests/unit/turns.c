#include "server/turns.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A call of one mutation, named by its body. */
static Call *call_for(const char *site, const char *name, GPtrArray *owner)
{
    Call *call = call_new();
    call->route.site = site;
    call->body = name;
    g_ptr_array_add(call->mutations, NULL);
    g_ptr_array_add(owner, call);
    return call;
}

static void assert_takes(Turns *turns, size_t mutations, const char *expected)
{
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    g_autoptr(GString) names = g_string_new(NULL);
    turns_take(turns, mutations, batch);
    for (guint i = 0; i < batch->len; i++)
        g_string_append(names, ((Call *)batch->pdata[i])->body);
    assert_string_equal(names->str, expected);
}

static void a_quiet_site_does_not_wait_behind_a_hot_one(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)call_free);
    Turns *turns = turns_new();
    for (int i = 0; i < TURNS_MAX_SITE_CALLS; i++)
        assert_true(turns_add(turns, call_for("hot", i < 4 ? "h" : "", calls)));
    assert_false(turns_add(turns, call_for("hot", "x", calls)));
    assert_true(turns_add(turns, call_for("quiet", "q", calls)));
    assert_takes(turns, 3, "hqh");
    assert_takes(turns, SIZE_MAX, "hh");
    turns_free(turns);
}

static void calls_that_are_put_back_go_first_and_keep_their_order(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)call_free);
    Turns *turns = turns_new();
    turns_add(turns, call_for("locked", "1", calls));
    turns_add(turns, call_for("locked", "2", calls));
    assert_takes(turns, 2, "12");
    turns_add(turns, call_for("other", "o", calls));
    turns_add(turns, call_for("locked", "3", calls));
    turns_put_back(turns, calls->pdata[1]);
    turns_put_back(turns, calls->pdata[0]);
    assert_takes(turns, 4, "1o23");
    turns_free(turns);
}

static bool add_guest(Turns *turns, const char *site, GPtrArray *owner)
{
    Call *call = call_for(site, "g", owner);
    call->is_guest = true;
    return turns_add(turns, call);
}

static void a_till_passes_a_crowd_which_still_gets_its_share(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)call_free);
    Turns *turns = turns_new();
    const char *const sites[] = {"a", "b", "c"};
    for (int i = 0; i < TURNS_MAX_GUESTS; i++) {
        assert_true(add_guest(turns, sites[i / TURNS_MAX_SITE_GUESTS], calls));
        assert_false(i >= TURNS_MAX_SITE_GUESTS && add_guest(turns, "a", calls));
    }
    assert_false(add_guest(turns, "d", calls));
    assert_true(turns_add(turns, call_for("a", "T", calls)));
    g_autofree char *beside_staff = g_strnfill(1 + TURNS_GUESTS_WITH_STAFF, 'g');
    g_autofree char *alone = g_strnfill(TURNS_GUESTS_ALONE, 'g');
    beside_staff[0] = 'T';
    assert_takes(turns, SIZE_MAX, beside_staff);
    assert_takes(turns, SIZE_MAX, alone);
    while (!turns_are_empty(turns)) {
        g_autoptr(GPtrArray) rest = g_ptr_array_new();
        turns_take(turns, SIZE_MAX, rest);
    }
    turns_free(turns);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quiet_site_does_not_wait_behind_a_hot_one),
        cmocka_unit_test(calls_that_are_put_back_go_first_and_keep_their_order),
        cmocka_unit_test(a_till_passes_a_crowd_which_still_gets_its_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
